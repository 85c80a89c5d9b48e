#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lowerdeck {

/// What the user says that a model does, where its shapes do not tell. `Other` uses no labels.
enum class TaskChoice : std::uint8_t {
    Auto,
    Classification,
    Segmentation,
    Anomaly,
    Other,
    Detection,
    Keywords,
    Enhancement,
    Picture,
    Embedding,
    Regression
};

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 11> taskChoiceNames{
    "auto",     "classification", "segmentation", "anomaly",   "other",     "detection",
    "keywords", "enhancement",    "picture",      "embedding", "regression"};

constexpr std::string_view toString(TaskChoice choice) {
    return taskChoiceNames.at(static_cast<std::size_t>(choice));
}

}  // namespace lowerdeck
