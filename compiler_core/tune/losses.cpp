#include "compiler_core/tune/losses.h"

#include <cmath>

namespace lowerdeck {
namespace {

/// The scores of one row or pixel.
struct Scores {
    std::span<const float> all;
    const ClassLayout& layout;
    std::int64_t answer;

    [[nodiscard]] std::size_t indexOf(std::int64_t label) const {
        return (answer / layout.pixels * layout.classes + label) * layout.pixels +
               answer % layout.pixels;
    }
    float operator[](std::int64_t label) const { return all[indexOf(label)]; }

    [[nodiscard]] std::int64_t best() const {
        std::int64_t found = 0;
        for (std::int64_t label = 1; label < layout.classes; ++label) {
            if ((*this)[label] > (*this)[found]) found = label;
        }
        return found;
    }
};

}  // namespace

LossValue crossEntropy(std::span<const Tensor> outputs, const Tensor& label,
                       const ClassLayout& layout) {
    LossValue result{.gradients = Tensors(outputs.size())};
    const std::span<const std::int64_t> labels = label.elements<std::int64_t>();
    std::vector<float> gradients(outputs[0].size());
    for (std::int64_t answer = 0; answer < std::ssize(labels); ++answer) {
        const std::int64_t wanted = labels[answer];
        if (layout.pixels > 1 && wanted == unlabelledPixel) continue;
        const Scores scores{outputs[0].elements<float>(), layout, answer};
        const std::int64_t best = scores.best();
        double sum = 0;
        for (std::int64_t i = 0; i < layout.classes; ++i) sum += std::exp(scores[i] - scores[best]);
        for (std::int64_t i = 0; i < layout.classes; ++i) {
            const double probability = std::exp(scores[i] - scores[best]) / sum;
            gradients[scores.indexOf(i)] = static_cast<float>(probability - (i == wanted ? 1 : 0));
        }
        result.loss += std::log(sum) - (scores[wanted] - scores[best]);
        result.right += best == wanted ? 1 : 0;
        ++result.answers;
    }
    if (result.answers == 0) return result;
    result.loss /= static_cast<double>(result.answers);
    for (float& gradient : gradients) gradient /= static_cast<float>(result.answers);
    result.gradients[0] = Tensor::of(outputs[0].shape(), std::move(gradients));
    return result;
}

LossValue distillation(std::span<const Tensor> outputs, std::span<const Tensor> teacher,
                       std::span<const double> energies, const std::optional<ClassLayout>& layout) {
    LossValue result{.gradients = Tensors(outputs.size())};
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
        if (energies[slot] == 0) continue;
        const std::span<const float> got = outputs[slot].elements<float>();
        const std::span<const float> wanted = teacher[slot].elements<float>();
        std::vector<float> gradients(got.size());
        for (std::size_t i = 0; i < got.size(); ++i) {
            const double error = std::isfinite(wanted[i]) ? got[i] - wanted[i] : 0;
            result.loss += error * error / energies[slot];
            gradients[i] = static_cast<float>(2 * error / energies[slot]);
        }
        result.gradients[slot] = Tensor::of(outputs[slot].shape(), std::move(gradients));
    }
    if (!layout) return result;
    result.answers = layout->rows * layout->pixels;
    for (std::int64_t answer = 0; answer < layout->rows * layout->pixels; ++answer) {
        const Scores own{outputs[0].elements<float>(), *layout, answer};
        const Scores teacherOutputs{teacher[0].elements<float>(), *layout, answer};
        result.right += own.best() == teacherOutputs.best() ? 1 : 0;
    }
    return result;
}

}  // namespace lowerdeck
