#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler_core/base/result.h"
#include "compiler_core/metrics/run_result.h"

// Results as `--json` prints them and project files keep them (see docs/reference/json.md).

namespace lowerdeck {

nlohmann::ordered_json toJson(const RunResult& result);
nlohmann::ordered_json toJson(const std::vector<OperatorTime>& profile);
nlohmann::ordered_json toJson(const CostEstimate& estimate);

Result<RunResult> runResultFromJson(const nlohmann::ordered_json& json);

}  // namespace lowerdeck
