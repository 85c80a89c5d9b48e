#pragma once

#include "app/workbench/experiments/remedies.h"

// The cheap changes of a recipe that the window tries by itself. `search` goes further.
namespace lowerdeck {

/// What was tried against a build's faults, and helps.
struct Cures {
    BuildPtr accurate;                 // nearer to float, where the build loses accuracy
    BuildPtr fitting;                  // within the board's memory, where the build is not
    std::optional<Remedies> remedies;  // where a rewrite suits a node that was refused
};

bool losesAccuracy(const Build& build);
/// Whether there may be anything to find. It is quick.
bool mayNeedCures(const Build& build);

/// `observer` sees each as it is found, on the working thread.
Result<Cures> findCures(Builder& builder, const BuildPtr& build,
                        const std::optional<DataSource>& data,
                        const std::function<void(const Cures&)>& observer,
                        const Progress& progress);

}  // namespace lowerdeck
