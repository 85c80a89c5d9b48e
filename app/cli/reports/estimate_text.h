#pragma once

#include "app/cli/reports/table.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck::cli {

/// Adds rows for the time and the memory that a vendor's compiler expects.
void addEstimate(Table& facts, const CostEstimate& estimate);

/// A section with every node in order, or with only the costliest.
std::string estimateByNodeText(const CostEstimate& estimate, bool whole);

}  // namespace lowerdeck::cli
