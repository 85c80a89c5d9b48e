#include "compiler_core/metrics/average_precision.h"

#include <numeric>

namespace lowerdeck {
namespace {

using Kind = LabelledBox::Kind;
using Precisions = std::array<double, AveragePrecision::recallSteps>;

constexpr unsigned thresholds = 10;

/// As NumPy's linspace rounds them.
double thresholdAt(unsigned step) {
    return step + 1 == thresholds ? 0.95 : 0.5 + step * ((0.95 - 0.5) / (thresholds - 1));
}

/// An object of a detection's class that it overlaps enough to find.
struct Near {
    std::size_t object;
    double iou;
};

/// The best precision at each recall or above, from the precision at each hit.
Precisions interpolated(std::vector<double>& atHits, std::size_t objects) {
    for (std::size_t i = atHits.size(); i-- > 1;)
        atHits[i - 1] = std::max(atHits[i - 1], atHits[i]);
    Precisions precisions{};
    std::size_t hit = 0;
    for (std::size_t step = 0; step < precisions.size(); ++step) {
        while (static_cast<double>(hit + 1) / static_cast<double>(objects) <
               static_cast<double>(step) * 0.01)
            ++hit;
        if (hit < atHits.size()) precisions[step] = atHits[hit];
    }
    return precisions;
}

double percentOf(const Precisions& precisions) {
    return 100 * std::accumulate(precisions.begin(), precisions.end(), 0.0) /
           AveragePrecision::recallSteps;
}

}  // namespace

void matchDetections(Detections& detections, std::span<const LabelledBox> objects) {
    std::vector<std::uint16_t> taken(objects.size());
    std::vector<Near> near;
    for (Detection& detection : detections) {
        near.clear();
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const LabelledBox& object = objects[i];
            if (object.label != detection.label) continue;
            const double iou = object.kind == Kind::Crowd
                                   ? overlapOf(detection.box, object.box) / detection.box.area()
                                   : iouOf(detection.box, object.box);
            if (iou >= thresholdAt(0)) near.push_back({i, iou});
        }
        // One that counts comes first, and of equal ones the last.
        std::ranges::sort(near, std::greater(), [&](const Near& it) {
            return std::tuple(objects[it.object].kind == Kind::Counted, it.iou, it.object);
        });
        for (unsigned step = 0; step < thresholds && !near.empty(); ++step) {
            const auto bit = static_cast<std::uint16_t>(1U << step);
            const auto best = std::ranges::find_if(near, [&](const Near& it) {
                return it.iou >= thresholdAt(step) && (taken[it.object] & bit) == 0;
            });
            if (best == near.end()) continue;
            const Kind kind = objects[best->object].kind;
            (kind == Kind::Counted ? detection.hits : detection.ignored) |= bit;
            if (kind != Kind::Crowd) taken[best->object] |= bit;
        }
    }
}

std::int64_t mistakesIn(const Answer& row) {
    std::int64_t mistakes = std::ranges::count(row.objects, Kind::Counted, &LabelledBox::kind);
    for (const Detection& detection : row.detections) {
        if (detection.score >= confidentScore && (detection.ignored & 1U) == 0)
            mistakes += (detection.hits & 1U) != 0 ? -1 : 1;
    }
    return mistakes;
}

RankedDetections::RankedDetections(std::span<const Answer> rows)
    : groups_(std::min(rows.size(), maxGroups)) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto group = static_cast<std::uint8_t>(row % groups_);
        for (const LabelledBox& object : rows[row].objects)
            classes_[object.label].objects.at(group) += object.kind == Kind::Counted ? 1 : 0;
        for (const Detection& found : rows[row].detections)
            classes_[found.label].entries.push_back(
                {found.score, found.hits, found.ignored, group});
    }
    for (auto& [label, each] : classes_)
        std::ranges::stable_sort(each.entries, std::greater(), &Entry::score);
}

std::map<std::int32_t, AveragePrecision> RankedDetections::without(
    std::optional<std::size_t> group) const {
    std::map<std::int32_t, AveragePrecision> scores;
    for (const auto& [label, each] : classes_) {
        const std::size_t objects = std::reduce(each.objects.begin(), each.objects.end()) -
                                    (group ? each.objects.at(*group) : 0);
        if (objects == 0) continue;
        std::array<std::vector<double>, thresholds> atHits;
        std::array<std::size_t, thresholds> ignored{};
        std::size_t seen = 0;
        for (const Entry& entry : each.entries) {
            if (entry.group == group) continue;
            ++seen;
            for (unsigned step = 0; (entry.hits | entry.ignored) >> step != 0 && step < thresholds;
                 ++step) {
                ignored.at(step) += entry.ignored >> step & 1U;
                if ((entry.hits >> step & 1U) == 0) continue;
                std::vector<double>& precisions = atHits.at(step);
                precisions.push_back(static_cast<double>(precisions.size() + 1) /
                                     static_cast<double>(seen - ignored.at(step)));
            }
        }
        AveragePrecision& score =
            scores[label] = {.objects = objects, .precisions = interpolated(atHits[0], objects)};
        score.at50 = percentOf(score.precisions);
        for (std::vector<double>& precisions : atHits)
            score.overThresholds += percentOf(interpolated(precisions, objects)) / thresholds;
    }
    return scores;
}

std::optional<AveragePrecision> RankedDetections::meanOf(
    const std::map<std::int32_t, AveragePrecision>& classes) {
    if (classes.empty()) return {};
    const auto count = static_cast<double>(classes.size());
    AveragePrecision mean;
    for (const auto& [label, score] : classes) {
        mean.objects += score.objects;
        mean.overThresholds += score.overThresholds / count;
        mean.at50 += score.at50 / count;
        for (std::size_t step = 0; step < mean.precisions.size(); ++step)
            mean.precisions.at(step) += score.precisions.at(step) / count;
    }
    return mean;
}

std::vector<AveragePrecision> RankedDetections::meansLeavingOut() const {
    std::vector<AveragePrecision> means;
    for (std::size_t group = 0; group < groups_; ++group) {
        if (const std::optional<AveragePrecision> mean = meanOf(without(group)))
            means.push_back(*mean);
    }
    return means;
}

}  // namespace lowerdeck
