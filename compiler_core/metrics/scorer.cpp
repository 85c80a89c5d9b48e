#include "compiler_core/metrics/scorer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lowerdeck {
namespace {

bool hasNan(std::span<const float> values) {
    return std::ranges::any_of(values, [](float value) { return std::isnan(value); });
}

bool hasNan(const Tensor& tensor) {
    if (!isFloating(tensor.dtype())) return false;
    const Tensor floats = tensor.cast(DType::Float32);
    return hasNan(floats.elements<float>());
}

std::int32_t rankOf(std::int32_t label, std::span<const float> scores) {
    if (hasNan(scores)) return std::numeric_limits<std::int32_t>::max();
    std::int32_t ahead = 0;
    for (std::int32_t i = 0; i < std::ssize(scores); ++i) {
        ahead += scores[i] > scores[label] || (i < label && scores[i] == scores[label]) ? 1 : 0;
    }
    return ahead;
}

std::int32_t labelOf(const Sample& sample, std::size_t row) {
    return static_cast<std::int32_t>(sample.label->elements<std::int64_t>()[row]);
}

/// As many rows as are labelled anomalous, from the largest error down.
void flagAnomalies(std::vector<Answer>& rows) {
    auto byError = transformed<Answer*>(rows, [](Answer& row) { return &row; });
    std::ranges::stable_sort(byError, std::greater(), &Answer::error);
    std::ptrdiff_t left = std::ranges::count(rows, 1, &Answer::label);
    for (Answer* row : byError) row->answer = left-- > 0 ? 1 : 0;
}

std::int32_t classesThatOccur(std::span<const Answer> rows) {
    std::int32_t highest = noClass;
    for (const Answer& row : rows) {
        highest = std::max({highest, row.label, row.answer});
        for (const Confusion& cell : row.pixels) {
            highest = std::max({highest, cell.label, cell.answer});
        }
    }
    return highest + 1;
}

}  // namespace

Scorer::Scorer(Task task, bool labelled, std::vector<std::string> classNames, TaskDetails details)
    : answers_{.task = task,
               .labelled = labelled && task != Task::Values,
               .spotsKeywords = details.spotsKeywords,
               .pictureRange = details.pictureRange},
      details_(std::move(details)) {
    if (task == Task::NextTokens) errors_.watchNextTokens();
    if (details_.sizesDiffer) errors_.keepWhole();
    if (task != Task::Values) answers_.classNames = std::move(classNames);
    if (task != Task::Foreground && !details_.isBinary) return;
    Scorer other = *this;
    other.readsLogits_ = true;
    asLogits_.push_back(std::move(other));
}

std::int32_t Scorer::topClass(std::span<const float> scores) {
    if (hasNan(scores)) return noClass;
    return static_cast<std::int32_t>(std::ranges::max_element(scores) - scores.begin());
}

std::vector<std::int32_t> Scorer::classNumbers(const Tensor& output) const {
    const Tensor numbers = output.cast(DType::Int64);
    return transformed<std::int32_t>(numbers.elements<std::int64_t>(), [&](std::int64_t number) {
        return number >= 0 && number < classLimit() ? number : noClass;
    });
}

std::int32_t Scorer::classLimit() const {
    const auto named = static_cast<std::int32_t>(answers_.classNames.size());
    return named > 0 ? named : maxClasses;
}

std::int64_t Scorer::rowCount(const Sample& sample, const Tensor& output) const {
    return answers_.labelled ? static_cast<std::int64_t>(sample.label->size())
                             : rowsOf(output.shape(), answers_.task);
}

Result<void> Scorer::addClassScores(const Sample& sample, const Tensor& output) {
    Tensor floats = output.cast(DType::Float32);
    const std::size_t rows = rowCount(sample, output);
    if (details_.isBinary) {
        std::vector<float> pairs;
        for (const float score : floats.elements<float>())
            pairs.insert(pairs.end(), {threshold(), score});
        floats = Tensor::of({2 * elementCount(output.shape())}, std::move(pairs));
    }
    const std::size_t classes = floats.size() / rows;
    answers_.classes = static_cast<std::int32_t>(std::min<std::size_t>(classes, maxClasses));
    if (answers_.labelled) LD_TRY(requireClassLabels(sample, answers_.classes));
    for (std::size_t index = 0; index < rows; ++index) {
        const auto scores = floats.elements<float>().subspan(index * classes, classes);
        Answer& row = answers_.rows.emplace_back();
        row.answer = latest_.emplace_back(topClass(scores));
        if (!answers_.labelled) continue;
        row.label = labelOf(sample, index);
        row.rank = rankOf(row.label, scores);
    }
    return {};
}

