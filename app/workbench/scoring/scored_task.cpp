#include "app/workbench/scoring/scored_task.h"

#include <set>

#include "compiler_core/data/class_layout.h"

namespace lowerdeck {
namespace {

/// An autoencoder of digits comes with labels too, and so does a model of depth. A single stray
/// value among flags is more likely a slip, which scoring then reports.
Result<bool> labelsAreFlags(DataSet& data, Task task) {
    const std::size_t looked =
        std::min<std::size_t>(task == Task::Foreground ? 1 : 64, data.size());
    std::set<std::int64_t> others;
    for (std::size_t index = 0; index < looked && others.size() < 2; ++index) {
        const Sample sample = LD_TRY(data.read(index));
        for (const std::int64_t label : sample.label->elements<std::int64_t>()) {
            if (label != 0 && label != 1) others.insert(label);
        }
    }
    return others.size() < 2;
}

/// That of pixels, or else what a few targets show.
Result<float> rangeOfTargets(DataSet& data) {
    if (data.facts().preprocessing.fit) return 255.0F;
    const std::size_t looked = std::min<std::size_t>(data.size(), 8);
    std::vector<float> values;
    for (std::size_t i = 0; i < looked; ++i) {
        const Sample sample = LD_TRY(data.read(i * data.size() / looked));
        const Tensor target =
            (sample.target ? sample.target : sample.label).value().cast(DType::Float32);
        const auto [low, high] = std::ranges::minmax(target.elements<float>());
        values.insert(values.end(), {low, high});
    }
    return static_cast<float>(pictureRangeOf(values));
}

class TaskChooser {
public:
    TaskChooser(TaskChoice choice, std::span<const TensorSpec> inputs,
                std::span<const TensorSpec> outputs, DataSet& data)
        : choice_(choice),
          inputs_(inputs),
          outputs_(outputs),
          output_(outputs[0]),
          data_(data),
          facts_(data.facts()) {}

    Result<ScoredTask> choose() {
        const bool hasLabels = data_.labelled() || facts_.hasTargets;
        if (choice_ == TaskChoice::Detection ||
            (choice_ == TaskChoice::Auto && facts_.detector && !hasLabels))
            return forBoxes();
        ScoredTask chosen;
        if (facts_.hasBoxes) chosen.whyUnlabelled = facts_.doubt;
        if (hasLabels) {
            const Result<Task> task = forLabels(LD_TRY(data_.read(0)));
            if (!task && choice_ != TaskChoice::Auto) return task.error();
            if (task) chosen = {*task, true};
            if (!task) chosen.whyUnlabelled = task.error();
        }
        if (!chosen.labelled) chosen.task = LD_TRY(withoutLabels());
        if (chosen.labelled && chosen.task == Task::ClassScores && facts_.doubt)
            return *facts_.doubt;
        if (chosen.labelled && chosen.task == Task::Picture)
            chosen.details.pictureRange = LD_TRY(rangeOfTargets(data_));
        chosen.details =
            withDataFacts(std::move(chosen.details), chosen.task, chosen.labelled, output_, facts_);
        chosen.details.spotsKeywords =
            answersWithClasses(chosen.task) && (choice_ == TaskChoice::Keywords || facts_.isAudio);
        return chosen;
    }

private:
    Result<ScoredTask> forBoxes() {
        if (facts_.hasBoxes && facts_.doubt) return *facts_.doubt;
        ScoredTask chosen{Task::Detection, facts_.hasBoxes};
        chosen.details.detector =
            facts_.detector ? *facts_.detector : LD_TRY(detectorOf(inputs_, outputs_));
        return chosen;
    }

    [[nodiscard]] bool pairsImageFiles() const {
        return facts_.preprocessing.fit && facts_.hasTargets &&
               elementCount(output_.shape) > output_.shape[0];
    }

    [[nodiscard]] bool givesSound() const {
        constexpr std::int64_t fewestSamples = 32;
        return facts_.preprocessing.features == AudioFeatures::None &&
               elementCount(output_.shape) >= fewestSamples &&
               elementCount(output_.shape) == elementCount(inputs_[0].shape);
    }

