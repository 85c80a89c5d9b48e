#include "compiler_core/memory/stripe_choice.h"

#include <numeric>

namespace lowerdeck {
namespace {

/// The most that a schedule's buffers and its kernels' scratch take at once.
std::size_t bufferPeak(const Striper& striper, const StripeSchedule& schedule) {
    std::vector<std::optional<std::pair<std::size_t, std::size_t>>> lives(schedule.buffers.size());
    for (std::size_t time = 0; time < schedule.steps.size(); ++time) {
        const StripeStep& step = schedule.steps[time];
        for (const auto& buffer :
             {step.reads[0].buffer, step.reads[1].buffer, step.writes.buffer}) {
            if (buffer)
                lives[*buffer] = {lives[*buffer].value_or(std::pair(time, time)).first, time};
        }
    }
    std::vector<std::size_t> changes(schedule.steps.size() + 1);  // which may wrap
    for (std::size_t buffer = 0; buffer < lives.size(); ++buffer) {
        const auto [first, last] = lives[buffer].value();
        changes[first] += schedule.buffers[buffer];
        changes[last + 1] -= schedule.buffers[buffer];
    }
    std::size_t alive = 0;
    std::size_t peak = 0;
    for (std::size_t time = 0; time < schedule.steps.size(); ++time) {
        const StripeStep& step = schedule.steps[time];
        alive += changes[time];
        peak = std::max(
            peak,
            alive + (step.isCopy ? 0 : striper.kernel(step.instruction).value().scratchBytes));
    }
    return peak;
}

/// What `shareMemory` will save at this instruction.
std::size_t overwrittenBytes(const Striper& striper, std::size_t index) {
    const std::optional<RowKernel>& kernel = striper.kernel(index);
    const auto dies = [&](std::size_t tensor) { return striper.uses()[tensor].last == index; };
    return kernel && kernel->access.elementwise && std::ranges::any_of(kernel->reads, dies)
               ? striper.method().bytesOf({kernel->writes})
               : 0;
}

}  // namespace

StripeChoice::StripeChoice(const Striper& striper) {
    constexpr std::size_t maxRun = 48;
    const LiveBytes live = liveBytes(striper.method(), striper.uses());
    const std::size_t count = live.during.size();
    std::size_t floor = 0;  // that no stripes can lower
    for (std::size_t index = 0; index < count; ++index) {
        alone_.push_back(live.during[index] - overwrittenBytes(striper, index));
        if (!striper.kernel(index)) floor = std::max(floor, alone_.back());
    }
    // A run's inputs and outputs are whole, so it begins and ends where little is alive.
    const auto isCut = [&](std::size_t at) {
        return at == 0 || at == count || !striper.kernel(at - 1) || !striper.kernel(at) ||
               live.before[at] <= std::min(live.before[at - 1], live.before[at + 1]);
    };
    for (std::size_t end = 2; end <= count; ++end) {
        if (!isCut(end)) continue;
        std::size_t plainPeak = 0;
        std::size_t outputs = 0;
        for (std::size_t length = 1; length <= std::min<std::size_t>(end, maxRun); ++length) {
            const std::size_t begin = end - length;
            const std::optional<RowKernel>& kernel = striper.kernel(begin);
            if (!kernel) break;
            plainPeak = std::max(plainPeak, alone_[begin]);
            if (!striper.isStreamed(kernel->writes, {begin, end}))
                outputs += striper.method().bytesOf({kernel->writes});
            const std::size_t whole = live.before[begin] + outputs;
            if (isCut(begin) && plainPeak > std::max(floor, whole))
                addCandidates(striper, {begin, end}, whole, plainPeak);
        }
    }
}

void StripeChoice::addCandidates(const Striper& striper, StripedRun run, std::size_t wholeBytes,
                                 std::size_t plainPeak) {
    constexpr std::size_t perCall = 4096;
    constexpr std::size_t tensorsOfCall = 256;  // about what the runtime holds for it
    std::size_t lowest = plainPeak;
    for (const std::int64_t stripes : {2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 28, 40, 56}) {
        if (stripes > striper.kernel(run.begin).value().inputRows) break;
        run.stripes = stripes;
        const StripeSchedule schedule = striper.schedule(run);
        const std::size_t added = schedule.steps.size() - (run.end - run.begin);
        if (wholeBytes + tensorsOfCall * added >= lowest) break;
        Candidate candidate{run, wholeBytes + bufferPeak(striper, schedule), perCall * added};
        if (candidate.peak + tensorsOfCall * added >= lowest) continue;
        lowest = candidate.peak + tensorsOfCall * added;
        for (const StripeStep& step : schedule.steps)
            candidate.cost += step.isCopy ? step.writes.bytes() : 0;
        candidates_.push_back(candidate);
    }
}

std::optional<std::vector<StripedRun>> StripeChoice::within(std::size_t peak) const {
    struct Way {
        std::size_t cost = 0;
        const Candidate* last = nullptr;  // null where the last instruction runs whole
    };
    std::vector<std::optional<Way>> ways{Way()};  // to the start of each instruction
    auto next = candidates_.begin();
    for (std::size_t end = 1; end <= alone_.size(); ++end) {
        std::optional<Way> best;
        if (const std::optional<Way>& before = ways.back(); before && alone_[end - 1] <= peak)
            best = {before->cost};
        for (; next != candidates_.end() && next->run.end == end; ++next) {
            const std::optional<Way>& before = ways[next->run.begin];
            if (before && next->peak <= peak && (!best || before->cost + next->cost < best->cost))
                best = {before->cost + next->cost, &*next};
        }
        ways.push_back(best);
    }
    if (!ways.back()) return {};
    std::vector<StripedRun> runs;
    for (std::size_t at = alone_.size(); at > 0;) {
        const Candidate* last = ways[at].value().last;
        if (last != nullptr) runs.insert(runs.begin(), last->run);
        at = last != nullptr ? last->run.begin : at - 1;
    }
    return runs;
}

std::size_t StripeChoice::lowestPeak() const {
    std::size_t tooLow = 0;
    std::size_t enough = alone_.empty() ? 0 : std::ranges::max(alone_);
    while (tooLow + 1 < enough) {
        const std::size_t middle = std::midpoint(tooLow, enough);
        (within(middle) ? enough : tooLow) = middle;
    }
    return enough;
}

}  // namespace lowerdeck
