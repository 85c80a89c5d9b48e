// The tasks whose answers are boxes, pictures, sounds, tokens or numbers.

#include <cmath>
#include "compiler_core/metrics/average_precision.h"
#include "compiler_core/metrics/difference.h"
#include "compiler_core/metrics/scorer.h"

namespace lowerdeck {
namespace {

std::span<const float> rowOf(const Tensor& floats, std::size_t row, std::size_t rows) {
    return floats.elements<float>().subspan(row * (floats.size() / rows), floats.size() / rows);
}

void appendRows(std::vector<Embedding>& embeddings, const Tensor& output) {
    const Tensor floats = output.cast(DType::Float32);
    const std::size_t rows = rowsOf(output.shape(), Task::Embedding);
    for (std::size_t row = 0; row < rows; ++row)
        appendRange(embeddings.emplace_back(), rowOf(floats, row, rows));
}

Answer matched(Answer row) {
    matchDetections(row.detections, row.objects);
    for (Detection& detection : row.detections) {
        if (detection.score < faintScore) detection.box = {};
    }
    row.detections.shrink_to_fit();
    return row;
}

/// Back to 0 to 255, since SSIM depends on where black lies.
Tensor asPixels(const Tensor& picture, const Shape& shape, const Preprocessing& steps) {
    Tensor floats = picture.cast(DType::Float32);
    if (!steps.fit) return floats;
    const std::size_t run = shape.back() <= 3 ? 1 : shape.back() * shape[shape.size() - 2];
    const auto of = [](const std::vector<double>& values, std::size_t channel, double absent) {
        return values.empty() ? absent : values[channel % values.size()];
    };
    std::vector<float> pixels(floats.size());
    const std::span<const float> values = floats.elements<float>();
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] = static_cast<float>(
            (values[i] * of(steps.std, i / run, 1) + of(steps.mean, i / run, 0)) /
            steps.scale.value_or(1));
    return Tensor::of(shape, std::move(pixels));
}

/// Adds the outputs to `sums`, and sets that member of the latest rows.
void measure(Answers& answers, std::vector<RowMeasure>& sums, std::array<float, 2> Answer::*member,
             const Tensor& output, const Tensor& reference, const Preprocessing& pixels) {
    const Tensor actual = asPixels(output, output.shape(), pixels);
    const Tensor wanted = asPixels(reference, output.shape(), pixels);
    if (answers.task == Task::Picture && answers.pictureRange == 0)
        answers.pictureRange = static_cast<float>(pictureRangeOf(wanted.elements<float>()));
    const std::size_t rows = rowsOf(output.shape(), answers.task);
    sums.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        sums[row].add(answers.task, rowOf(actual, row, rows), rowOf(wanted, row, rows),
                      output.shape(), answers.pictureRange);
        answers.rows[answers.rows.size() - rows + row].*member =
            sums[row].measures(answers.task, answers.pictureRange);
    }
}

}  // namespace

Result<void> Scorer::addBoxes(const Sample& sample, std::span<const Tensor> outputs) {
    const Detector& detector = details_.detector.value();
    const ImageSize size = detector.input;
    const Scene whole{size,
                      {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)}};
    for (std::int64_t index = 0; index < detector.rows; ++index) {
        const Scene& scene = index < std::ssize(sample.scenes) ? sample.scenes[index] : whole;
        Answer row{.input = scene.input, .objects = scene.objects};
        row.detections = LD_TRY(detectionsOf(detector, outputs, index, scene));
        if (const std::vector<std::int64_t>& classes = detector.otherClasses; !classes.empty()) {
            Answer other = row;
            for (Detection& each : other.detections)
                each.label = each.label < std::ssize(classes)
                                 ? static_cast<std::int32_t>(classes[each.label])
                                 : noClass;
            renumbered_.push_back(matched(std::move(other)));
        }
        answers_.rows.push_back(matched(std::move(row)));
    }
    return {};
}

bool Scorer::prefersRenumbered() const {
    const auto hitsIn = [](std::span<const Answer> rows) {
        double hits = 0;
        for (const Answer& row : rows) {
            for (const Detection& each : row.detections)
                hits += (each.hits & 1U) != 0 ? each.score : 0;
        }
        return hits;
    };
    return !renumbered_.empty() && hitsIn(renumbered_) > 4 * hitsIn(answers_.rows);
}

Result<void> Scorer::addMeasured(const Sample& sample, const Tensor& output) {
    answers_.rows.resize(answers_.rows.size() + rowsOf(output.shape(), answers_.task));
    if (!answers_.labelled) return {};
    const std::optional<Tensor>& target = sample.target ? sample.target : sample.label;
    if (!target || target->size() != output.size())
        return fail("{} has no target for the first output, {}", sample.name, output.shape());
    measure(answers_, againstTarget_, &Answer::againstTarget, output, *target, details_.pixels);
    return {};
}

Result<void> Scorer::addNextTokens(const Sample& sample, const Tensor& output) {
    const Tensor logits = output.cast(DType::Float32);
    const std::span<const float> tokens = sample.target.value().elements<float>();
    double surprise = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::span<const float> row = rowOf(logits, at, tokens.size());
        latest_.push_back(topClass(row));
        if (at + 1 == tokens.size()) break;
        const auto next = static_cast<std::size_t>(tokens[at + 1]);
        if (next >= row.size())
            return fail("{} has the token {}, which the model lacks", sample.name, next);
        surprise += logSumExp(row) - row[next];
    }
    answers_.rows.emplace_back().againstTarget[0] =
        static_cast<float>(surprise / static_cast<double>(tokens.size() - 1));
    return {};
}

Result<void> Scorer::addEmbeddings(const Sample& sample, const Tensor& output) {
    embeddings_.resize(answers_.rows.size());
    appendRows(embeddings_, output);
    if (answers_.labelled) LD_TRY(requireClassLabels(sample, maxClasses));
    for (std::size_t index = 0; answers_.rows.size() < embeddings_.size(); ++index) {
        Answer& row = answers_.rows.emplace_back();
        if (!answers_.labelled) continue;
        row.label = static_cast<std::int32_t>(sample.label->elements<std::int64_t>()[index]);
        answers_.classes = std::max(answers_.classes, row.label + 1);
    }
    return {};
}

void Scorer::measureAgainstFloat(const Tensor& output, const Tensor& expected) {
    if (isMeasured(answers_.task) && answers_.task != Task::NextTokens)
        measure(answers_, againstFloat_, &Answer::againstFloat, output, expected, details_.pixels);
    if (answers_.task != Task::Embedding) return;
    floatEmbeddings_.resize(embeddings_.size() - rowsOf(output.shape(), Task::Embedding));
    appendRows(floatEmbeddings_, expected.reshaped(output.shape()));
}

void Scorer::addNeighbours(Answers& answers) const {
    if (!answers.labelled && !answers.besideFloat) return;
    const auto nearest = nearestNeighbours(embeddings_);
    const auto inFloat = nearestNeighbours(floatEmbeddings_);
    for (std::size_t index = 0; index < nearest.size() && nearest.size() > 1; ++index) {
        Answer& row = answers.rows[index];
        row.answer = answers.rows[nearest[index].front()].label;
        row.rank = row.answer == row.label ? 0 : 1;
        if (inFloat.empty()) continue;
        const auto kept = std::ranges::count_if(
            nearest[index], [&](std::size_t other) { return isAmong(other, inFloat[index]); });
        row.againstFloat[0] =
            100 * static_cast<float>(kept) / static_cast<float>(nearest[index].size());
    }
}

}  // namespace lowerdeck
