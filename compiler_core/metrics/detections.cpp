#include "compiler_core/metrics/detections.h"

#include <cmath>
#include <map>
#include "compiler_core/data/box_limits.h"

namespace lowerdeck {
namespace {

using enum DetectorHead;

/// One row of the batch of an output, by anchor.
class AnchorTable {
public:
    AnchorTable(const Tensor& output, const Detector& detector, std::int64_t row)
        : floats_(output.cast(DType::Float32)),
          anchors_(detector.anchors),
          columns_(static_cast<std::int64_t>(floats_.size()) / detector.rows / anchors_),
          values_(
              floats_.elements<float>().subspan(row * anchors_ * columns_, anchors_ * columns_)),
          anchorsLast_(detector.anchorsLast) {}

    [[nodiscard]] std::int64_t columns() const { return columns_; }
    [[nodiscard]] float at(std::int64_t anchor, std::int64_t column) const {
        return values_[anchorsLast_ ? column * anchors_ + anchor : anchor * columns_ + column];
    }
    /// Visits the columns from `first` to `end` in the order of memory.
    void forEach(std::int64_t first, std::int64_t end, const auto& visit) const {
        for (std::int64_t column = first; anchorsLast_ && column < end; ++column) {
            for (std::int64_t anchor = 0; anchor < anchors_; ++anchor)
                visit(anchor, column, values_[column * anchors_ + anchor]);
        }
        for (std::int64_t anchor = 0; !anchorsLast_ && anchor < anchors_; ++anchor) {
            for (std::int64_t column = first; column < end; ++column)
                visit(anchor, column, values_[anchor * columns_ + column]);
        }
    }
    /// Among so many anchors, some logit is far below 0.
    [[nodiscard]] bool holdsLogits(std::int64_t first, std::int64_t end) const {
        bool found = false;
        forEach(first, end, [&](auto, auto, float value) { found |= value < -0.5F; });
        return found;
    }
    [[nodiscard]] bool isWhole() const {
        return std::ranges::all_of(values_, [](float value) { return value == std::round(value); });
    }

private:
    Tensor floats_;
    std::int64_t anchors_;
    std::int64_t columns_;
    std::span<const float> values_;
    bool anchorsLast_;
};

struct Candidate {
    std::int64_t anchor = 0;
    float score = 0;
    std::int32_t label = 0;
};

float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// Each class of each anchor stands by itself.
std::vector<Candidate> independentClasses(const Detector& detector, const AnchorTable& table,
                                          float minScore) {
    const bool hasObjectness = detector.head == YoloV5;
    const std::int64_t end = table.columns();
    const std::int64_t first = end - detector.classes;
    const bool logits = table.holdsLogits(hasObjectness ? first - 1 : first, end);
    const auto probability = [&](float value) { return logits ? sigmoid(value) : value; };
    const float least = logits ? std::log(minScore / (1 - minScore)) : minScore;
    std::vector<Candidate> found;
    table.forEach(first, end, [&](std::int64_t anchor, std::int64_t column, float value) {
        if (!(value > least)) return;
        const float score =
            probability(value) * (hasObjectness ? probability(table.at(anchor, first - 1)) : 1);
        if (score > minScore)
            found.push_back({anchor, score, static_cast<std::int32_t>(column - first)});
    });
    return found;
}

/// After a softmax with a class for nothing: SSD's first, or DETR's last. DETR gives one a query.
std::vector<Candidate> competingClasses(const Detector& detector, const AnchorTable& table,
                                        float minScore) {
    const bool logits = table.holdsLogits(0, table.columns());
    std::vector<Candidate> found;
    std::vector<float> scores(table.columns());
    for (std::int64_t anchor = 0; anchor < detector.anchors; ++anchor) {
        for (std::int64_t i = 0; i < table.columns(); ++i) scores[i] = table.at(anchor, i);
        float sum = logits ? 0 : 1;
        if (const float largest = std::ranges::max(scores); logits) {
            for (float& score : scores) sum += score = std::exp(score - largest);
        }
        const std::int64_t best =
            std::max_element(scores.begin(), scores.end() - 1) - scores.begin();
        const bool isDetr = detector.head == Detr;
        for (std::int64_t i = isDetr ? best : 1; i < (isDetr ? best + 1 : table.columns()); ++i) {
            if (scores[i] / sum > minScore)
                found.push_back({anchor, scores[i] / sum, static_cast<std::int32_t>(i)});
        }
    }
    return found;
}

std::vector<Candidate> selected(const Detector& detector, std::span<const Tensor> outputs,
                                std::int64_t row, float minScore) {
    const bool isJoined = detector.head == EndToEnd;
    const std::vector<std::size_t>& slots = detector.otherOutputs;
    const std::size_t scoresOutput = isJoined ? 0 : slots[0];
    AnchorTable scores(outputs[scoresOutput], detector, row);
    AnchorTable classes(outputs[slots.size() > 1 ? slots[1] : scoresOutput], detector, row);
    const bool classesFirst =
        slots.size() > 1 && isFloating(outputs[slots[1]].dtype()) &&
        (detector.head == Tflite || (scores.isWhole() && !classes.isWhole()) ||
         !isFloating(outputs[slots[0]].dtype()));
    if (classesFirst) std::swap(scores, classes);
    std::int64_t count = detector.anchors;
    if (detector.head == Tflite && outputs.size() > 3 &&
        std::cmp_equal(outputs[3].size(), detector.rows)) {
        const Tensor counts = outputs[3].cast(DType::Int64);
        count = std::min(count, counts.elements<std::int64_t>()[row]);
    }
    std::vector<Candidate> found;
    for (std::int64_t anchor = 0; anchor < count; ++anchor) {
        const float score = scores.at(anchor, isJoined ? 4 : 0);
        const float label =
            isJoined || slots.size() > 1 ? std::round(classes.at(anchor, isJoined ? 5 : 0)) : 0;
        if (score > minScore && label >= 0 && label < static_cast<float>(maxBoxClasses))
            found.push_back({anchor, score, static_cast<std::int32_t>(label)});
    }
    return found;
}

/// Reads an anchor's box in the input's pixels.
class BoxReader {
public:
    BoxReader(const Detector& detector, AnchorTable table)
        : table_(std::move(table)), head_(detector.head) {
        constexpr float largestShare = 4;
        bool inPixels = false;
        table_.forEach(0, 4, [&](auto, auto, float value) { inPixels |= value > largestShare; });
        if (inPixels) return;
        across_ = static_cast<float>(detector.input.width);
        down_ = static_cast<float>(detector.input.height);
    }