    Result<Task> forTargets(const Tensor& target) {
        if (std::cmp_not_equal(target.size(), elementCount(output_.shape)))
            return fail("a sample has {} target values, but the first output is {}", target.size(),
                        output_.shape);
        if (choice_ != TaskChoice::Auto) return unlabelledTaskOf(output_, inputs_, choice_);
        if (looksLikePicture(output_, inputs_) || (output_.shape.size() == 4 && pairsImageFiles()))
            return Task::Picture;
        return givesSound() ? Task::Waveform : Task::Regression;
    }

    Result<Task> forLabels(const Sample& first) {
        const bool measures = isAmong(
            choice_, {TaskChoice::Picture, TaskChoice::Enhancement, TaskChoice::Regression});
        if (first.target && choice_ != TaskChoice::Auto && !measures)
            return fail("the labels are not class numbers");
        if (first.target || measures)
            return forTargets(first.target ? *first.target : first.label.value());
        const Tensor& label = first.label.value();
        const std::int64_t rows = rowsOf(output_.shape, Task::Embedding);
        const bool labelsRows = std::cmp_equal(label.size(), rows) && rows > 0;
        if (choice_ == TaskChoice::Embedding && !labelsRows)
            return fail("an embedding needs one label, not {}", label.shape());
        // Fewer folders than outputs name who or what is shown.
        const bool namesIdentities = choice_ == TaskChoice::Auto && labelsRows && facts_.doubt &&
                                     facts_.numberedByAlphabet &&
                                     isEmbeddingSize(elementCount(output_.shape) / rows);
        if (choice_ == TaskChoice::Embedding || namesIdentities)
            return unlabelledTaskOf(output_, inputs_, TaskChoice::Embedding);

        Result<Task> task = taskOf(output_, label.shape(), inputs_, choice_);
        const bool mayBeBinary =
            !task && isFloating(output_.dtype) && label.shape().size() == 1 &&
            label.shape()[0] == elementCount(output_.shape) && label.shape()[0] == rows &&
            isAmong(choice_, {TaskChoice::Auto, TaskChoice::Classification, TaskChoice::Keywords});
        if (mayBeBinary && LD_TRY(labelsAreFlags(data_, Task::ClassScores)))
            return Task::ClassScores;
        if (choice_ != TaskChoice::Auto ||
            (task && *task != Task::Reconstruction && *task != Task::Foreground))
            return task;
        if (LD_TRY(labelsAreFlags(data_, task ? *task : Task::Regression))) return task;
        if (Result<Task> measured = forTargets(label); measured && isFloating(output_.dtype))
            return measured;
        if (!task) return task;
        return fail(
            "the first output has the shape of an input, but they are not 0 for normal and 1 for "
            "anomalous");
    }

    Result<Task> withoutLabels() {
        if (choice_ == TaskChoice::Auto && givesSound()) return Task::Waveform;
        const Task task = LD_TRY(unlabelledTaskOf(output_, inputs_, choice_));
        const bool hasNamedClasses = choice_ == TaskChoice::Auto && task == Task::Embedding &&
                                     std::ssize(data_.classNames()) * rowsOf(output_.shape, task) ==
                                         elementCount(output_.shape);
        return hasNamedClasses ? Task::ClassScores : task;
    }

    TaskChoice choice_;
    std::span<const TensorSpec> inputs_;
    std::span<const TensorSpec> outputs_;
    const TensorSpec& output_;
    DataSet& data_;
    DataFacts facts_;
};

}  // namespace

TaskDetails withDataFacts(TaskDetails details, Task task, bool labelled, const TensorSpec& output,
                          const DataFacts& facts) {
    details.isBinary = task == Task::ClassScores && labelled &&
                       elementCount(output.shape) == rowsOf(output.shape, task);
    if (task == Task::Picture && labelled && facts.preprocessing.fit)
        details.pixels = facts.preprocessing;
    return details;
}

Result<ScoredTask> chooseTask(TaskChoice choice, std::span<const TensorSpec> inputs,
                              std::span<const TensorSpec> outputs, DataSet& data) {
    const DataFacts facts = data.facts();
    ScoredTask chosen;
    if (facts.continuesText && choice == TaskChoice::Auto)
        chosen = {Task::NextTokens, true};
    else if (!outputs.empty() && choice != TaskChoice::Other)
        chosen = LD_TRY(TaskChooser(choice, inputs, outputs, data).choose());
    chosen.details.sizesDiffer = facts.sizesDiffer;
    return chosen;
}

}  // namespace lowerdeck
