#include "compiler_core/builder/emulation_check.h"

#include <numeric>
#include <random>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/backends/api/partition_run.h"
#include "compiler_core/diagnose/executor.h"
#include "compiler_core/diagnose/gap.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/diagnose/taps.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

/// A program of one delegate call.
Plan planOfCall(const Method& method, const Instruction& instruction) {
    Plan alone;
    const auto copies = [&](const Operands& operands) {
        Operands fresh;
        for (const Operand each : operands)
            fresh.push_back(alone.method.add({.type = method.slots[each.index].type}));
        return fresh;
    };
    DelegateCall call = std::get<DelegateCall>(instruction.call);
    call.inputs = alone.method.inputs = copies(call.inputs);
    alone.method.outputs = copies(instruction.results);
    alone.method.instructions.push_back({std::move(call), alone.method.outputs});
    alone.memory = planMemory(alone.method);
    return alone;
}

/// What another right way of rounding might give: a sixteenth of the elements are one step off.
Tensor dithered(const Tensor& value, const TensorType& type, std::minstd_rand& random) {
    constexpr float halfPrecision = 1.0F / 1024;
    const float steps = type.dtype == DType::Int16 ? 16 : 1;  // its tables are interpolated
    const std::span<const float> exact = value.elements<float>();
    std::vector<float> moved(exact.begin(), exact.end());
    for (float& each : moved) {
        const float step =
            type.quantization ? steps * type.quantization->scale() : each * halfPrecision;
        each += std::array<float, 32>{-step, step}.at(random() >> 8 & 31);
    }
    return Tensor::of<float>(value.shape(), std::move(moved));
}

/// Indices and flags are not near or far, so their noise is the number that differ.
Result<Difference> differenceOf(const Tensor& actual, const Tensor& expected) {
    Difference difference;
    LD_TRY(difference.add(actual, expected));
    if (isFloating(expected.dtype())) return difference;
    ClassChanges changes;
    changes.add(actual, expected);
    difference.noise = static_cast<double>(changes.changed);
    return difference;
}

/// Noise that is never a fault.
double harmlessNoise(const Difference& difference, const Graph& graph, ValueId id) {
    const auto count = static_cast<double>(difference.count);
    if (!isFloating(graph[id].type.logicalDType())) return count / 4;
    // Tables for 16 bits are interpolated, so these too are measured in steps of 8 bits.
    const double levels = graph[id].type.dtype == DType::Int16 ? 256 : 1;
    const double slack = std::max(2 * levels * stepOf(graph, id).value_or(0), 1e-3);
    constexpr double nearDb = 25;
    return std::max(difference.signal * noiseAt(nearDb), slack * slack * count);
}

/// One partition of a plan, on samples for that plan.
class Trial {
public:
    Trial(const Plan& plan, const Instruction& instruction, const Interpreter& interpreter,
          std::span<const Sample> samples)
        : plan_(plan),
          instruction_(instruction),
          partition_(plan.partitions[std::get<DelegateCall>(instruction.call).partition]),
          interpreter_(interpreter),
          samples_(samples) {}

