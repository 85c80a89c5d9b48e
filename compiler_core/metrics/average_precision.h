#pragma once

#include <array>
#include <map>
#include <optional>

#include "compiler_core/metrics/answers.h"

// COCO's average precision, in percent, as pycocotools computes it for all areas.

namespace lowerdeck {

/// Sets `hits` and `ignored`. The detections come best first.
void matchDetections(Detections& detections, std::span<const LabelledBox> objects);

/// Confident boxes that found no object, and objects that none of those found.
std::int64_t mistakesIn(const Answer& row);

struct AveragePrecision {
    static constexpr std::size_t recallSteps = 101;

    std::size_t objects = 0;
    double overThresholds = 0;  // IoU from 0.5 to 0.95
    double at50 = 0;
    std::array<double, recallSteps> precisions{};  // at an IoU of 0.5, from 0 to 1
};

/// Ranks all detections once, for scoring any part of the rows.
class RankedDetections {
public:
    explicit RankedDetections(std::span<const Answer> rows);

    /// Only classes with an object that counts.
    [[nodiscard]] std::map<std::int32_t, AveragePrecision> byClass() const { return without({}); }
    /// Nothing if there is no such class.
    [[nodiscard]] std::optional<AveragePrecision> mean() const { return meanOf(byClass()); }
    /// The mean without each of up to 20 groups of rows in turn, for the jackknife.
    [[nodiscard]] std::vector<AveragePrecision> meansLeavingOut() const;

private:
    static constexpr std::size_t maxGroups = 20;
    struct Entry {
        float score;
        std::uint16_t hits;
        std::uint16_t ignored;
        std::uint8_t group;
    };
    struct Class {
        std::vector<Entry> entries;
        std::array<std::size_t, maxGroups> objects{};
    };

    [[nodiscard]] std::map<std::int32_t, AveragePrecision> without(
        std::optional<std::size_t> group) const;
    static std::optional<AveragePrecision> meanOf(
        const std::map<std::int32_t, AveragePrecision>& classes);

    std::map<std::int32_t, Class> classes_;
    std::size_t groups_;
};

}  // namespace lowerdeck