Result<void> Scorer::addClasses(const Sample& sample, const Tensor& output) {
    if (answers_.labelled) LD_TRY(requireClassLabels(sample, classLimit()));
    latest_ = classNumbers(output);
    for (std::size_t index = 0; index < latest_.size(); ++index) {
        Answer& row = answers_.rows.emplace_back();
        row.answer = latest_[index];
        if (!answers_.labelled) continue;
        row.label = labelOf(sample, index);
        row.rank = row.answer == row.label ? 0 : 1;
    }
    return {};
}

Result<void> Scorer::addReconstruction(const Sample& sample, const Tensor& output) {
    answers_.classes = 2;
    if (answers_.labelled) {
        LD_TRY_IN(fail("an autoencoder is scored with 0 for normal and 1 for anomalous"),
                  requireClassLabels(sample, 2));
    }
    const auto input = std::ranges::find(sample.inputs, output.shape(), &Tensor::shape);
    if (input == sample.inputs.end()) return fail("no input has the first output's shape");
    const Tensor given = input->cast(DType::Float32);
    const Tensor made = output.cast(DType::Float32);
    const std::size_t rows = rowCount(sample, output);
    const std::size_t width = made.size() / rows;
    againstTarget_.resize(rows);
    for (std::size_t index = 0; index < rows; ++index) {
        const auto values = made.elements<float>().subspan(index * width, width);
        RowMeasure& sum = againstTarget_[index];
        sum.add(answers_.task, values, given.elements<float>().subspan(index * width, width), {},
                0);
        Answer& row = answers_.rows.emplace_back();
        row.error = sum.isFinite() ? sum.measures(answers_.task, 0)[1] : HUGE_VALF;
        if (answers_.labelled) row.label = labelOf(sample, index);
    }
    return {};
}

void Scorer::begin(const CheckedSample& sample) {
    latest_.clear();
    std::vector<AnsweredSample>& samples = answers_.samples;
    if (sample.frame > 0 && !samples.empty() && samples.back().name == sample.name) {
        answers_.rows.resize(answers_.rows.size() - answers_.rowsPerSample());
        ++samples.back().calls;
        return;
    }
    samples.push_back({.name = sample.name, .check = sample.check});
    againstTarget_.clear();
    againstFloat_.clear();
}

Result<void> Scorer::add(const CheckedSample& sample, std::span<const Tensor> outputs) {
    if (!asLogits_.empty()) noteLogits(holdsLogits(outputs[0]));
    for (Scorer& other : asLogits_) LD_TRY(other.add(sample, outputs));
    return read(sample, outputs);
}

Result<void> Scorer::read(const CheckedSample& sample, std::span<const Tensor> outputs) {
    if (answers_.labelled && confusesClasses(answers_.task) && !sample.label)
        return fail("{} has no label", sample.name);
    begin(sample);
    if (answers_.task == Task::Detection) LD_TRY(addBoxes(sample, outputs));
    if (answers_.task == Task::NextTokens)
        LD_TRY(addNextTokens(sample, outputs[0]));
    else if (isMeasured(answers_.task))
        LD_TRY(addMeasured(sample, outputs[0]));
    if (answers_.task == Task::Embedding) LD_TRY(addEmbeddings(sample, outputs[0]));
    if (answers_.task == Task::ClassScores) LD_TRY(addClassScores(sample, outputs[0]));
    if (answers_.task == Task::Classes) LD_TRY(addClasses(sample, outputs[0]));
    if (answers_.task == Task::Reconstruction) LD_TRY(addReconstruction(sample, outputs[0]));
    if (answersWithMasks(answers_.task)) addMasks(sample, outputs[0]);
    const auto holdsNan = [](const Tensor& output) { return hasNan(output); };
    samplesWithNan_ += std::ranges::any_of(outputs, holdsNan) ? 1 : 0;
    return {};
}