    /// Two right ways of rounding drift apart layer by layer, and by how much depends on the model.
    /// So outputs that are not near are held against the drift that a dither causes.
    Result<bool> isWrong(const Toolbox& tools, const std::stop_token& stop) const {
        const std::vector<Values> expected = LD_TRY(simulate(false));
        const std::vector<Values> emulated = LD_TRY(emulate(expected, tools, stop));
        std::vector<Values> drifted;
        for (const ValueId id : partition_.outputs) {
            bool isOffOnAll = true;  // one sample may lie on a tie that rounding decides
            for (std::size_t sample = 0; sample < samples_.size() && isOffOnAll; ++sample) {
                const Tensor& wanted = expected[sample].at(id);
                const Difference gap = LD_TRY(differenceOf(emulated[sample].at(id), wanted));
                if (gap.notFinite > 0) continue;
                isOffOnAll = gap.noise > harmlessNoise(gap, plan_.graph, id);
                if (!isOffOnAll) break;
                if (drifted.empty()) drifted = LD_TRY(simulate(true));
                isOffOnAll =
                    gap.noise > 10 * LD_TRY(differenceOf(drifted[sample].at(id), wanted)).noise;
            }
            if (isOffOnAll) return true;
        }
        return false;
    }

private:
    /// The partition's inputs and outputs.
    Result<std::vector<Values>> simulate(bool withDither) const {
        const SingleThreaded reproducible;
        std::minstd_rand random(partition_.nodes.size());
        ValueIds visited = partition_.inputs;
        appendRange(visited, withDither ? partition_.nodes : partition_.outputs);
        std::ranges::sort(visited);
        std::vector<Values> values;
        for (const Sample& sample : samples_) {
            Interpreter::Call call = LD_TRY(interpreter_.start(sample.inputs));
            Values& own = values.emplace_back();
            for (const ValueId id : visited) {
                const Node& node = plan_.graph[id];
                Tensor value = LD_TRY(call.valueAt(id));
                const bool isInput = isAmong(id, partition_.inputs);
                if (withDither && !isInput && !node.has(OpTrait::View) &&
                    value.dtype() == DType::Float32) {
                    value = dithered(value, node.type, random);
                    call.replace(id, value);
                }
                if (isInput || isAmong(id, partition_.outputs)) own[id] = std::move(value);
            }
        }
        return values;
    }

    Result<std::vector<Values>> emulate(const std::vector<Values>& given, const Toolbox& tools,
                                        const std::stop_token& stop) const {
        const auto& call = std::get<DelegateCall>(instruction_.call);
        const Simulator& emulator = *findSimulator(call.backendId);
        SimulatorSetup setup = LD_TRY(emulator.setUp(tools, {}));
        setup.libraries.push_back(LD_TRY(tools.plugin("program")));
        PartitionRun run{"plug-in", LD_TRY(link(planOfCall(plan_.method, instruction_))).pieces,
                         std::move(setup.libraries), std::move(setup.environment)};
        const auto typeOf = [&](Operand operand) { return plan_.method.slots[operand.index].type; };
        for (const Operand output : instruction_.results)
            run.outputBytes.push_back(typeOf(output).byteSize());
        for (const Values& values : given) {
            std::vector<Bytes>& inputs = run.inputs.emplace_back();
            for (const ValueId id : partition_.inputs)
                inputs.push_back(toStorage(values.at(id), typeOf(call.inputs[inputs.size()])));
        }
        const PartitionResults results = LD_TRY(runPartition(run, tools, stop));
        if (results.samples.size() < given.size())
            return fail("{} failed: {}", emulator.title, results.errors);
        std::vector<Values> emulated;
        for (const PartitionResults::Sample& sample : results.samples) {
            Values& own = emulated.emplace_back();
            for (std::size_t at = 0; at < sample.outputs.size(); ++at) {
                const TensorType type = typeOf(instruction_.results[at]);
                own[partition_.outputs[at]] =
                    fromStorage(aligned(sample.outputs[at], sizeOf(type.dtype)), type);
            }
        }
        return emulated;
    }

    const Plan& plan_;
    const Instruction& instruction_;
    const Partition& partition_;
    const Interpreter& interpreter_;
    std::span<const Sample> samples_;
};

class Check {
public:
    Check(const Build& build, const DataSource& source, const Toolbox& tools, VendorCache& cache,
          const Progress& progress)
        : build_(build), source_(source), tools_(tools), cache_(cache), progress_(progress) {}