    [[nodiscard]] Box at(std::int64_t anchor) const {
        const std::int64_t swap = head_ == Tflite ? 1 : 0;
        const float x = table_.at(anchor, swap) * across_;
        const float y = table_.at(anchor, 1 - swap) * down_;
        const float otherX = table_.at(anchor, 2 + swap) * across_;
        const float otherY = table_.at(anchor, 3 - swap) * down_;
        if (head_ != Yolo && head_ != YoloV5 && head_ != Detr) return {x, y, otherX, otherY};
        return {x - otherX / 2, y - otherY / 2, x + otherX / 2, y + otherY / 2};
    }

private:
    AnchorTable table_;
    DetectorHead head_;
    float across_ = 1;
    float down_ = 1;
};

bool isInverted(const Box& box) {
    return box.right < box.left || box.bottom < box.top;
}

/// As each head's own validation has it. Nothing is suppressed at 1.
double usualNmsIou(const Detector& detector) {
    if (detector.selects() || detector.head == Detr) return 1;
    if (detector.head == Yolo) return 0.7;
    return detector.head == YoloV5 ? 0.6 : 0.55;
}

Detections suppressed(const Detections& candidates, double maxIou) {
    constexpr std::size_t mostOfAll = 300;
    constexpr std::size_t mostOfAClass = 100;
    Detections kept;
    std::map<std::int32_t, std::vector<Box>> byClass;
    for (const Detection& candidate : candidates) {
        std::vector<Box>& rivals = byClass[candidate.label];
        const auto overlaps = [&](const Box& rival) {
            return iouOf(rival, candidate.box) > maxIou;
        };
        if (rivals.size() == mostOfAClass || (maxIou < 1 && std::ranges::any_of(rivals, overlaps)))
            continue;
        rivals.push_back(candidate.box);
        kept.push_back(candidate);
        if (kept.size() == mostOfAll) break;
    }
    return kept;
}

void addOneWay(BoxAgreement& agreement, std::span<const Detection> own,
               std::span<const Detection> other) {
    // So an IoU of 0.96 counts as 20 dB, and so does a logit that is off by 0.4. Scores near 1
    // differ little, but still decide which box NMS keeps.
    constexpr double placeWeight = 2.5;
    constexpr double widestRankGap = 0.2;  // which alone is a loss, and no ruin
    const auto rankOf = [](const Detection& it) {
        const double score = std::min(double{it.score}, 0.9999);
        return std::log(score / (1 - score)) / 4;
    };
    for (const Detection& box : own) {
        if (box.score < confidentScore) break;
        double error = 1;
        bool isMatched = false;
        for (const Detection& partner : other) {
            if (partner.score < faintScore) break;
            if (partner.label != box.label) continue;
            const double iou = box.box == partner.box ? 1 : iouOf(box.box, partner.box);
            if (iou < 0.5) continue;
            isMatched = true;
            const double scoreGap =
                std::max<double>(std::abs(box.score - partner.score),
                                 std::min(std::abs(rankOf(box) - rankOf(partner)), widestRankGap));
            error = std::min(error, std::pow(placeWeight * (1 - iou), 2) + std::pow(scoreGap, 2));
        }
        agreement += {1, isMatched ? 1U : 0U, error};
    }
}

}  // namespace

double overlapOf(const Box& first, const Box& second) {
    const Box both{std::max(first.left, second.left), std::max(first.top, second.top),
                   std::min(first.right, second.right), std::min(first.bottom, second.bottom)};
    return isInverted(both) ? 0 : both.area();
}

double iouOf(const Box& first, const Box& second) {
    const double overlap = overlapOf(first, second);
    return overlap > 0 ? overlap / (first.area() + second.area() - overlap) : 0;
}

Result<Detections> candidatesOf(const Detector& detector, std::span<const Tensor> outputs,
                                std::int64_t row, float minScore) {
    constexpr std::size_t maxCandidates = 30'000;
    const BoxReader boxes(detector, {outputs[detector.boxesOutput], detector, row});
    std::vector<Candidate> found;
    if (detector.selects()) {
        found = selected(detector, outputs, row, minScore);
    } else {
        const AnchorTable scores(
            outputs[detector.otherOutputs.empty() ? 0 : detector.otherOutputs[0]], detector, row);
        const bool competes = detector.head == Ssd || detector.head == Detr;
        found = competes ? competingClasses(detector, scores, minScore)
                         : independentClasses(detector, scores, minScore);
    }
    std::int64_t inverted = 0;
    for (std::int64_t anchor = 0; detector.head == Ssd && anchor < detector.anchors; ++anchor)
        inverted += isInverted(boxes.at(anchor)) ? 1 : 0;
    if (2 * inverted > detector.anchors)
        return fail(
            "most boxes end before they start; if they are offsets from anchors, let the model "
            "decode them");

    std::ranges::stable_sort(found, std::greater(), &Candidate::score);
    found.resize(std::min(found.size(), maxCandidates));
    Detections candidates;
    for (const auto [anchor, score, label] : found) {
        const Box box = boxes.at(anchor);
        if (std::isfinite(box.area()) && std::isfinite(score))
            candidates.push_back({box, score, label});
    }
    return candidates;
}

Result<Detections> detectionsOf(const Detector& detector, std::span<const Tensor> outputs,
                                std::int64_t row, const Scene& scene) {
    const bool keepsAll = detector.selects() || detector.head == Detr;
    Detections found =
        suppressed(LD_TRY(candidatesOf(detector, outputs, row, keepsAll ? 0 : 0.001F)),
                   detector.nmsIou.value_or(usualNmsIou(detector)));
    const auto mapped = [&](float at, std::int64_t side, float from, float to, std::int64_t limit) {
        const double place = from + at * (double{to} - from) / static_cast<double>(side);
        // The pipelines that take NMS upon themselves also clip.
        return static_cast<float>(keepsAll ? place
                                           : std::clamp(place, 0.0, static_cast<double>(limit)));
    };
    for (Detection& each : found) {
        for (float* x : {&each.box.left, &each.box.right})
            *x = mapped(*x, detector.input.width, scene.input.left, scene.input.right,
                        scene.size.width);
        for (float* y : {&each.box.top, &each.box.bottom})
            *y = mapped(*y, detector.input.height, scene.input.top, scene.input.bottom,
                        scene.size.height);
    }
    return found;
}

BoxAgreement BoxAgreement::of(std::span<const Detection> first, std::span<const Detection> second) {
    constexpr std::size_t maxCompared = 300;
    BoxAgreement agreement;
    addOneWay(agreement, first.first(std::min(first.size(), maxCompared)), second);
    addOneWay(agreement, second.first(std::min(second.size(), maxCompared)), first);
    return agreement;
}

BoxAgreement& BoxAgreement::operator+=(const BoxAgreement& other) {
    boxes += other.boxes;
    matched += other.matched;
    error += other.error;
    return *this;
}

double BoxAgreement::percent() const {
    return boxes == 0 ? 100 : 100 * static_cast<double>(matched) / static_cast<double>(boxes);
}

}  // namespace lowerdeck
