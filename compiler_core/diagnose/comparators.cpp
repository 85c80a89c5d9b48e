#include "compiler_core/diagnose/comparators.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

struct Mismatches {
    std::size_t notFinite = 0;  // a NaN on either side, or an infinity that the other side lacks
    std::size_t notClose = 0;
    double largestExcess = 0;  // over what closeness allows
};

/// In double, so that large integers stay apart.
Mismatches countMismatches(const Tensor& actual, const Tensor& reference, Closeness closeness) {
    const Tensor first = actual.cast(DType::Float64);
    const Tensor second = reference.cast(DType::Float64);
    const std::span<const double> got = first.elements<double>();
    const std::span<const double> wanted = second.elements<double>();
    Mismatches mismatches;
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (got[i] == wanted[i]) continue;
        if (!std::isfinite(got[i]) || !std::isfinite(wanted[i])) {
            ++mismatches.notFinite;
            ++mismatches.notClose;
            continue;
        }
        const double excess = std::abs(got[i] - wanted[i]) - closeness.absolute -
                              closeness.relative * std::abs(wanted[i]);
        mismatches.notClose += excess > 0 ? 1 : 0;
        mismatches.largestExcess = std::max(mismatches.largestExcess, excess);
    }
    return mismatches;
}

std::string figureText(double number) {
    return fmt::format("{:.4g}", number);
}

}  // namespace

bool misses(Check::Kind kind, const Limits& limits, const Tensor& actual, const Tensor& reference,
            const Gap& gap) {
    switch (kind) {
        case Check::Kind::Finite: return countMismatches(actual, reference, {}).notFinite > 0;
        case Check::Kind::AllClose:
            return countMismatches(actual, reference, limits.allClose.value()).notClose > 0;
        case Check::Kind::Steps: return gap.steps().value_or(0) > limits.maxSteps.value();
        default: return gap.snrDb() < limits.minSnrDb.value();
    }
}

void Comparators::Worst::offer(double newScore, const Check::Place& at) {
    if (place && newScore <= score) return;
    score = newScore;
    place = at;
}

Comparators::Comparators(Limits limits, std::vector<std::optional<double>> steps)
    : limits_(limits), steps_(std::move(steps)) {}

Result<Comparators> Comparators::create(Limits limits, std::vector<std::optional<double>> steps,
                                        std::optional<Detector> detector) {
    if (steps.empty()) return fail("the model has no output to compare");
    const auto inFloat = std::ranges::find(steps, std::optional<double>());
    if (limits.maxSteps && inFloat != steps.end()) {
        return wrongCall("out{} is computed in float, so it has no integer steps to count",
                         inFloat - steps.begin());
    }
    Comparators comparators(limits, std::move(steps));
    comparators.detects_ = detector.has_value();
    comparators.errors_.watchBoxes(std::move(detector));
    return comparators;
}

Result<void> Comparators::add(const std::string& sampleName, std::span<const Tensor> actual,
                              std::span<const Tensor> reference) {
    if (!std::ranges::equal(actual, reference, {}, &Tensor::shape, &Tensor::shape))
        return fail("the program's outputs differ from the reference's in number or shape");
    for (std::size_t output = 0; output < actual.size(); ++output) {
        const Check::Place here{sampleNames_.size(), sampleName, output};
        Gap gap{.step = steps_[output]};
        LD_TRY(gap.add(actual[output], reference[output]));
        maxSteps_.offer(gap.steps().value_or(0), here);
        largestError_ = std::max(largestError_, gap.difference.maxAbsoluteError);

        const Mismatches mismatches = countMismatches(actual[output], reference[output],
                                                      limits_.allClose.value_or(Closeness{}));
        elements_ += actual[output].size();
        notFinite_ += mismatches.notFinite;
        notClose_ += mismatches.notClose;
        leastFinite_.offer(static_cast<double>(mismatches.notFinite), here);
        leastClose_.offer(mismatches.notFinite > 0 ? INFINITY : mismatches.largestExcess, here);
    }
    if (limits_.maxChangedPercent && !detects_) {
        const std::size_t before = classes_.changed;
        classes_.add(actual[0], reference[0]);
        if (classes_.total == 0) {
            return wrongCall("out0, of shape {}, holds no classes that could change",
                             actual[0].shape());
        }
        mostChanged_.offer(static_cast<double>(classes_.changed - before),
                           {sampleNames_.size(), sampleName});
    }
    sampleNames_.push_back(sampleName);
    return errors_.add(actual, reference);
}

