#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// Where a model comes from.
struct ModelSource {
    /// A .pt2 or .py file, "example:NAME", "hf:NAME", "timm:NAME" or "torchvision:NAME".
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

/// A model as a file that `importModel` reads.
struct ResolvedModel {
    Path archive;
    std::vector<Message> notes;  // for the user, such as that the weights are untrained
    DataHints hints;             // its preprocessing and classes, for `openDataSet`
    /// The export of a .py model is deleted when the last copy of this goes.
    std::shared_ptr<const void> keepAlive;
    std::map<std::string, Metadatum> constantMethods;  // unless the recipe has others so named
};

/// Makes a file of a source. The programs pass one that exports from Python.
using ModelResolver = std::function<Result<ResolvedModel>(const ModelSource&, const Progress&)>;

/// The source as `openDataSet` takes it: "example" becomes the model's archive.
inline DataSource located(DataSource source, const ResolvedModel& model) {
    if (source.location == exampleLocation) source.location = model.archive;
    return source;
}

}  // namespace lowerdeck
