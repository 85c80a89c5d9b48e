#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/builder/model_source.h"
#include "compiler_core/metrics/verdict.h"
#include "compiler_core/pipeline/compile.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// One recipe's answer. It never changes, so any thread may read it.
struct Build {
    Recipe recipe;  // as it was compiled, so with its repairs and automatic remedies
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Statistics> statistics;  // never null; empty for a float build
    Plan plan;
    Program program;                         // empty while `awaitsVendor(plan)`
    std::vector<Message> warnings;           // about the model, recipe and data; notes too
    std::chrono::nanoseconds compileTime{};  // compile and link, without import and calibration
    std::vector<std::string> kernelLibraries;
    std::chrono::nanoseconds vendorTime{};  // what `Builder::finish` took
    std::optional<Error> missingTool;       // why `finishIfInstalled` left it with no program
    std::shared_ptr<const ResolvedModel> resolved;  // the file that the model was imported from
    Recipe requested;                               // as it was asked for
    Repairs repairs;
    std::optional<Verdict> verdict;  // none if nothing is rounded, and while it awaits its check
    bool awaitsCheck = false;
    MemoryAccount memory;
    std::optional<Error> misfit;  // by how much its program exceeds the board, and what would help
    /// Where the program has several methods: the shown one's own build, and those of the rest.
    std::shared_ptr<const Build> alone;
    std::vector<std::shared_ptr<const Build>> others;
};

using BuildPtr = std::shared_ptr<const Build>;

/// The requested recipe with the repairs that it got, which replays to the same bytes.
Recipe recipeToSave(const Build& build);

/// A dynamic build at its example's sizes, for what can only run static programs.
Result<BuildPtr> pinnedToExample(const Build& build);

/// Fails for a build that does not fit its board, and for one that its check found ruined, unless
/// the recipe accepts that.
Result<void> requireUsable(const Build& build);

/// The training that the build's weights come from, or null.
const TrainingRecord* trainingOf(const Build& build);

/// Samples for the build's model, read as its calibration data is: raw files hold floats, even for
/// a program that takes integers.
Result<std::unique_ptr<DataSet>> openFloatSamples(const Build& build, const DataSource& source);

}  // namespace lowerdeck