Check Comparators::snrCheck() const {
    const auto noisiestSample = [](const PartError& part) {
        return std::ranges::max_element(part.samples, {}, &SampleEnergy::noise);
    };
    const auto check = [&](const PartError& part, double snrDb, double limit, Message finding) {
        const std::size_t sample = noisiestSample(part) - part.samples.begin();
        return Check{Check::Kind::Snr,
                     snrDb >= limit,
                     snrDb,
                     limit,
                     std::move(finding),
                     Check::Place{sample, sampleNames_[sample], part.output}};
    };
    const Verdict verdict = errors_.verdict();
    const PartError worst =
        verdict.parts.empty() ? PartError{.name = "out0", .samples = {{}}} : *verdict.noisiest();
    const double worstDb = worst.difference.snrDb();
    const double limit = limits_.minSnrDb.value();
    const std::optional<double> sampleLimit = limits_.minSampleSnrDb;
    for (const PartError& part : verdict.parts) {
        if (part.name == "boxes") continue;  // few of them make a sample
        const double snrDb =
            snrDbOf(part.difference.signal,
                    noisiestSample(part)->noise * static_cast<double>(verdict.samples));
        if (worstDb < limit || !sampleLimit || snrDb >= *sampleLimit) continue;
        return check(part, snrDb, *sampleLimit,
                     fail("the SNR of {} falls to {} dB on one sample, and must be at least {}",
                          part.name, figureText(snrDb), *sampleLimit));
    }
    return check(worst, worstDb, limit,
                 fail("the SNR of {} is {} dB, and must be at least {}", worst.name,
                      figureText(worstDb), limit));
}

Check Comparators::boxCheck() const {
    BoxAgreement all;
    Worst worst;
    for (std::size_t sample = 0; const BoxAgreement& each : errors_.boxes()) {
        all += each;
        worst.offer(static_cast<double>(each.boxes - each.matched), {sample, sampleNames_[sample]});
        ++sample;
    }
    const double percent = 100 - all.percent();
    const double max = limits_.maxChangedPercent.value();
    return {Check::Kind::ChangedClasses,
            percent <= max,
            percent,
            max,
            fail("{} of {} boxes came or went, which is {}%, and {}% may", all.boxes - all.matched,
                 all.boxes, figureText(percent), max),
            worst.place};
}

std::vector<Check> Comparators::checks() const {
    using Kind = Check::Kind;
    std::vector<Check> checks;
    if (notFinite_ > 0) {
        checks.push_back({Kind::Finite, false, static_cast<double>(notFinite_), 0,
                          fail("{} of {} values are not numbers, or are infinite on one side only",
                               notFinite_, elements_),
                          leastFinite_.place});
    }
    if (const std::optional<Closeness> close = limits_.allClose) {
        checks.push_back(
            {Kind::AllClose, notClose_ == 0, static_cast<double>(notClose_), 0,
             fail("{} of {} values are beyond atol {} and rtol {}; the largest error is {}",
                  notClose_, elements_, close->absolute, close->relative,
                  figureText(largestError_)),
             leastClose_.place});
    }
    if (const std::optional<double> max = limits_.maxSteps) {
        checks.push_back(
            {Kind::Steps, maxSteps_.score <= *max, maxSteps_.score, *max,
             fail("the largest error in integer steps is {}, and may be {}", maxSteps_.score, *max),
             maxSteps_.place});
    }
    if (limits_.minSnrDb) checks.push_back(snrCheck());
    if (limits_.maxChangedPercent && detects_) {
        checks.push_back(boxCheck());
    } else if (const std::optional<double> max = limits_.maxChangedPercent) {
        const double percent = classes_.percent().value_or(0);
        checks.push_back({Kind::ChangedClasses, percent <= *max, percent, *max,
                          fail("{} of {} classes changed, which is {}%, and {}% may",
                               classes_.changed, classes_.total, figureText(percent), *max),
                          mostChanged_.place});
    }
    for (Check& check : checks) {
        if (check.passed) check.place.reset();
    }
    return checks;
}

}  // namespace lowerdeck
