#include "compiler_core/metrics/task.h"

#include <algorithm>

#include "compiler_core/data/class_layout.h"

namespace lowerdeck {
namespace {

Shape withoutOnes(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

bool hasShapeOfAnInput(const Shape& output, std::span<const TensorSpec> inputs) {
    return isAmong(output, inputs, &TensorSpec::shape);
}

/// An autoencoder's output may have one row too, but its largest element is not a class.
bool reconstructs(const TensorSpec& output, std::span<const TensorSpec> inputs) {
    constexpr std::int64_t minFeatures = 33;  // below that, equal sizes are often chance
    const std::int64_t rows = rowsOf(output.shape, Task::Reconstruction);
    return hasShapeOfAnInput(output.shape, inputs) &&
           elementCount(output.shape) >= std::max<std::int64_t>(rows, 1) * minFeatures;
}

/// Whether the shape is `rows` rows of at least two scores, with any dimensions of size 1.
bool isScoreTable(const Shape& shape, std::int64_t rows) {
    const Shape dims = withoutOnes(shape);
    if (elementCount(shape) == 0) return false;
    if (rows == 1) return dims.size() == 1 && (shape.size() == 1 || shape[0] == 1);
    return dims.size() == 2 && dims[0] == rows;
}

bool hasScoresByPixel(const Shape& shape) {
    return shape.size() == 4 && shape[1] > 1;
}

Task taskByPixel(const TensorSpec& output) {
    return isFloating(output.dtype) || output.dtype == DType::Bool ? Task::Foreground : Task::Mask;
}

Result<Task> maskTaskOf(const TensorSpec& output, const Shape& label) {
    const Shape& shape = output.shape;
    if (withoutOnes(shape) == withoutOnes(label)) return taskByPixel(output);
    if (hasScoresByPixel(shape) &&
        withoutOnes({shape[0], shape[2], shape[3]}) == withoutOnes(label)) {
        return Task::MaskScores;
    }
    return fail("the first output, {}, is not class scores for masks of shape {}", shape, label);
}

Result<Task> anomalyTaskOf(const Shape& output, std::int64_t labels,
                           std::span<const TensorSpec> inputs) {
    if (!hasShapeOfAnInput(output, inputs) || elementCount(output) == 0) {
        return fail("the first output, {}, has the shape of no input, so it is no reconstruction",
                    output);
    }
    if (labels != 1 && labels != rowsOf(output, Task::Reconstruction)) {
        return fail("the first output, {}, has no row for each of {} labels", output, labels);
    }
    return Task::Reconstruction;
}

}  // namespace

bool looksLikePicture(const TensorSpec& output, std::span<const TensorSpec> inputs) {
    constexpr std::int64_t shortestSide = 8;
    const Shape& shape = output.shape;
    if (shape.size() != 4) return false;
    const bool channelsLast = shape[3] <= 3;
    const std::int64_t channels = shape[channelsLast ? 3 : 1];
    return std::min(shape[2], shape[channelsLast ? 1 : 3]) >= shortestSide &&
           (channels == 3 || (channels == 1 && hasShapeOfAnInput(shape, inputs)));
}

Result<Task> taskOf(const TensorSpec& output, const Shape& label,
                    std::span<const TensorSpec> inputs, TaskChoice choice) {
    if (choice == TaskChoice::Other) return Task::Values;
    const bool masks = withoutOnes(label).size() >= 2;
    if (choice == TaskChoice::Auto && masks) return maskTaskOf(output, label);
    if (choice == TaskChoice::Segmentation) {
        if (label.size() < 2) return fail("the labels are classes, not masks");
        return maskTaskOf(output, label);
    }
    if (masks) return fail("the labels are masks of shape {}", label);
    if (choice == TaskChoice::Anomaly) {
        return anomalyTaskOf(output.shape, elementCount(label), inputs);
    }
    if (!isFloating(output.dtype) && withoutOnes(output.shape) == withoutOnes(label)) {
        return Task::Classes;
    }
    if (choice == TaskChoice::Auto && reconstructs(output, inputs)) {
        return anomalyTaskOf(output.shape, elementCount(label), inputs);
    }
    if (isScoreTable(output.shape, elementCount(label))) return Task::ClassScores;
    return fail("the first output, {}, is not a row of class scores for each label", output.shape);
}

Result<Task> unlabelledTaskOf(const TensorSpec& output, std::span<const TensorSpec> inputs,
                              TaskChoice choice) {
    const Shape& shape = output.shape;
    const bool scores = isScoreTable(shape, rowsOf(shape, Task::ClassScores));
    const bool floating = isFloating(output.dtype);
    switch (choice) {
        case TaskChoice::Other: break;
        case TaskChoice::Detection: return Task::Detection;
        case TaskChoice::Picture:
            if (shape.size() >= 3 && elementCount(shape) > 0) return Task::Picture;
            return fail("the first output, {}, is no picture", shape);
        case TaskChoice::Enhancement:
        case TaskChoice::Regression:
        case TaskChoice::Embedding:
            if (elementCount(shape) == 0) return fail("the first output is empty");
            if (choice == TaskChoice::Embedding) return Task::Embedding;
            return choice == TaskChoice::Enhancement ? Task::Waveform : Task::Regression;
        case TaskChoice::Auto:
            if (looksLikePicture(output, inputs)) return Task::Picture;
            if (!scores || !floating || reconstructs(output, inputs)) break;
            return isEmbeddingSize(withoutOnes(shape).back()) ? Task::Embedding : Task::ClassScores;
        case TaskChoice::Keywords:
        case TaskChoice::Classification:
            if (scores && floating) return Task::ClassScores;
            if (!floating && elementCount(shape) > 0) return Task::Classes;
            return fail("the first output, {}, is not rows of class scores", shape);
        case TaskChoice::Segmentation:
            if (shape.size() < 2 || shape.size() > 4 || elementCount(shape) == 0) {
                return fail("the first output, {}, is neither a mask nor scores for one", shape);
            }
            return hasScoresByPixel(shape) ? Task::MaskScores : taskByPixel(output);
        case TaskChoice::Anomaly: return anomalyTaskOf(shape, 1, inputs);
    }
    return Task::Values;
}

std::int64_t rowsOf(const Shape& output, Task task) {
    if (task == Task::Classes) return elementCount(output);
    return output.size() > 1 ? output[0] : 1;
}

Result<void> requireClassLabels(const Sample& sample, std::int64_t classes) {
    if (!sample.label) return fail("{} has no label", sample.name);
    const auto labels = sample.label->elements<std::int64_t>();
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (labels[row] >= 0 && labels[row] < classes) continue;
        if (labels.size() == 1 && labels[row] == classes) {
            return fail(
                "{} has the label {}, but the model's classes are 0 to {}; if labels count from 1, "
                "give --first-label 1",
                sample.name, classes, classes - 1);
        }
        if (labels.size() == 1) {
            return fail("{} has the label {}, but the model's classes are 0 to {}", sample.name,
                        labels[row], classes - 1);
        }
        return fail(
            "row {} of the batch that starts at {} has the label {}, but the model's classes are "
            "0 to {}",
            row, sample.name, labels[row], classes - 1);
    }
    return {};
}

}  // namespace lowerdeck
