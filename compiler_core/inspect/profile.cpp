#include "compiler_core/inspect/profile.h"

#include <algorithm>
#include <map>

#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

bool canBe(const TimedStep& step, const DelegateOperator& op) {
    // A name that ends in a number must match all of that number.
    const auto isDigit = [&](std::size_t at) {
        return step.name[at] >= '0' && step.name[at] <= '9';
    };
    return std::ranges::any_of(op.traceNames, [&](std::string_view name) {
        return step.name.starts_with(name) &&
               (name.empty() || !isDigit(name.size() - 1) || !isDigit(name.size()));
    });
}

std::optional<std::size_t> operatorNamedBy(const TimedStep& step, const DelegateCall& call,
                                           const Graph& graph) {
    for (const Family& family : families()) {
        if (!family.trace) continue;
        if (const auto op = family.trace->operatorOf(step, call, graph)) return op;
    }
    return {};
}

/// Collects rows, and keeps count of the time that they leave unexplained.
class Rows {
public:
    Rows(const TraceSummary& trace, double clockHz)
        : millisecondsPerTick_(millisecondsPerSecond / clockHz), left_(trace.ticks) {}

    void add(OperatorTime row, double ticks, double cycles = 0) {
        left_ -= ticks;
        std::size_t position = rows_.size();
        if (row.node) position = positions_.try_emplace(*row.node, position).first->second;
        if (position == rows_.size()) rows_.push_back(std::move(row));
        rows_[position].milliseconds += ticks * millisecondsPerTick_;
        rows_[position].cycles += cycles;
    }

    /// The part of a delegate's call that lies outside its operators.
    void addOverhead(const TimedInstruction& call, const std::string& title,
                     const std::string& backend) {
        const double ticks = call.ticks - call.stepTicks();
        if (ticks > 0) add({title + " overhead", "overhead", backend}, ticks);
    }

    std::vector<OperatorTime> finish() && {
        if (left_ > 0) add({"runtime overhead", "overhead", "cpu"}, left_);
        return std::move(rows_);
    }

private:
    static constexpr double millisecondsPerSecond = 1000;

    double millisecondsPerTick_;
    double left_;
    std::vector<OperatorTime> rows_;
    std::map<ValueId, std::size_t> positions_;
};

OperatorTime rowFor(const Plan& plan, ValueId id) {
    const Node& node = plan.graph[id];
    const Backend* backend = plan.placements[id].backend;
    OperatorTime row{
        .name = displayName(plan.graph, node),
        .op = node.origins.empty() ? std::string(nameOf(node.op)) : node.origins.front()->kind,
        .backend = std::string(backend != nullptr ? backend->name() : "cpu"),
        .node = id};
    for (const OriginPtr& origin : node.origins) row.origins.push_back(origin->name);
    return row;
}

void addDelegate(Rows& rows, const TimedInstruction& timed, const DelegateCall& call,
                 const Plan& plan) {
    const Partition& partition = plan.partitions[call.partition];
    const std::string backend(partition.backend->name());
    const std::string title = fmt::format("{} #{}", partition.backend->title(), call.partition + 1);
    const auto isOperator = [&](ValueId id) { return !plan.graph[id].is<ExtraResult>(); };
    if (timed.steps.empty()) {
        const bool single = std::ranges::count_if(partition.nodes, isOperator) == 1;
        rows.add(
            single ? rowFor(plan, partition.nodes[0]) : OperatorTime{title, "delegate", backend},
            timed.ticks);
        return;
    }
    const auto pairing = alignSteps(timed.steps, call.operators);
    for (std::size_t i = 0; i < timed.steps.size(); ++i) {
        const std::optional<std::size_t> op =
            pairing[i] ? pairing[i] : operatorNamedBy(timed.steps[i], call, plan.graph);
        rows.add(op ? rowFor(plan, call.operators[*op].node)
                    : OperatorTime{timed.steps[i].name, "unattributed", backend},
                 timed.steps[i].ticks, timed.steps[i].cycles);
    }
    rows.addOverhead(timed, title, backend);
}

}  // namespace

std::vector<std::optional<std::size_t>> alignSteps(std::span<const TimedStep> steps,
                                                   std::span<const DelegateOperator> operators) {
    // The longest common subsequence, from the back. One bit a pair remembers the way.
    const std::size_t width = operators.size();
    std::vector<bool> skipOperator(steps.size() * width);
    std::vector<std::uint32_t> below(width + 1);
    std::vector<std::uint32_t> row(width + 1);
    for (std::size_t i = steps.size(); i-- > 0; below.swap(row)) {
        for (std::size_t j = width; j-- > 0;) {
            skipOperator[i * width + j] = row[j + 1] >= below[j];
            row[j] =
                canBe(steps[i], operators[j]) ? below[j + 1] + 1 : std::max(row[j + 1], below[j]);
        }
    }
    std::vector<std::optional<std::size_t>> pairing(steps.size());
    for (std::size_t i = 0, j = 0; i < steps.size() && j < width;) {
        if (canBe(steps[i], operators[j])) {
            pairing[i++] = j++;
        } else {
            ++(skipOperator[i * width + j] ? j : i);
        }
    }
    return pairing;
}

bool isTraceOf(const TraceSummary& trace, const Method& method) {
    return std::ranges::all_of(trace.instructions, [&](const TimedInstruction& timed) {
        return timed.index < method.instructions.size() &&
               std::holds_alternative<DelegateCall>(method.instructions[timed.index].call) ==
                   (timed.name == "delegate");
    });
}

std::vector<OperatorTime> profileOf(const TraceSummary& trace, const Plan& plan, double clockHz) {
    Rows rows(trace, clockHz);
    for (const TimedInstruction& timed : trace.instructions) {
        if (timed.index >= plan.method.instructions.size()) {
            rows.add({timed.name, "unattributed", "cpu"}, timed.ticks);
            continue;
        }
        const auto& call = plan.method.instructions[timed.index].call;
        if (const auto* kernel = std::get_if<KernelCall>(&call)) {
            rows.add(rowFor(plan, kernel->node), timed.ticks);
        } else {
            addDelegate(rows, timed, std::get<DelegateCall>(call), plan);
        }
    }
    return std::move(rows).finish();
}

std::vector<OperatorTime> profileOf(const TraceSummary& trace, double clockHz) {
    Rows rows(trace, clockHz);
    for (const TimedInstruction& timed : trace.instructions) {
        const std::string title = fmt::format("instruction {}", timed.index);
        const std::string backend = timed.name == "delegate" ? "delegate" : "cpu";
        if (timed.steps.empty()) {
            rows.add({title, timed.name, backend}, timed.ticks);
            continue;
        }
        for (const TimedStep& step : timed.steps) {
            rows.add({step.name, step.name.substr(0, step.name.find(" (")), backend}, step.ticks,
                     step.cycles);
        }
        rows.addOverhead(timed, title, backend);
    }
    return std::move(rows).finish();
}

}  // namespace lowerdeck
