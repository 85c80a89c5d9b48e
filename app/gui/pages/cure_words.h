#pragma once

#include "app/workbench/document/session.h"
#include "views/diagnosis/problems_panel.h"

// What the session's `CureFinder` has found, in words.
namespace lowerdeck::gui {

/// Each is empty unless the build has that fault. It has no recipe while cures are being tried, and
/// if none helps.
views::Cure accuracyCure(const Session& session);
views::Cure memoryCure(const Session& session);
/// The rewrites that change what the model computes, each with the cure of taking it back.
std::vector<views::Problem> approximationsIn(const Document& document);
/// For nodes that are not on the target's first back end.
views::Cure placementCure(const Session& session, const views::Problem& problem);

}  // namespace lowerdeck::gui
