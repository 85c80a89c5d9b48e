#include "compiler_core/import/pt2/program_reader.h"

#include <mutex>
#include "compiler_core/import/builder/pinned_inputs.h"
#include "compiler_core/import/pt2/dynamic_shapes.h"
#include "compiler_core/import/pt2/graph_reader.h"
#include "compiler_core/import/pt2/size_probes.h"
#include "compiler_core/import/rules/rules.h"
#include "compiler_core/ir/kv_cache.h"

namespace lowerdeck::importing {
namespace {

std::vector<std::string> userInputNames(const Json& module) {
    std::vector<std::string> names;
    for (const Json& spec : module.at("signature").at("input_specs")) {
        if (!spec.contains("user_input")) continue;
        const Json& argument = spec["user_input"].at("arg");
        if (argument.contains("as_tensor")) names.push_back(argument["as_tensor"].at("name"));
    }
    return names;
}

/// Binds an exported program's signature, runs its graph, and collects outputs and state.
class Importer {
public:
    Importer(Archive& archive, const std::map<std::string, Shape>& shapes, bool sizesVary)
        : archive_(archive),
          module_(archive.program().at("graph_module")),
          requested_(shapes),
          variables_(builder_) {
        builder_.sizesVary = sizesVary;
    }

    /// A buffer is a constant unless it is named here.
    Model run(const std::vector<std::string>& stateNames) {
        const Json& graph = module_.at("graph");
        GraphReader reader(graph, builder_, variables_, model_.origins, requested_.empty());
        const std::map<std::string, Shape> shapes =
            pinInputs(archive_.program(), userInputNames(module_), requested_, model_.notes);
        std::size_t index = 0;
        for (const Json& spec : module_.at("signature").at("input_specs")) {
            const Json& input = graph.at("inputs").at(index++);
            if (!input.contains("as_tensor")) {
                requirePlainValue(spec, input);
                continue;
            }
            const std::string name = input["as_tensor"].at("name");
            const std::string stored = storedName(spec);
            if (const auto inner = archive_.innerTensors(stored); !inner.empty()) {
                reader.bindSubclass(name, inner);
                continue;
            }
            if (archive_.isComplex(stored)) {
                reader.bindComplex(input, builder_.stored(archive_.tensor(stored)));
                continue;
            }
            const Value value = stored.empty() ? addInput(name, shapes.at(name))
                                               : addStored(stored, isAmong(stored, stateNames));
            sources_.push_back({stored.empty() ? name : stored, variables_.declare(value), value});
            reader.bind(input, sources_.back().variable);
        }
        collectOutputs(reader.run());
        appendRange(model_.notes, reader.notes());
        collectWrites();
        model_.graph = withoutDeadNodes(std::move(builder_.graph()));
        return std::move(model_);
    }

    /// Buffers that were taken for constants, but that the model writes to.
    [[nodiscard]] const std::vector<std::string>& writtenConstants() const {
        return writtenConstants_;
    }

private:
    struct Source {
        std::string name;
        Operand variable;
        Value value;
    };

    static std::string storedName(const Json& spec) {
        for (const std::string kind : {"parameter", "buffer", "tensor_constant"}) {
            if (spec.contains(kind)) return spec[kind].at(kind + "_name");
        }
        return {};
    }

    /// Export writes a number, a string or None into the graph, so it is no input of the program.
    static void requirePlainValue(const Json& spec, const Json& input) {
        if (input.contains("as_sym_int") ||
            (!spec.contains("constant_input") && !spec.contains("user_input"))) {
            throw Refused(
                fail("it has an input that is not a tensor or a fixed value: {}", input.dump()));
        }
    }

    Value addInput(const std::string& name, const Shape& shape) {
        const DType dtype =
            exportedDType(module_.at("graph").at("tensor_values").at(name).at("dtype"));
        if (!checkedByteSize(dtype, shape))
            throw Refused(fail("input '{}' cannot have shape {}", name, shape));
        requireWithinLimits(dtype, shape);
        if (name == visibleEntriesInput) return builder_.filled(shape, 0);
        Graph& graph = builder_.graph();
        return {graph.inputs.emplace_back(graph.add(Input{name}, {}, {dtype, shape}))};
    }

    Value addStored(const std::string& name, bool isState) {
        Tensor content = archive_.tensor(name);
        if (!isState && !isKvCache(name)) return builder_.stored(std::move(content));
        if (const std::optional<std::string> other = archive_.partlyOverlapping(name)) {
            throw Refused(fail("it writes to '{}', which shares memory with '{}'", name, *other));
        }
        TensorType type{content.dtype(), content.shape()};
        return {builder_.graph().add(State{name, std::move(content)}, {}, std::move(type))};
    }