Result<void> Scorer::add(const CheckedSample& sample, std::span<const Tensor> outputs,
                         std::span<const Tensor> floatOutputs, Scorer& floatScorer) {
    if (!std::ranges::equal(outputs, floatOutputs, {}, &Tensor::size, &Tensor::size)) {
        return fail("the program's outputs differ from the model's in number or size");
    }
    const bool showsLogits =
        !asLogits_.empty() && (holdsLogits(outputs[0]) || holdsLogits(floatOutputs[0]));
    noteLogits(showsLogits);
    floatScorer.noteLogits(showsLogits);
    for (Scorer& other : asLogits_)
        LD_TRY(other.add(sample, outputs, floatOutputs, floatScorer.asLogits_.at(0)));
    const std::size_t withNanBefore = samplesWithNan_;
    LD_TRY(read(sample, outputs));
    LD_TRY(floatScorer.read(sample, floatOutputs));
    if (!outputs.empty()) measureAgainstFloat(outputs[0], floatOutputs[0]);
    answers_.besideFloat = true;
    LD_TRY(errors_.add(outputs, floatOutputs));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        Difference difference;
        LD_TRY(difference.add(outputs[i], floatOutputs[i]));
        if (difference.notFinite > 0) samplesWithNan_ = withNanBefore + 1;
    }
    std::size_t same = 0;
    for (std::size_t i = 0; i < latest_.size(); ++i) {
        same += latest_[i] == floatScorer.latest_[i] && latest_[i] != noClass ? 1 : 0;
    }
    if (same > 0) {
        answers_.samples.back().agreement =
            static_cast<float>(same) / static_cast<float>(latest_.size());
    }
    return {};
}

Answers Scorer::answers() const {
    Answers answers = answers_;
    if (prefersRenumbered()) answers.rows = renumbered_;
    if (answers.task == Task::Reconstruction && answers.labelled) flagAnomalies(answers.rows);
    if (answers.task == Task::Classes || answers.task == Task::Mask) {
        answers.classes =
            answers.classNames.empty() ? classesThatOccur(answers.rows) : classLimit();
    }
    const Verdict verdict = errors_.verdict();
    const PartError* worst = verdict.noisiest();
    const std::vector<std::size_t> firsts = answers.firstCalls();
    for (std::size_t i = 0; worst != nullptr && i < answers.samples.size(); ++i) {
        for (std::size_t call = firsts[i]; call < firsts[i + 1]; ++call) {
            answers.samples[i].signal += static_cast<float>(worst->samples[call].signal);
            answers.samples[i].noise += static_cast<float>(worst->samples[call].noise);
        }
    }
    if (answers.task == Task::Embedding) addNeighbours(answers);
    return answers;
}

std::vector<Difference> Scorer::differences() const {
    if (!keepsPlaces()) return {};
    return transformed<Difference>(errors_.verdict().parts, &PartError::difference);
}

std::vector<Message> Scorer::warnings() const {
    std::vector<Message> warnings;
    if (samplesWithNan_ > 0) {
        warnings.push_back(
            warning("the outputs for {} of {} samples hold values that are not numbers",
                    samplesWithNan_, answers_.samples.size()));
    }
    if (const Verdict verdict = errors_.verdict();
        samplesWithNan_ == 0 && keepsPlaces() && verdict.status() == Verdict::Status::Ruined)
        warnings.push_back(warning("on these samples the outputs are far from float's")
                               .because(describeWorst(verdict)));
    if (prefersRenumbered()) {
        warnings.push_back(
            warning("the model's class numbers fit the boxes only if they count from {}, and were "
                    "read so; --first-label settles that",
                    details_.detector->otherClasses.front() < 0 ? 1 : 0));
    }
    if (strayPixel_) warnings.push_back(*strayPixel_);
    if (!answers_.labelled) return warnings;
    const std::vector<Answer>& rows = answers_.rows;
    const auto isBlank = [](const Answer& row) { return row.pixels.empty(); };
    if (answersWithMasks(answers_.task) && std::ranges::all_of(rows, isBlank)) {
        warnings.push_back(warning("no pixel is labelled with one of the model's classes"));
    }
    const auto showsNothing = [](const Answer& row) {
        return !isAmong(LabelledBox::Kind::Counted, row.objects, &LabelledBox::kind);
    };
    if (answers_.task == Task::Detection && std::ranges::all_of(rows, showsNothing))
        warnings.push_back(warning("there is no mAP, since no object is labelled"));
    const auto anomalies = std::ranges::count(rows, 1, &Answer::label);
    if (answers_.task == Task::Reconstruction &&
        (anomalies == 0 || anomalies == std::ssize(rows))) {
        warnings.push_back(warning("there is no AUC without both normal and anomalous samples"));
    }
    return warnings;
}

}  // namespace lowerdeck
