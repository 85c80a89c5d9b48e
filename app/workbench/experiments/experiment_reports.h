#pragma once

#include "app/workbench/experiments/bisect.h"
#include "app/workbench/experiments/remedies.h"
#include "app/workbench/experiments/search.h"
#include "app/workbench/experiments/survey.h"
#include "compiler_core/report/report.h"

// What the experiments answer. Each section's title sums it up, and docs/reference/json.md
// describes the JSON.

namespace lowerdeck::report {

/// "split the stride, keep 2 nodes on the CPU"
Text remedyTitle(const Remedy& remedy);

/// "candidate 3: loses 0.25, 0.31 ms, measured (int8)", while the search goes on.
Text latestCandidateText(const SearchResult& soFar);

/// A row for the build as it is, and then one for each remedy.
Section remediesSection(const Remedies& found);
/// A row for each candidate.
Section searchSection(const SearchResult& found);
/// A row for each step, and one for the reproducer.
Section bisectSection(const Bisection& found);
/// A row for each target.
Section surveySection(const Survey& survey);

Report remediesReport(const std::string& model, const Target& target, const Remedies& found);
Report searchReport(const std::string& model, const SearchResult& found);
/// `folder` is where the reproducer was saved.
Report bisectReport(const std::string& model, const Bisection& found,
                    const std::optional<std::string>& folder);
Report surveyReport(const std::string& model, const Survey& survey);

}  // namespace lowerdeck::report
