#include "compiler_core/repair/noise_sources.h"

#include <map>
#include <numeric>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/diagnose/rounded_node.h"
#include "compiler_core/repair/plan_work.h"

namespace lowerdeck {
namespace {

/// What a source does to one value of the float graph.
struct Rounding {
    ValueId inFloat = 0;
    ValueId planned = 0;
    bool inside = false;  // the node's own arithmetic, and not the type of its result
};

struct NoiseProbe {
    NoiseSource source;
    std::vector<Rounding> roundings;
    Hash key = 0;
};

bool carriesItsInput(const Node& node) {
    return node.has(OpTrait::Conversion | OpTrait::View);
}

/// A tensor with its views and conversions. Its narrowest form decides, and is rid of only if all
/// that write or read that form are raised.
std::vector<NoiseProbe> tensorProbes(const Graph& graph, const Plan& plan,
                                     std::span<const std::optional<ValueId>> inFloat) {
    ValueIds roots(graph.size());
    std::map<ValueId, std::size_t> narrowest;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        roots[id] = carriesItsInput(node) ? roots[node.input()] : id;
        if (!node.type.quantization || node.is<Constant>()) continue;
        std::size_t& width = narrowest.try_emplace(roots[id], sizeof(float)).first->second;
        width = std::min(width, sizeOf(node.type.dtype));
    }
    const auto isNarrowest = [&](ValueId id) {
        const Node& node = graph[id];
        return node.type.quantization && !node.is<Constant>() &&
               sizeOf(node.type.dtype) == narrowest.at(roots[id]);
    };
    std::map<ValueId, NoiseProbe> probes;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const bool rounds = isNarrowest(id) && inFloat[id] &&
                            (!carriesItsInput(node) ||
                             node.type.quantization != graph[node.input()].type.quantization);
        if (rounds) {
            NoiseProbe& probe = probes[roots[id]];
            if (probe.roundings.empty()) probe.source.tensor = inFloat[id];
            probe.roundings.push_back({*inFloat[id], id});
            probe.key = hashOf(probe.key, node.key, node.type.dtype, *node.type.quantization);
        }
        if (node.isSource() || node.has(OpTrait::Conversion)) continue;
        const auto add = [&](ValueId tensor) {
            // A node that mixes widths may be raised already.
            const QuantScheme precision = plan.placements[id].precision;
            if (!isNarrowest(tensor)) return;
            if (!precision.isStatic() ||
                sizeOf(precision.activations) <= narrowest.at(roots[tensor]))
                probes[roots[tensor]].source.nodes.push_back(id);
        };
        add(id);
        std::ranges::for_each(node.inputs, add);
    }
    std::vector<NoiseProbe> found;
    for (auto& [root, probe] : probes) {
        sortUnique(probe.source.nodes);
        if (!probe.roundings.empty()) found.push_back(std::move(probe));
    }
    return found;
}

std::vector<NoiseProbe> probesOf(const Graph& floats, const Plan& plan, const Graph& graph) {
    const auto inFloat = counterparts(graph, floats);
    std::vector<NoiseProbe> probes = tensorProbes(graph, plan, inFloat);
    for (const ValueId id : computedValues(graph)) {
        const Node& node = graph[id];
        if (!inFloat[id] || node.has(OpTrait::Conversion) || node.is<ExtraResult>() ||
            floats[*inFloat[id]].inputs.size() != node.inputs.size() ||
            floats[*inFloat[id]].op.index() != node.op.index())
            continue;
        const Placement& placement = plan.placements[id];
        bool rounds = placement.inHalf || placement.precision.dynamic;
        Hash key = hashOf(node.key, placement.inHalf, placement.precision.dynamic);
        for (const ValueId input : node.inputs) {
            const Tensor* constant = graph.constant(input);
            if (constant == nullptr || !graph[input].type.quantization ||
                constant->dtype() == DType::Int32)
                continue;
            rounds = true;
            key = hashOf(key, *constant, *graph[input].type.quantization);
        }
        if (rounds)
            probes.push_back({{{id}, node.hasWeights() && placement.precision.isStatic()},
                              {{*inFloat[id], id, true}},
                              key});
    }
    std::ranges::stable_sort(
        probes, {}, [](const NoiseProbe& probe) { return probe.roundings.front().inFloat; });
    return probes;
}

/// Runs the float graph with some roundings. Calls wait before the latest one, so that probes in
/// the graph's order share what comes before them.
class ProbeRunner {
public:
    ProbeRunner(const Graph& floats, const Plan& plan, const Graph& planned, const Judge& judge,
                std::size_t samples, std::stop_token stop)
        : floats_(withJudgedOutputs(floats)),
          executor_(floats_),
          plan_(plan),
          planned_(planned),
          judge_(judge),
          stop_(std::move(stop)),
          paused_(samples) {}

