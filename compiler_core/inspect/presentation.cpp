#include "compiler_core/inspect/presentation.h"

#include <algorithm>
#include <mutex>

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

using Storage = StoredTensor::Storage;

/// A delegate that we can name, but not compile for.
class ForeignBackend final : public Backend {
public:
    explicit ForeignBackend(std::string id) : id_(std::move(id)) {}

    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return id_; }
    [[nodiscard]] std::string_view title() const override { return id_; }
    [[nodiscard]] Traits traits(const Graph& /*graph*/, const Node& /*node*/,
                                const Recipe& /*recipe*/) const override {
        return {};
    }
    [[nodiscard]] Result<Lowered> lower(const LoweringContext& /*context*/) const override {
        return fail("Lowerdeck cannot compile for {}", id_);
    }
    void emit(const EmitContext& /*context*/, Method& /*method*/) const override {}

private:
    std::string id_;
};

/// Like all back ends, it lives as long as the process.
const Backend* backendNamed(const std::string& name) {
    for (const Target& target : targets()) {
        const auto found = std::ranges::find(target.backends, name, &Backend::name);
        if (found != target.backends.end()) return *found;
    }
    static std::mutex mutex;
    static std::map<std::string, ForeignBackend> foreign;
    const std::scoped_lock lock(mutex);
    return &foreign.try_emplace(name, name).first->second;
}

/// "add" for "aten::add.out".
std::string kindOf(std::string_view op) {
    if (const std::size_t colons = op.rfind("::"); colons != std::string_view::npos) {
        op.remove_prefix(colons + 2);
    }
    return std::string(op.substr(0, op.find('.')));
}

Tensor contentOf(const StoredTensor& tensor) {
    if (tensor.content.empty() || tensor.oddity) return {};
    TensorType stored = tensor.type;
    stored.quantization.reset();
    return fromStorage(aligned(tensor.content, sizeOf(stored.dtype)), stored);
}

class Presenter {
public:
    explicit Presenter(const StoredMethod& method)
        : method_(method), nodes_(method.values.size()), cpu_(backendNamed("cpu")) {}

    Plan present() && {
        for (const Operand input : method_.inputs) {
            const std::string label = fmt::format("input{}", plan_.graph.inputs.size());
            const ValueId node = add({.op = Input{label}, .type = typeOf(method_[input])}, {});
            plan_.graph.inputs.push_back(node);
            define(input, node);
        }
        for (const StoredInstruction& instruction : method_.instructions) {
            if (instruction.kind == StoredInstruction::Kind::Delegate) {
                plan_.method.instructions.push_back({addDelegate(instruction)});
            } else {
                const ValueId node = addCall(instruction, {.backend = cpu_});
                plan_.method.instructions.push_back({KernelCall{instruction.name, {}, node}});
            }
        }
        for (const Operand output : method_.outputs) plan_.graph.outputs.push_back(nodeOf(output));
        plan_.memory.arenaSize = method_.arenaBytes;
        return std::move(plan_);
    }

private:
    ValueId add(Node node, const Placement& placement) {
        if (const auto* call = node.as<Aten>()) {
            Origin origin{.kind = kindOf(call->op), .target = call->op};
            const std::size_t earlier = namesakes_[origin.kind]++;
            origin.name = earlier == 0 ? origin.kind : fmt::format("{}_{}", origin.kind, earlier);
            node.origins = {std::make_shared<const Origin>(std::move(origin))};
        }
        const bool source = node.isSource();
        node.key = hashOf(method_.name, plan_.graph.size());
        const ValueId id = plan_.graph.append(std::move(node));
        plan_.placements.push_back(source ? Placement() : placement);
        if (placement.partition && !source) {
            plan_.partitions[*placement.partition].nodes.push_back(id);
        }
        return id;
    }

    void define(Operand value, ValueId node) {
        nodes_[value.index] = node;
        const auto& tensor = method_[value].tensor;
        if (tensor && (tensor->storage == Storage::Arena || tensor->storage == Storage::State)) {
            lastWritten_[tensor->address] = node;
        }
    }

