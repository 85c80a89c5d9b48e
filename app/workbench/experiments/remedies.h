#pragma once

#include <functional>

#include "app/workbench/experiments/recipe_edit.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/inspect/coverage.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// What a recipe comes to.
struct RemedyFigures {
    Coverage coverage;
    double snrDb = 0;  // simulated, of the worst output against the float model's
    std::optional<double> changedPercent;  // of the classes, likewise
    std::size_t arenaBytes = 0;
    std::optional<CostEstimate> estimate;
};

/// An edit that was compiled, and helps.
struct Remedy {
    enum class Kind : std::uint8_t { Exact, Approximate, Setting };

    Kind kind = Kind::Exact;
    std::vector<Message> steps;      // "split the stride"
    std::vector<std::string> nodes;  // exported names
    RecipeEdit edit;
    RemedyFigures figures;
};

/// "exact", "approximate" or "setting".
std::string_view toString(Remedy::Kind kind);

struct Remedies {
    RemedyFigures before;
    std::vector<Remedy> remedies;  // once it is complete, the greatest gain first
    std::size_t builds = 0;        // that were tried
    std::size_t samples = 0;
    std::vector<Message> warnings;

    /// The best one that changes neither the model's function nor the program's interface.
    [[nodiscard]] const Remedy* advised() const;
};

struct RemedyOptions {
    /// With none, the calibration data serves; and with none of that, random samples.
    std::optional<DataSource> data;
    /// Sees the list so far, on the working thread.
    std::function<void(const Remedies&)> observer;
};

/// Compiles the fixes that suit the build's refused nodes and boundaries, and keeps what works.
Result<Remedies> findRemedies(Builder& builder, const BuildPtr& build, const RemedyOptions& options,
                              const Progress& progress = {});

}  // namespace lowerdeck
