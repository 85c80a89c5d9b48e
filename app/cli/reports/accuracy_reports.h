#pragma once

#include <string>

#include "app/workbench/diagnosis/compare.h"
#include "compiler_core/base/json_file.h"

// What layers, sensitivity and compare print. docs/layer-errors.md describes the JSON.

namespace lowerdeck::cli {

struct LayersReport {
    std::string model;
    const LayerErrors& errors;
};

struct RankingReport {
    std::string model;
    const Ranking& ranking;
    std::string_view rounded;  // "everything", "weights" or "activations"
    std::size_t maxRows = 0;   // in the text; JSON always has all
};

struct CompareReport {
    std::string model;
    Reference reference = Reference::Simulation;
    const Comparison& comparison;
};

std::string asText(const LayersReport& report);
std::string asText(const RankingReport& report);
std::string asText(const CompareReport& report);

std::string asJson(const LayersReport& report);
std::string asJson(const RankingReport& report);
std::string asJson(const CompareReport& report);

/// The object with its warnings, as one line.
std::string lineOf(Json json, const std::vector<Message>& warnings);
Json layerJson(const Layer& layer);

/// "12.3", or "exact".
std::string decibelText(double snrDb);

}  // namespace lowerdeck::cli
