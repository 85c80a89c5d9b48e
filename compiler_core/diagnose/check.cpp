#include "compiler_core/diagnose/check.h"

#include <algorithm>
#include <array>

#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// Of the exported nodes that a name matches, those that are in the program.
struct MatchedNodes {
    std::vector<std::pair<OriginPtr, ValueId>> delegated;  // with a part that is
    std::vector<std::pair<OriginPtr, ValueId>> elsewhere;  // with a part that is not
    std::size_t count = 0;
};

MatchedNodes matchNodes(const std::string& name, const Plan& plan, const Origins& origins,
                        const Target& target) {
    const auto isDelegated = [&](ValueId id) {
        const Placement& placement = plan.placements[id];
        return target.hasAccelerator() && placement.backend == target.accelerator();
    };
    MatchedNodes found;
    for (Outcome& outcome : outcomes(plan, origins)) {
        ValueIds& nodes = outcome.nodes;
        std::erase_if(nodes, [&](ValueId id) { return plan.placements[id].backend == nullptr; });
        if (nodes.empty() || !matches(name, *outcome.origin)) continue;
        ++found.count;
        if (const auto on = std::ranges::find_if(nodes, isDelegated); on != nodes.end())
            found.delegated.emplace_back(outcome.origin, *on);
        if (const auto off = std::ranges::find_if_not(nodes, isDelegated); off != nodes.end())
            found.elsewhere.emplace_back(outcome.origin, *off);
    }
    return found;
}

Check checkDelegated(const std::string& name, const MatchedNodes& found, const Plan& plan,
                     std::string_view backend) {
    Check check{.kind = Check::Kind::Delegated,
                .passed = found.count > 0 && found.elsewhere.empty(),
                .value = static_cast<double>(found.count - found.elsewhere.size()),
                .limit = static_cast<double>(found.count)};
    if (found.count == 0) {
        check.finding = fail("'{}' must run on {}, but was folded away", name, backend);
    } else if (check.passed) {
        check.finding = note("'{}' runs on {}: {} of {}", name, backend, found.count, found.count);
    } else {
        const auto& [origin, id] = found.elsewhere.front();
        check.finding = fail("'{}' must run on {}, and {} of {} do; {} does not", name, backend,
                             check.value, found.count, *origin);
        const std::vector<Refusal>& refusals = plan.placements[id].refusals;
        if (!refusals.empty())
            check.finding = std::move(check.finding).because(refusals.front().reason);
        check.finding.origin = origin->name;
    }
    return check;
}

Check checkNotDelegated(const std::string& name, const MatchedNodes& found,
                        std::string_view backend) {
    Check check{.kind = Check::Kind::NotDelegated,
                .passed = found.delegated.empty(),
                .value = static_cast<double>(found.delegated.size()),
                .finding = note("'{}' stays off {}", name, backend)};
    if (check.passed) return check;
    const Origin& first = *found.delegated.front().first;
    check.finding = fail("'{}' must stay off {}, but {} of {} run there, such as {}", name, backend,
                         found.delegated.size(), found.count, first)
                        .at(first.name);
    return check;
}

}  // namespace

std::size_t Comparison::misses() const {
    return std::ranges::count(checks, false, &Check::passed);
}

std::string_view toString(Check::Kind kind) {
    constexpr std::array<std::string_view, 8> names{"finite",    "all-close",       "steps",
                                                    "snr",       "changed-classes", "partitions",
                                                    "delegated", "not-delegated"};
    return names.at(static_cast<std::size_t>(kind));
}

Message describe(const Divergence& divergence) {
    const auto& [layer, miscomputed, gap] = divergence;
    const std::string snr = fmt::format("{:.1f}", gap.snrDb());
    const std::string maxError = fmt::format("{:.3g}", gap.difference.maxAbsoluteError);
    Error distance =
        gap.steps() ? fail("SNR {} dB, largest error {}, in steps {}", snr, maxError, *gap.steps())
                    : fail("SNR {} dB, largest error {}", snr, maxError);
    if (gap.difference.notFinite > 0)
        distance = fail("{} of its values are not finite", gap.difference.notFinite);
    Error error =
        miscomputed
            ? fail("'{}' ({}) does not compute what its simulation does from the same inputs",
                   layer.name, layer.op)
            : fail("'{}' ({}), though no layer is miscomputed", layer.name, layer.op);
    error = std::move(error).because(std::move(distance));
    if (!layer.origins.empty()) error.origin = layer.origins.front();
    return error;
}

Result<std::vector<Check>> checkExpectations(const Plan& plan, const Origins& origins,
                                             const Recipe& recipe,
                                             const Expectations& expectations) {
    Recipe names;
    for (const auto* list : {&expectations.delegated, &expectations.notDelegated}) {
        for (const std::string& name : *list) names.rules.push_back({name});
    }
    if (const Result<void> known = checkRules(names, origins); !known)
        return Error(known.error()).as(ErrorKind::WrongCall);

    std::vector<Check> checks;
    if (const std::optional<std::size_t> wanted = expectations.partitions) {
        const std::size_t count = plan.partitions.size();
        checks.push_back({Check::Kind::Partitions, count == *wanted, static_cast<double>(count),
                          static_cast<double>(*wanted),
                          fail("the number of partitions is {}, and must be {}", count, *wanted)});
    }
    const Target& target = *LD_TRY(findTarget(recipe.target));
    const std::string_view backend =
        target.hasAccelerator() ? target.accelerator()->title() : "a delegate";
    for (const std::string& name : expectations.delegated) {
        checks.push_back(
            checkDelegated(name, matchNodes(name, plan, origins, target), plan, backend));
    }
    for (const std::string& name : expectations.notDelegated)
        checks.push_back(checkNotDelegated(name, matchNodes(name, plan, origins, target), backend));
    return checks;
}

}  // namespace lowerdeck
