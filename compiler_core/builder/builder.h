#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "app/workbench/models/model_source.h"
#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/pipeline/compile.h"

namespace lowerdeck {

/// One recipe's answer. It never changes, so any thread may read it.
struct Build {
    Recipe recipe;
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Statistics> statistics;  // never null; empty for a float build
    Plan plan;
    Program program;              // empty while `awaitsVendor(plan)`
    std::vector<Error> warnings;  // the model's notes, and doubts about the calibration data
    std::chrono::nanoseconds compileTime{};  // compile and link, without import and calibration
    DataHints hints;                         // the model's own preprocessing and classes
    std::vector<std::string> kernelLibraries;
    std::chrono::nanoseconds vendorTime{};  // what `Builder::finish` took
    std::optional<Error> missingTool;       // why `finishIfInstalled` left it with no program
    std::shared_ptr<const ResolvedModel> resolved;  // the file that the model was imported from
};

/// Whether any node, input or output is to be quantized.
bool asksForIntegers(const Recipe& recipe);

using BuildPtr = std::shared_ptr<const Build>;

/// Turns recipes into builds of one model. It imports once and calibrates only what is missing, so
/// that later builds take milliseconds. Calls block; several threads may make them.
class Builder {
public:
    explicit Builder(ModelSource source);
    ~Builder();

    [[nodiscard]] const ModelSource& source() const;
    /// The model, pinned to the recipe's shapes.
    Result<std::shared_ptr<const Model>> model(const Recipe& recipe, const Progress& progress = {});
    /// The file that it is imported from, with its own preprocessing and classes.
    Result<std::shared_ptr<const ResolvedModel>> resolved(const Progress& progress = {});
    /// Fails with ErrorKind::MissingStatistics if the recipe needs calibration data and names none.
    /// It calls no vendor's tool, so on an NPU target the build still needs `finish`.
    Result<BuildPtr> build(const Recipe& recipe, const Progress& progress = {});
    /// The same build with its vendor's payloads and reports, and its program. Partitions that were
    /// compiled before are recalled.
    Result<BuildPtr> finish(const BuildPtr& build, const Progress& progress = {});
    /// The same, except that a vendor's compiler that is not installed is no failure. The build
    /// then has no program, but can be explored and simulated.
    Result<BuildPtr> finishIfInstalled(const BuildPtr& build, const Progress& progress = {});

private:
    struct Kept;
    std::unique_ptr<Kept> kept_;
};

}  // namespace lowerdeck