    Result<double> noiseOf(std::span<const NoiseProbe> probes) {
        std::vector<Rounding> roundings;
        for (const NoiseProbe& probe : probes) appendRange(roundings, probe.roundings);
        std::ranges::stable_sort(roundings, {},
                                 [](Rounding it) { return std::pair(it.inFloat, !it.inside); });
        std::map<ValueId, RoundedNode> nodes;
        for (const auto [inFloat, planned, inside] : roundings) {
            if (!inside) continue;
            nodes.emplace(planned, LD_TRY(RoundedNode::create(floats_, inFloat, planned_, planned,
                                                              Rounded::Weights,
                                                              plan_.placements[planned].inHalf)));
        }
        const Interpreter fresh = LD_TRY(executor_.interpreter());
        const ValueId first = roundings.empty() ? 0 : roundings.front().inFloat;
        Outputs outputs(paused_.size());
        const auto run = [&](std::size_t index) -> Result<void> {
            if (judge_.samples()[index].startsClip()) fresh.reset();
            std::optional<Interpreter::Call>& paused = paused_[index];
            if (!paused || paused->next() > first || !floats_.updates.empty())
                paused = LD_TRY(fresh.start(judge_.samples()[index].inputs));
            LD_TRY(paused->runTo(first));
            Interpreter::Call call = paused->branch();
            for (const auto [inFloat, planned, inside] : roundings) {
                LD_TRY(inside ? nodes.at(planned).applyTo(call) : call.runTo(inFloat + 1));
                if (!inside) call.round(inFloat, planned_[planned].type);
            }
            outputs[index] = LD_TRY(call.finish());
            return {};
        };
        LD_TRY(forEachSample(floats_, outputs.size(), stop_, run));
        return LD_TRY(judge_.verdictOn(outputs)).noise();
    }

private:
    Graph floats_;
    SimulatedExecutor executor_;
    const Plan& plan_;
    const Graph& planned_;
    const Judge& judge_;
    std::stop_token stop_;
    std::vector<std::optional<Interpreter::Call>> paused_;
};

}  // namespace

Result<std::vector<NoiseSource>> NoiseMeter::measure(const Graph& floats, const Plan& plan,
                                                     const Graph& planned) {
    // The number of runs is bounded, so the cost grows with the model and not with its square.
    const double work = effortOf(floats);
    const std::size_t maxRuns = work > 4e9 ? 48 : 192;
    const std::size_t all = judge_.samples().size();
    const std::size_t samples =
        floats.updates.empty()
            ? std::min(all, static_cast<std::size_t>(std::clamp(1e9 / work, 2.0, 16.0) + 1) / 2 * 2)
            : all;
    ProbeRunner runner(floats, plan, planned, judge_, samples, progress_.stop);
    const double floor = LD_TRY(runner.noiseOf({}));

    std::vector<NoiseProbe> probes = probesOf(floats, plan, planned);
    std::vector<NoiseSource> sources;
    std::erase_if(probes, [&](NoiseProbe& probe) {
        const auto found = known_.find(probe.key);
        if (found == known_.end()) return false;
        sources.emplace_back(std::move(probe.source)).noise = found->second;
        return true;
    });
    const auto measureTogether = [&](std::span<NoiseProbe> group) -> Result<double> {
        LD_TRY(progress_.report("Finding where accuracy is lost", group.data() - probes.data(),
                                probes.size()));
        const double noise = std::max(LD_TRY(runner.noiseOf(group)) - floor, 0.0);
        for (NoiseProbe& probe : group)
            probe.source.noise = noise / static_cast<double>(group.size());
        if (group.size() == 1) known_[group.front().key] = noise;
        return noise;
    };
    // Neighbours go together if there are too many, and then the noisiest groups are halved.
    const std::size_t size = (probes.size() + maxRuns - 1) / maxRuns;
    std::multimap<double, std::span<NoiseProbe>, std::greater<>> groups;
    for (std::size_t first = 0; first < probes.size(); first += size) {
        const auto group = std::span(probes).subspan(first, std::min(size, probes.size() - first));
        const double noise = LD_TRY(measureTogether(group));
        if (group.size() > 1) groups.emplace(noise, group);
    }
    for (std::size_t runs = 0; runs < maxRuns / 2 && !groups.empty(); runs += 2) {
        const std::span<NoiseProbe> group = groups.extract(groups.begin()).mapped();
        for (const auto half : {group.first(group.size() / 2), group.subspan(group.size() / 2)}) {
            const double noise = LD_TRY(measureTogether(half));
            if (half.size() > 1) groups.emplace(noise, half);
        }
    }
    for (NoiseProbe& probe : probes) sources.push_back(std::move(probe.source));
    return sources;
}

std::vector<std::string> culpritsAmong(std::vector<NoiseSource> sources, const Graph& planned) {
    constexpr std::size_t maxNames = 4;
    std::ranges::stable_sort(sources, std::greater(), &NoiseSource::noise);
    std::vector<std::string> names;
    for (const NoiseSource& source : sources) {
        if (source.noise <= sources.front().noise / 10) break;
        for (const ValueId id : source.nodes) {
            const std::string name = displayName(planned, planned[id]);
            if (names.size() < maxNames && !isAmong(name, names)) names.push_back(name);
        }
    }
    return names;
}

}  // namespace lowerdeck
