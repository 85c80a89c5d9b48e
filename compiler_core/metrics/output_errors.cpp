#include "compiler_core/metrics/output_errors.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/data/class_layout.h"
#include "compiler_core/metrics/difference.h"

namespace lowerdeck {
namespace {

using SampleError = OutputErrors::SampleError;

/// So 3% of the decisions count as 20 dB, and 20% as 12 dB.
double scoreOfChanges(double percent) {
    return snrDbOf(100, percent) + 5;
}

/// The SNRs of one part. An offset that all its values share carries no information, so it counts
/// only for a hundredth.
PartError snrsOf(std::span<const SampleError> samples) {
    constexpr double offsetShare = 0.01;
    constexpr double quietestShare = 1e-3;  // a sample may be this much weaker than the mean
    constexpr double worstAllowanceDb = 10;
    SampleError all;
    for (const SampleError& sample : samples) {
        all.difference += sample.difference;
        all.sum += sample.sum;
    }
    const double mean =
        all.sum / static_cast<double>(std::max<std::size_t>(all.difference.count, 1));
    const auto signalOf = [mean](const SampleError& of) {
        const auto count = static_cast<double>(of.difference.count);
        const double centred = of.difference.signal - 2 * mean * of.sum + count * mean * mean;
        return std::max({centred, offsetShare * of.difference.signal, 1e-24 * count});
    };
    const double usual = signalOf(all) / static_cast<double>(samples.size());
    PartError error{.difference = all.difference,
                    .snrDb = snrDbOf(signalOf(all), all.difference.noise),
                    .worstDb = highestSnrDb};
    std::vector<double> bySample;
    for (const SampleError& sample : samples) {
        const double signal = signalOf(sample);
        error.samples.push_back({sample.difference.signal, sample.difference.noise});
        bySample.push_back(
            snrDbOf(std::max(signal, quietestShare * usual), sample.difference.noise));
        error.worstDb =
            std::min(error.worstDb, snrDbOf(std::max(signal, usual), sample.difference.noise));
    }
    std::ranges::sort(bySample);
    error.typicalDb = bySample[bySample.size() / 2];
    error.scoreDb =
        all.difference.notFinite > 0
            ? -highestSnrDb
            : std::min({error.snrDb, error.typicalDb, error.worstDb + worstAllowanceDb});
    return error;
}

/// Each box has a signal of 1.
PartError errorOfBoxes(std::span<const BoxAgreement> samples) {
    PartError error{.name = "boxes"};
    std::vector<double> bySample;
    for (const BoxAgreement& sample : samples) {
        const SampleEnergy& energy = error.samples.emplace_back(
            SampleEnergy{static_cast<double>(sample.boxes), sample.error});
        error.difference += {.count = sample.boxes, .signal = energy.signal, .noise = energy.noise};
        if (sample.boxes > 0) bySample.push_back(snrDbOf(energy.signal, energy.noise));
    }
    std::ranges::sort(bySample);
    error.scoreDb = error.snrDb = error.difference.snrDb();
    error.typicalDb = bySample[bySample.size() / 2];
    error.worstDb = bySample.front();
    return error;
}

/// The mean Kullback-Leibler divergence of the rows' softmax, in nats.
double divergenceOf(const Tensor& actual, const Tensor& reference) {
    const std::size_t width = reference.shape().back();
    double sum = 0;
    for (std::size_t first = 0; first < reference.size(); first += width) {
        const auto got = actual.elements<float>().subspan(first, width);
        const auto wanted = reference.elements<float>().subspan(first, width);
        const auto ofWanted = static_cast<float>(logSumExp(wanted));
        sum += logSumExp(got) - ofWanted;
        for (std::size_t i = 0; i < width; ++i)
            sum += std::exp(wanted[i] - ofWanted) * (wanted[i] - got[i]);
    }
    return std::max(sum * static_cast<double>(width) / static_cast<double>(reference.size()), 0.0);
}

}  // namespace

OutputErrors::OutputErrors(std::span<const OutputParts> parts) {
    for (const OutputParts& each : parts) outputs_.push_back({each});
}

Result<void> OutputErrors::add(std::span<const Tensor> actual, std::span<const Tensor> reference) {
    constexpr std::size_t enoughSamples = 16;
    constexpr std::size_t enoughValues = 1 << 17;
    if (!std::ranges::equal(actual, reference, {}, &Tensor::size, &Tensor::size))
        return fail("the program's outputs differ from the reference's in number or shape");
    outputs_.resize(reference.size());
    ++samples_;
    if (watchesTokens_) divergence_ += divergenceOf(actual[0], reference[0]);
    if (detector_) addBoxes(actual, reference);
    for (std::size_t slot = 0; slot < reference.size(); ++slot) {
        Output& output = outputs_[slot];
        if (reference[slot].size() == 0) continue;
        if (keepsWhole_ || watchesTokens_) output.parts.emplace();
        output.waitingActual.push_back(actual[slot].reshaped(reference[slot].shape()));
        output.waitingReference.push_back(reference[slot]);
        if (output.parts || samples_ >= enoughSamples ||
            samples_ * reference[slot].size() >= enoughValues)
            output.addWaiting();
    }
    return {};
}

void OutputErrors::addBoxes(std::span<const Tensor> actual, std::span<const Tensor> reference) {
    BoxAgreement& agreement = boxes_.emplace_back();
    for (std::int64_t row = 0; row < detector_->rows; ++row) {
        const Result<Detections> wanted = candidatesOf(*detector_, reference, row, faintScore);
        const Result<Detections> got = candidatesOf(*detector_, actual, row, faintScore);
        const auto isBox = [](const Detection& it) {
            return it.score <= 1 && it.box.right >= it.box.left && it.box.bottom >= it.box.top;
        };
        if (!wanted || !std::ranges::all_of(*wanted, isBox)) continue;  // the shapes have misled
        findsBoxes_ |= !wanted->empty() && wanted->front().score >= confidentScore;
        agreement += BoxAgreement::of(got ? *got : Detections(), *wanted);
    }
}

void OutputErrors::Output::addWaiting() {
    if (waitingReference.empty()) return;
    if (!parts) parts = OutputParts::of(waitingReference);
    errors.resize(parts->count);
    isInteger = !isFloating(waitingReference.front().dtype());
    for (std::size_t sample = 0; sample < waitingReference.size(); ++sample) {
        const auto got = parts->split(waitingActual[sample]);
        const auto wanted = parts->split(waitingReference[sample]);
        for (std::size_t part = 0; part < parts->count; ++part) {
            SampleError& error = errors[part].emplace_back();
            error.difference.add(got[part], wanted[part]);
            for (std::size_t i = 0; i < got[part].size(); ++i) {
                if (std::isfinite(wanted[part][i])) error.sum += wanted[part][i];
                unequal += got[part][i] != wanted[part][i] ? 1 : 0;
            }
        }
        if (parts->count == 1) addDecisions(waitingActual[sample], waitingReference[sample]);
    }
    waitingActual.clear();
    waitingReference.clear();
}

void OutputErrors::Output::addDecisions(const Tensor& actual, const Tensor& reference) {
    const std::optional<ClassLayout> layout = classLayoutOf({reference.dtype(), reference.shape()});
    if (!layout || actual.dtype() != reference.dtype()) return;
    if (layout->pixels == 1 && isEmbeddingSize(layout->classes)) return;
    const auto [rows, classes, pixels] = *layout;
    const std::span<const float> wanted = reference.elements<float>();
    const std::span<const float> got = actual.elements<float>();
    for (std::int64_t answer = 0; answer < rows * pixels; ++answer, ++decisions) {
        const std::int64_t first = answer / pixels * classes * pixels + answer % pixels;
        std::int64_t theirs = first;
        std::int64_t ours = first;
        for (std::int64_t at = first; at < first + classes * pixels; at += pixels) {
            if (wanted[at] > wanted[theirs]) theirs = at;
            if (got[at] > got[ours]) ours = at;
        }
        if (ours != theirs) lostLeads.push_back(wanted[theirs] - wanted[ours]);
    }
}

PartError OutputErrors::Output::errorOf(std::size_t part) const {
    PartError error = snrsOf(errors[part]);
    const auto count = static_cast<double>(std::max<std::size_t>(error.difference.count, 1));
    if (isInteger) {
        // Pixels may all be slightly off, and class numbers a few far off.
        error.changedPercent = 100 * static_cast<double>(unequal) / count;
        error.scoreDb = std::max(error.scoreDb, scoreOfChanges(*error.changedPercent));
    } else if (decisions > 0) {
        // Close calls change under any rounding. A clear one led by half a standard deviation.
        double mean = 0;
        for (const SampleError& sample : errors[part]) mean += sample.sum / count;
        const double clear =
            std::sqrt(std::max(error.difference.signal / count - mean * mean, 0.0)) / 2;
        const auto changed =
            std::ranges::count_if(lostLeads, [&](float lead) { return lead > clear; });
        error.changedPercent = 100 * static_cast<double>(changed) / static_cast<double>(decisions);
        error.scoreDb = std::min(error.scoreDb, scoreOfChanges(*error.changedPercent));
    }
    error.scoreDb = std::min(error.scoreDb, highestSnrDb);
    return error;
}

Verdict OutputErrors::verdict() const {
    Verdict verdict{.samples = samples_};
    for (std::size_t slot = 0; slot < outputs_.size(); ++slot) {
        Output output = outputs_[slot];
        output.addWaiting();
        for (std::size_t part = 0; part < output.errors.size(); ++part) {
            PartError& error = verdict.parts.emplace_back(output.errorOf(part));
            error.output = slot;
            error.name = fmt::format("out{}{}", slot, output.parts.value().subscript(part));
        }
    }
    if (watchesTokens_ && !verdict.parts.empty() && verdict.parts[0].difference.notFinite == 0) {
        // Most logits are of tokens that never come. A divergence of 0.03 adds 3% to the
        // perplexity.
        const double percent = 100 * divergence_ / static_cast<double>(samples_);
        verdict.parts[0].scoreDb = std::min(scoreOfChanges(percent), highestSnrDb);
    }
    if (!findsBoxes_) return verdict;
    std::erase_if(verdict.parts, [&](const PartError& part) {
        return detector_->selects() && part.difference.notFinite == 0;
    });
    verdict.parts.emplace_back(errorOfBoxes(boxes_)).output = detector_->boxesOutput;
    return verdict;
}

}  // namespace lowerdeck
