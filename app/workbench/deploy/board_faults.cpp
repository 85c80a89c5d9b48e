#include "app/workbench/deploy/board_faults.h"

#include <algorithm>

#include "compiler_core/diagnose/gap.h"
#include "compiler_core/metrics/verdict.h"

namespace lowerdeck {
namespace {

using Fault = std::optional<Message>;

bool areAllEqual(const SampleTensors& samples) {
    return std::ranges::count(samples, samples.front()) == std::ssize(samples);
}

/// Of one output, by sample.
Result<std::vector<Difference>> differences(const SampleTensors& actual,
                                            const SampleTensors& reference, std::size_t output) {
    std::vector<Difference> each(actual.size());
    for (std::size_t sample = 0; sample < actual.size(); ++sample)
        LD_TRY(each[sample].add(actual[sample].at(output), reference.at(sample).at(output)));
    return each;
}

Difference pooled(const std::vector<Difference>& each) {
    Difference all;
    for (const Difference& one : each) all += one;
    return all;
}

std::size_t unequalElements(const SampleTensors& one, const SampleTensors& other,
                            std::size_t output) {
    ClassChanges changes;
    for (std::size_t sample = 0; sample < one.size(); ++sample)
        changes.add(one[sample].at(output), other.at(sample).at(output));
    return changes.changed;
}

class Judge {
public:
    Judge(const SampleTensors& answers, const Expectation& expected)
        : answers_(answers), expected_(expected), simulated_(expected.simulated) {}

    Result<Fault> findFault() {
        const bool stuck = areAllEqual(answers_) && !areAllEqual(simulated_);
        for (std::size_t output = 0; output < answers_.front().size(); ++output) {
            const bool isFloat = isFloating(answers_.front()[output].dtype());
            Fault fault = LD_TRY(isFloat ? judgeValues(output) : judgeIntegers(output));
            if (stuck && (fault || (isFloat && LD_TRY(shouldVary(output)))))
                return Fault(fail("its outputs do not change with the input"));
            if (fault) return fault;
        }
        return Fault();
    }

private:
    /// What is at least this near to the simulation is never a fault. Without the float model
    /// nothing says how sensitive the program is, so only nonsense is one.
    [[nodiscard]] double nearDb() const {
        if (!expected_.inFloat) return 3;
        return expected_.isQuantized ? rightDb : rightInHalfDb;
    }

    Result<const SampleTensors*> inFloat() {
        if (!inFloat_) inFloat_ = expected_.inFloat ? LD_TRY(expected_.inFloat()) : simulated_;
        return &*inFloat_;
    }

    /// How many samples have more noise than `db` allows, than two steps of rounding make, and than
    /// `factor` times the build's own against float. Two right ways of rounding drift about as far
    /// from each other as each does from float.
    Result<std::size_t> countBeyond(const std::vector<Difference>& each, std::size_t output,
                                    double db, double factor) {
        constexpr double nearZero = 1e-5;
        const double slack = std::max(2 * expected_.steps.at(output), nearZero);
        const Difference largest = std::ranges::max(each, {}, &Difference::signal);
        double limit = std::max(largest.signal * noiseAt(db),
                                slack * slack * static_cast<double>(largest.count));
        const auto isBeyond = [&](const Difference& one) {
            return one.noise > limit || one.notFinite > 0;
        };
        if (std::ranges::none_of(each, isBeyond)) return 0;
        const Difference own = pooled(LD_TRY(differences(simulated_, *LD_TRY(inFloat()), output)));
        limit = std::max(limit, factor * own.noise / static_cast<double>(each.size()));
        return std::ranges::count_if(each, isBeyond);
    }

    /// One sample may lie on a tie that rounding decides, so half of them must be off.
    Result<Fault> judgeValues(std::size_t output) {
        if (!expected_.inFloat && answers_.size() < checkedSamples) return Fault();
        const std::vector<Difference> each = LD_TRY(differences(answers_, simulated_, output));
        const Difference all = pooled(each);
        constexpr std::size_t enoughValues = 16;  // fewer say little of how large the noise is
        const double factor = all.count >= enoughValues ? 10 : 100;
        if (2 * LD_TRY(countBeyond(each, output, nearDb(), factor)) < each.size()) return Fault();
        if (all.notFinite > 0)
            return Fault(fail("{} values of out{} are not finite", all.notFinite, output));
        return Fault(fail("out{} is at {} dB against the simulation", output,
                          fmt::format("{:.1f}", all.snrDb())));
    }

    /// Indices and classes are not near or far, so most of those that rounding leaves alone must
    /// differ.
    Result<Fault> judgeIntegers(std::size_t output) {
        const std::size_t count = answers_.size() * answers_.front()[output].size();
        const std::size_t unequal = unequalElements(answers_, simulated_, output);
        if (!expected_.inFloat || count < checkedSamples || 2 * unequal <= count) return Fault();
        if (2 * unequal <= count + 2 * unequalElements(simulated_, *LD_TRY(inFloat()), output))
            return Fault();
        return Fault(
            fail("{} of {} values of out{} are not the simulation's", unequal, count, output));
    }

    /// Whether the simulation's outputs change by more than rounding could hide.
    Result<bool> shouldVary(std::size_t output) {
        const SampleTensors first(simulated_.size(), simulated_.front());
        const auto changes = LD_TRY(differences(simulated_, first, output));
        return LD_TRY(countBeyond(changes, output, nearDb() + 20, 10)) > 0;
    }

    const SampleTensors& answers_;
    const Expectation& expected_;
    const SampleTensors& simulated_;
    std::optional<SampleTensors> inFloat_;
};

}  // namespace

Result<Fault> findFault(const SampleTensors& answers, const Expectation& expected) {
    return Judge(answers, expected).findFault();
}

}  // namespace lowerdeck
