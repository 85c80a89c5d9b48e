#pragma once

#include "app/workbench/document/project/project.h"

namespace lowerdeck {

struct MergedProject {
    Project project;
    /// Whether a change of theirs is left out: both sides changed one setting, or they changed the
    /// model, the method or the scorer, which an open window cannot take over unasked.
    bool hasConflict = false;
};

/// `ours`, with the runs that `theirs` has added to `base` and the settings that only it has
/// changed. The runs of `ours` must start with those of `base`, and keep their numbers.
MergedProject mergeProjects(const Project& base, const Project& ours, const Project& theirs);

}  // namespace lowerdeck