    /// A value that no instruction wrote is a constant, a state, or another tensor's memory.
    ValueId nodeOf(Operand value) {
        if (const std::optional<ValueId> known = nodes_[value.index]) return *known;
        const std::optional<StoredTensor>& tensor = method_[value].tensor;
        Node node{.op = Constant{}, .type = typeOf(method_[value])};
        if (tensor && (tensor->storage == Storage::Arena || tensor->storage == Storage::State)) {
            const auto owner = lastWritten_.find(tensor->address);
            if (owner != lastWritten_.end()) return owner->second;
            node.op = State{tensor->name.empty() ? "state" : tensor->name, contentOf(*tensor)};
        } else if (tensor) {
            node.op = Constant{contentOf(*tensor)};
        }
        const ValueId added = add(std::move(node), {});
        define(value, added);
        return added;
    }

    ValueId addCall(const StoredInstruction& instruction, const Placement& placement) {
        Aten call{.op = instruction.name};
        for (const Operand value : instruction.arguments) {
            // A number that an instruction computed is an edge too.
            call.arguments.push_back(nodes_[value.index] ? value : method_[value].argument);
        }
        if (instruction.kind == StoredInstruction::Kind::Jump) {
            call.arguments.emplace_back(static_cast<std::int64_t>(instruction.target));
        }
        ValueIds inputs;
        forEachOperand(call.arguments, [&](Operand& operand) {
            inputs.push_back(nodeOf(operand));
            operand.index = inputs.size() - 1;
        });
        for (const Operand result : instruction.results) {
            call.results.push_back(typeOf(method_[result]));
        }
        if (call.results.empty()) call.results.push_back({DType::Bool, {0}});
        const ValueId node = add({call, inputs, call.results[0]}, placement);
        for (std::int64_t i = 0; i < std::ssize(instruction.results); ++i) {
            define(instruction.results[i],
                   i == 0 ? node : add({ExtraResult{i}, {node}, call.results[i]}, placement));
        }
        return node;
    }

    std::vector<DelegateOperator> addInside(const StoredInstruction& instruction,
                                            const DelegateContents& contents,
                                            const Placement& placement) {
        const Graph& inner = contents.graph;
        GraphMapper mapped(inner, plan_.graph);
        for (std::size_t i = 0; i < inner.inputs.size(); ++i) {
            mapped.map(inner.inputs[i], nodeOf(instruction.arguments[i]));
        }
        for (ValueId id = 0; id < inner.size(); ++id) {
            if (!inner[id].is<Input>()) mapped.map(id, add(mapped.remapped(inner[id]), placement));
        }
        for (std::size_t i = 0; i < inner.outputs.size(); ++i) {
            define(instruction.results[i], mapped[inner.outputs[i]]);
        }
        std::vector<DelegateOperator> operators = contents.operators;
        for (DelegateOperator& op : operators) op.node = mapped[op.node];
        return operators;
    }

    DelegateCall addDelegate(const StoredInstruction& instruction) {
        const StoredDelegate& delegate = method_.delegates[instruction.target];
        DelegateCall call{.backendId = delegate.id,
                          .payload = delegate.payload,
                          .partition = plan_.partitions.size()};
        const Placement placement{backendNamed(delegate.backend), call.partition};
        Partition& partition = plan_.partitions.emplace_back(Partition{placement.backend});
        for (const Operand input : instruction.arguments) partition.inputs.push_back(nodeOf(input));

        const auto& inside = delegate.contents;
        if (inside && inside->graph.size() > 0 &&
            inside->graph.inputs.size() == instruction.arguments.size() &&
            inside->graph.outputs.size() == instruction.results.size()) {
            call.operators = addInside(instruction, *inside, placement);
        } else {
            addCall(instruction, placement);
        }
        for (const Operand output : instruction.results)
            partition.outputs.push_back(nodeOf(output));
        return call;
    }

    const StoredMethod& method_;
    Plan plan_;
    std::vector<std::optional<ValueId>> nodes_;  // by value
    std::map<decltype(StoredTensor::address), ValueId> lastWritten_;
    std::map<std::string, std::size_t> namesakes_;
    const Backend* cpu_;
};

}  // namespace

Plan presentMethod(const StoredMethod& method) {
    return Presenter(method).present();
}

Plan presentModel(const Model& model) {
    Plan plan{.graph = model.graph};
    for (const Node& node : plan.graph.nodes) {
        Placement& placement = plan.placements.emplace_back();
        plan.method.add({.type = node.type});
        if (!node.isSource()) placement.backend = backendNamed("cpu");
    }
    return plan;
}

Origins originsOf(const Graph& graph) {
    Origins origins;
    for (const Node& node : graph.nodes) appendRange(origins, node.origins);
    return origins;
}

}  // namespace lowerdeck
