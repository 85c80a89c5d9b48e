#pragma once

#include <span>

#include "compiler_core/data/data_set.h"
#include "compiler_core/metrics/task_choice.h"

namespace lowerdeck {

/// What a model's first output is.
enum class Task : std::uint8_t {
    Values,          // nothing that an answer can be read from
    ClassScores,     // a row of scores for each label
    Classes,         // the class numbers themselves
    MaskScores,      // [N, classes, H, W]
    Mask,            // a class number for each pixel
    Foreground,      // one logit or probability for each pixel
    Reconstruction,  // an input again; the larger its error, the likelier an anomaly
    Detection,       // boxes, which may take several outputs
    Picture,
    Waveform,
    Regression,
    Embedding,    // with labels, its answer is the label of its nearest neighbour
    NextTokens,   // [1, tokens, vocabulary]
    Transcripts,  // what a decoder makes of a clip
};

constexpr bool answersWithClasses(Task task) {
    return task == Task::ClassScores || task == Task::Classes;
}

constexpr bool answersWithMasks(Task task) {
    return task == Task::MaskScores || task == Task::Mask || task == Task::Foreground;
}

/// Whether each row is measured against a target, and gives no answer.
constexpr bool isMeasured(Task task) {
    return task == Task::Picture || task == Task::Waveform || task == Task::Regression ||
           task == Task::NextTokens || task == Task::Transcripts;
}

/// Whether labels give a confusion matrix.
constexpr bool confusesClasses(Task task) {
    return task != Task::Values && task != Task::Detection && !isMeasured(task);
}

/// Three channels, or the shape of an input that has one.
bool looksLikePicture(const TensorSpec& output, std::span<const TensorSpec> inputs);

/// Goes by the output's type and the labels' shape. Fails, with the reason, if such labels say
/// nothing about such an output.
Result<Task> taskOf(const TensorSpec& output, const Shape& label,
                    std::span<const TensorSpec> inputs, TaskChoice choice = TaskChoice::Auto);
/// The same without labels. It fails only if the output does not suit a task that was chosen.
Result<Task> unlabelledTaskOf(const TensorSpec& output, std::span<const TensorSpec> inputs,
                              TaskChoice choice = TaskChoice::Auto);

/// How many rows of a batch an output has, where no labels tell.
std::int64_t rowsOf(const Shape& output, Task task);

/// Fails, naming the sample, unless each of its labels is from 0 to `classes` - 1.
Result<void> requireClassLabels(const Sample& sample, std::int64_t classes);

}  // namespace lowerdeck