    void collectOutputs(const std::vector<Argument>& results) {
        // All are read first: a decomposed program returns the next contents of its buffers too.
        std::vector<std::pair<std::string, Value>> writes;
        std::size_t index = 0;
        for (const Json& spec : module_.at("signature").at("output_specs")) {
            const Argument& result = results.at(index++);
            if (std::holds_alternative<None>(result)) continue;
            const Value value = valueOf(result);
            if (spec.contains("user_output") || spec.contains("loss_output")) {
                builder_.graph().outputs.push_back(value.index);
            }
            for (const std::string kind : {"buffer", "parameter", "user_input"}) {
                if (spec.contains(kind + "_mutation"))
                    writes.emplace_back(spec[kind + "_mutation"].at(kind + "_name"), value);
            }
        }
        if (builder_.graph().outputs.empty()) throw Refused(fail("it returns no tensor"));
        for (const auto& [name, value] : writes) {
            const auto source = std::ranges::find(sources_, name, &Source::name);
            if (source == sources_.end())
                throw Refused(fail("it writes to '{}', which it does not have", name));
            variables_.write(source->variable, builder_.aten("aten::copy", {source->value, value}));
        }
    }

    /// A number that the model returns becomes a tensor of rank 0.
    Value valueOf(const Argument& result) {
        if (const auto* variable = std::get_if<Operand>(&result)) return variables_.read(*variable);
        if (const auto* real = std::get_if<double>(&result))
            return builder_.filled({}, static_cast<float>(*real));
        if (const auto* whole = std::get_if<std::int64_t>(&result))
            return builder_.constant(Tensor::of<std::int64_t>({}, {*whole}));
        if (const auto* flag = std::get_if<bool>(&result)) {
            return builder_.constant(
                Tensor::of<std::int64_t>({}, {*flag ? 1 : 0}).cast(DType::Bool));
        }
        throw Refused(fail("it returns something that is neither a tensor nor a number"));
    }

    void collectWrites() {
        for (const Source& source : sources_) {
            const Value last = variables_.read(source.variable);
            if (last == source.value) continue;
            const Node& node = builder_.node(source.value);
            if (isKvCache(node)) continue;
            if (node.is<Constant>()) {
                writtenConstants_.push_back(source.name);
            } else if (node.is<State>()) {
                builder_.graph().updates.push_back(
                    {static_cast<ValueId>(source.value.index), static_cast<ValueId>(last.index)});
            } else {
                ValueIds& outputs = builder_.graph().outputs;
                const auto id = static_cast<ValueId>(last.index);
                if (!isAmong(id, outputs)) outputs.push_back(id);
                model_.notes.push_back(
                    note("the model writes to its input '{}'; the caller gets that as output {}",
                         source.name, std::ranges::find(outputs, id) - outputs.begin()));
            }
        }
    }

    Archive& archive_;
    const Json& module_;
    const std::map<std::string, Shape>& requested_;
    GraphBuilder builder_{findRule};
    Variables variables_;
    Model model_;
    std::vector<Source> sources_;
    std::vector<std::string> writtenConstants_;
};

/// Imports the model at other sizes too, if its export bounds them.
void addDynamicShapes(Model& model, const std::shared_ptr<Archive>& shared,
                      const std::vector<std::string>& states) {
    Archive& archive = *shared;
    const std::vector<std::string> names = userInputNames(archive.program().at("graph_module"));
    std::optional<DynamicShapes> dynamic = chooseProbes(archive.program(), names);
    if (!dynamic) return;
    std::vector<Graph> graphs{model.graph};
    for (const InputShapes& probe : std::span(dynamic->probes).subspan(1)) {
        const std::map<std::string, Shape> shapes = byName(names, probe);
        graphs.push_back(Importer(archive, shapes, true).run(states).graph);
    }
    Result<std::vector<Graph>> aligned = alignProbes(graphs, model.origins);
    if (!aligned) throw Refused(aligned.error());
    dynamic->graphs = *std::move(aligned);
    dynamic->graphAt = [shared, names, states, mutex = std::make_shared<std::mutex>()](
                           const InputShapes& sizes) -> Result<Graph> {
        const std::scoped_lock lock(*mutex);
        try {
            return Importer(*shared, byName(names, sizes), true).run(states).graph;
        } catch (const Refused& refused) {
            return refused.error;
        }
    };
    model.dynamic = std::make_shared<const DynamicShapes>(*std::move(dynamic));
    std::erase_if(model.notes, isPinnedInputNote);
}

}  // namespace

Model readPt2(const Path& path, const std::map<std::string, Shape>& shapes,
              const std::string& program, std::vector<std::string> states) {
    const auto shared = std::make_shared<Archive>(path);
    Archive& archive = *shared;
    const std::vector<std::string> programs = archive.methodNames();
    const std::string method = program.empty() ? programs.front() : program;
    archive.load(method);
    // Writes can hide behind views and composites, so only importing shows which buffers are state.
    while (true) {
        Importer importer(archive, shapes, shapes.empty() && boundsSizes(archive.program()));
        Model model = importer.run(states);
        const std::vector<std::string>& found = importer.writtenConstants();
        model.method = method;
        model.programs = programs;
        appendRange(states, found);
        if (!found.empty()) continue;
        try {
            if (shapes.empty()) addDynamicShapes(model, shared, states);
        } catch (const Refused& refused) {
            for (Message& each : model.notes) {
                if (isPinnedInputNote(each)) each = std::move(each).because(refused.error);
            }
        }
        return model;
    }
}

}  // namespace lowerdeck::importing
