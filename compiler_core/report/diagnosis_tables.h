#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler_core/diagnose/check.h"
#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/diagnose/ranking.h"
#include "compiler_core/report/table.h"

// What layers, sensitivity and compare answer. docs/reference/json.md describes the JSON.

namespace lowerdeck::report {

struct Report;

/// Each has a row for each layer or check, in their order.
Table layerTable(const LayerErrors& errors);
Table rankingTable(const Ranking& ranking);
Table checkTable(std::span<const Check> checks);

Report layersReport(const std::string& model, const LayerErrors& errors);
/// `maxRows` limits the text; JSON has every layer.
Report rankingReport(const std::string& model, const Ranking& ranking, Rounded rounded,
                     std::size_t maxRows);
/// `reference` is "simulation", "cpu", "float" or "recipe".
Report comparisonReport(const std::string& model, const Comparison& comparison,
                        std::string_view reference);

nlohmann::ordered_json layerJson(const Layer& layer);

}  // namespace lowerdeck::report
