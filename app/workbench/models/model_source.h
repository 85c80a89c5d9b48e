#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// Where a model comes from.
struct ModelSource {
    /// A .pt2 or .py file, "example:NAME", "timm:NAME" or "torchvision:NAME".
    std::string location;
    std::string weights;  // a file with a state dict, for anything but a .pt2
    std::string python;   // the interpreter that exports the model; ours if empty
    std::vector<std::string> operatorLibraries;  // loaded into LibTorch and into the exporter
    std::vector<std::string> kernelLibraries;    // loaded into the runner
    /// A `torch.save` of the inputs to export with. With these, the location may also be a whole
    /// module that was pickled into a .pt or .pth file, which is code.
    std::string exampleInputs;

    bool operator==(const ModelSource&) const = default;
};

/// Whether the location is a file's path and not a name such as "example:add".
bool isModelFile(std::string_view location);

/// The programs and libraries of the user's that opening this model would run. If a project or a
/// recipe file named the source, show them and ask first.
std::vector<std::string> codeRunBy(const ModelSource& source);

/// A model as a file that `importModel` reads.
struct ResolvedModel {
    Path archive;
    std::vector<Error> notes;  // for the user, such as that the weights are untrained
    DataHints hints;           // its preprocessing and classes, for `openDataSet`
    /// The export of a .py model is deleted when the last copy of this goes.
    std::shared_ptr<const void> keepAlive;
};

/// Exports the model in a child process unless it is a .pt2 already. Exports of named models are
/// cached. It does not load the libraries into this process.
Result<ResolvedModel> resolveModel(const ModelSource& source, const Progress& progress = {});

/// The source as `openDataSet` takes it: "example" becomes the model's archive.
DataSource located(DataSource source, const ResolvedModel& model);

struct Example {
    std::string_view name;  // the location is "example:" and this
    std::string_view title;
};

std::span<const Example> examples();

}  // namespace lowerdeck
