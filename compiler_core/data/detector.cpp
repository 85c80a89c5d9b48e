#include "compiler_core/data/detector.h"

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

using enum DetectorHead;

constexpr std::int64_t corners = 4;
constexpr std::int64_t maxSelected = 1000;  // DETR's queries, or what is left after NMS

/// Whether the count is that of the cells at some consecutive strides.
bool countsCells(std::int64_t count, ImageSize input) {
    constexpr std::int64_t coarsest = 128;
    for (std::int64_t finest = 4; finest <= 32; finest *= 2) {
        std::int64_t cells = 0;
        for (std::int64_t stride = finest; stride <= coarsest; stride *= 2) {
            cells += ((input.height + stride - 1) / stride) * ((input.width + stride - 1) / stride);
            if (cells == count) return true;
        }
    }
    return false;
}

bool hasThreeAnchorsACell(std::int64_t anchors, ImageSize input) {
    return anchors % 3 == 0 && countsCells(anchors / 3, input) && !countsCells(anchors, input);
}

/// Boxes and scores in the first output.
std::optional<Detector> joinedHead(Detector detector, const Shape& shape,
                                   std::optional<DetectorHead> head) {
    if (shape.size() != 3 || shape[0] != detector.rows) return {};
    const ImageSize input = detector.input;
    const bool endToEnd = head ? head == EndToEnd
                               : shape[2] == corners + 2 && shape[1] <= maxSelected &&
                                     !countsCells(shape[1], input) &&
                                     !hasThreeAnchorsACell(shape[1], input);
    detector.anchorsLast = !endToEnd && shape[2] > shape[1];
    detector.anchors = shape[detector.anchorsLast ? 2 : 1];
    const std::int64_t values = shape[detector.anchorsLast ? 1 : 2];
    if (endToEnd) {
        detector.head = EndToEnd;
        return values >= corners + 2 ? std::optional(detector) : std::nullopt;
    }
    detector.head = head.value_or(hasThreeAnchorsACell(detector.anchors, input) ? YoloV5 : Yolo);
    detector.classes = values - corners - (detector.head == YoloV5 ? 1 : 0);
    return detector.classes > 0 ? std::optional(detector) : std::nullopt;
}

/// Boxes in one output, and scores in another.
std::optional<Detector> splitHead(Detector detector, std::span<const TensorSpec> outputs,
                                  std::size_t boxesOutput, std::optional<DetectorHead> head) {
    Shape perAnchor = outputs[boxesOutput].shape;
    const bool batched = perAnchor.size() == 3 && perAnchor[0] == detector.rows;
    if ((!batched && (perAnchor.size() != 2 || detector.rows != 1)) || perAnchor.back() != corners)
        return {};
    perAnchor.pop_back();
    detector.boxesOutput = boxesOutput;
    detector.anchors = perAnchor.back();
    std::optional<std::size_t> table;
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
        const Shape& shape = outputs[slot].shape;
        if (slot == boxesOutput || shape.empty()) continue;
        if (shape == perAnchor) detector.otherOutputs.push_back(slot);
        if (!table && Shape(shape.begin(), shape.end() - 1) == perAnchor) table = slot;
    }
    if (!detector.otherOutputs.empty() && head != Ssd && head != Detr) {
        const bool endsInCount = outputs.size() == 4 && boxesOutput == 0 &&
                                 elementCount(outputs[3].shape) == detector.rows;
        detector.head = head.value_or(endsInCount ? Tflite : Plain);
        return detector;
    }
    if (!table) return {};
    const std::int64_t scores = outputs[*table].shape.back();
    const bool hasQueries = *table < boxesOutput && detector.anchors <= maxSelected;
    const DetectorHead withClasses = hasQueries ? Detr : Ssd;
    detector.head = head.value_or(scores == 1 ? Plain : withClasses);
    detector.otherOutputs = {*table};
    detector.classes = scores - (detector.head == Detr ? 1 : 0);
    return detector.classes > 0 ? std::optional(detector) : std::nullopt;
}

}  // namespace

Result<Detector> detectorOf(std::span<const TensorSpec> inputs, std::span<const TensorSpec> outputs,
                            std::optional<DetectorHead> head) {
    if (inputs.empty() || inputs[0].shape.size() != 4 || outputs.empty())
        return fail("a detector's first input is an image, of four dimensions");
    const Shape& image = inputs[0].shape;
    const bool channelsLast = image[3] <= 3 && image[1] > 3;
    const Detector blank{
        .input = channelsLast ? ImageSize{image[1], image[2]} : ImageSize{image[2], image[3]},
        .rows = image[0]};
    const bool isJoined = head == Yolo || head == YoloV5 || head == EndToEnd;
    std::optional<Detector> found;
    // DETR with three classes has two outputs that end in 4, and its boxes come second.
    for (std::size_t slot = outputs.size(); slot-- > 0 && !found && !isJoined;)
        found = splitHead(blank, outputs, slot, head);
    if (!found && (!head || isJoined)) found = joinedHead(blank, outputs[0].shape, head);
    if (found && found->anchors > 0 && found->rows > 0) return *found;
    const std::string shapes = joined(transformed<std::string>(
        outputs, [](const TensorSpec& output) { return toString(output.shape); }));
    return head ? fail("the outputs, {}, are not those of a {} head", shapes, *head)
                : fail("the outputs, {}, are those of no known detector", shapes);
}

std::optional<Detector> likelyDetector(std::span<const TensorSpec> inputs,
                                       std::span<const TensorSpec> outputs) {
    constexpr std::int64_t fewestAnchors = 4;
    Result<Detector> found = detectorOf(inputs, outputs);
    if (!found || found->anchors < fewestAnchors) return {};
    // A transformer's tokens are cells too, but each has many values.
    const bool isLikely = found->head != Yolo || (countsCells(found->anchors, found->input) &&
                                                  found->anchors >= 4 * (found->classes + corners));
    return isLikely ? std::optional(*std::move(found)) : std::nullopt;
}

}  // namespace lowerdeck