    Result<void> run() {
        for (const Instruction* instruction : callsOf(build_.plan)) {
            const auto& call = std::get<DelegateCall>(instruction->call);
            const Hash key = hashOf("emulated", call.payload);
            const ValueIds& nodes = build_.plan.partitions[call.partition].nodes;
            std::optional<NamedFiles> known = cache_.find(key);
            if (!known) {
                LD_TRY(progress_.report("Verifying in the emulator"));
                if (samples_.empty() && !readSamples()) return {};
                const Interpreter interpreter = LD_TRY(simulation_.interpreter());
                known.emplace();
                if (LD_TRY(Trial(build_.plan, *instruction, interpreter, samples_)
                               .isWrong(tools_, progress_.stop)))
                    (*known)["culprit"] = Bytes::own(std::to_string(LD_TRY(firstWrong(nodes))));
                cache_.insert(key, *known);
            }
            if (!known->empty())
                return faultAt(nodes, std::stoul(std::string(known->at("culprit").text())));
        }
        return {};
    }

private:
    [[nodiscard]] std::vector<const Instruction*> callsOf(const Plan& plan) const {
        std::vector<const Instruction*> calls;
        for (const Instruction& instruction : plan.method.instructions) {
            const auto* call = std::get_if<DelegateCall>(&instruction.call);
            const VendorCompiler* compiler =
                call != nullptr ? plan.partitions[call->partition].backend->vendorCompiler()
                                : nullptr;
            if (compiler != nullptr && compiler->needsEmulation(build_.recipe))
                calls.push_back(&instruction);
        }
        return calls;
    }

    /// A model with no example inputs, as from TFLite or ONNX, gets random ones.
    bool readSamples() {
        const Graph& graph = build_.plan.graph;
        double work = 0;
        for (const Node& node : graph.nodes) work += workOf(graph, node);
        auto data = openFloatSamples(build_, source_);
        if (!data) data = openFloatSamples(build_, {std::string(randomLocation)});
        if (!data) return false;
        auto read = lowerdeck::readSamples(**data, work < 1e8 ? 2 : 1, graph);
        if (read) samples_ = *std::move(read);
        return !samples_.empty();
    }

    /// The place of the node with which the partition begins to go wrong. That also finds a pair
    /// that is fused wrongly, which no half might hold.
    Result<std::size_t> firstWrong(const ValueIds& nodes) {
        std::size_t wrong = nodes.size();
        for (std::size_t right = 0; wrong - right > 1;) {
            LD_TRY(progress_.report("Finding the node that is miscompiled"));
            const std::size_t middle = std::midpoint(right, wrong);
            ValueIds head(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(middle));
            std::ranges::sort(head);
            (LD_TRY(isWrongAlone(head)) ? wrong : right) = middle;
        }
        return wrong - 1;
    }

    Result<bool> isWrongAlone(const ValueIds& nodes) {
        const CutOutPlan part =
            LD_TRY(cutOut(build_.plan, build_.recipe, nodes, *build_.model->constants));
        const Progress quiet{progress_.stop};
        const Plan plan =
            LD_TRY(runVendorCompilers(part.plan, build_.recipe, tools_, cache_, quiet));
        std::vector<Sample> samples;
        for (const Values& values : LD_TRY(simulation_.run(samples_, part.inputs, quiet))) {
            samples.push_back(
                {transformed<Tensor>(part.inputs, [&](ValueId id) { return values.at(id); })});
        }
        const Interpreter interpreter = LD_TRY(SimulatedExecutor(plan).interpreter());
        for (const Instruction* instruction : callsOf(plan)) {
            if (LD_TRY(Trial(plan, *instruction, interpreter, samples).isWrong(tools_, quiet.stop)))
                return true;
        }
        return false;
    }

    /// A conversion was never exported, so the nearest node that was stands for it.
    [[nodiscard]] Error faultAt(const ValueIds& nodes, std::size_t place) const {
        const Graph& graph = build_.plan.graph;
        ValueId id = nodes.at(place);
        while (graph[id].origins.empty() && isAmong(graph[id].input(), nodes))
            id = graph[id].input();
        for (; graph[id].origins.empty() && place < nodes.size(); ++place) id = nodes[place];
        Error fault = fail("the emulator's outputs are not the simulation's");
        if (graph[id].origins.empty()) return fault;
        return std::move(fault).as(ErrorKind::Miscompiled).at(graph[id].origins.front()->name);
    }

    const Build& build_;
    const DataSource& source_;
    const Toolbox& tools_;
    VendorCache& cache_;
    const Progress& progress_;
    SimulatedExecutor simulation_{build_.plan};
    std::vector<Sample> samples_;
};

}  // namespace

Result<void> checkInEmulator(const Build& build, const DataSource& samples, const Toolbox& tools,
                             VendorCache& cache, const Progress& progress) {
    return Check(build, samples, tools, cache, progress).run();
}

}  // namespace lowerdeck
