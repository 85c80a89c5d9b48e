#include "compiler_core/import/onnx/model_reader.h"

#include "compiler_core/base/text.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

bool isStandard(const std::string& domain) {
    return domain.empty() || domain == "ai.onnx";
}

const Rule* ruleFor(const std::string& type) {
    static const auto table = [] {
        std::map<std::string_view, Rule> rules;
        for (const auto& part :
             {elementwiseRules(), indexingRules(), layerRules(), movementRules(),
              normalizationRules(), reductionRules(), resizeRules(), sequenceRules()}) {
            for (const Rule& rule : part) {
                for (const std::string_view name : split(rule.types, ' '))
                    rules.emplace(name, rule);
            }
        }
        return rules;
    }();
    const auto found = table.find(type);
    return found == table.end() ? nullptr : &found->second;
}

/// PyTorch records a node's modules as a Python list, whose last entry is the node itself.
std::string innermostOf(const Proto& node, std::string_view key) {
    const std::string list = node.valueFor(fields::NodeProto::metadata_props, key);
    const std::vector<std::string_view> parts = split(list, '\'');
    return parts.size() < 5 ? "" : std::string(parts[parts.size() - 4]);
}

/// Other exporters name a node by its path: "/layer1/layer1.0/conv1/Conv".
std::string moduleIn(const std::string& name) {
    std::vector<std::string> modules;
    for (const std::string_view part : split(name, '/')) {
        if (!modules.empty() && part.starts_with(modules.back() + '.')) modules.pop_back();
        if (!part.empty()) modules.emplace_back(part);
    }
    if (!modules.empty()) modules.pop_back();
    return joined(modules, ".");
}

Origin originOf(const Proto& node, const std::string& result) {
    using namespace fields::NodeProto;
    const std::string type = node.text(op_type);
    Origin origin{node.text(name), lowered(type),
                  isStandard(node.text(domain)) ? type : node.text(domain) + '.' + type,
                  innermostOf(node, "pkg.torch.onnx.name_scopes")};
    if (origin.name.empty()) origin.name = result;
    if (origin.module.empty()) {
        origin.module = moduleIn(origin.name);
    } else {
        const std::string owner = innermostOf(node, "pkg.torch.onnx.class_hierarchy");
        origin.moduleClass = owner.substr(owner.rfind('.') + 1);
    }
    return origin;
}

/// In the file's order, but each behind those that it reads. Some tools append nodes at the end.
std::vector<Proto> sortedNodes(const Proto& graph) {
    const std::vector<Proto> nodes = graph.messages(fields::GraphProto::node);
    std::map<std::string, std::size_t> makers;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const std::string& name : nodes[i].texts(fields::NodeProto::output)) makers[name] = i;
    }
    makers.erase("");
    std::vector<Proto> sorted;
    std::vector<int> visits(nodes.size());
    for (std::size_t first = 0; first < nodes.size(); ++first) {
        for (std::vector open{first}; !open.empty();) {
            const std::size_t node = open.back();
            if (++visits[node] == 2) sorted.push_back(nodes[node]);
            if (visits[node] > 1) {
                open.pop_back();
                continue;
            }
            for (const std::string& name : nodes[node].texts(fields::NodeProto::input)) {
                if (makers.contains(name) && visits[makers[name]] == 0)
                    open.push_back(makers[name]);
            }
        }
    }
    return sorted;
}

/// The runtime has no kernel that converts uint16, so it may only pass between Q and DQ.
DType portType(std::int64_t number) {
    if (storedType(number) == DType::UInt16) throw unsupported("uint16 as an input or output");
    return storedType(number);
}

class GraphReader {
public:
    GraphReader(const Path& path, std::int64_t opset) : tensors_(path), opset_(opset) {}

    Model run(const Proto& graph, const std::map<std::string, Shape>& requested) && {
        declare(graph);
        addInputs(graph, requested);
        Values results = addNodes(graph);
        const std::vector<Proto> outputs = graph.messages(fields::GraphProto::output);
        for (std::size_t i = 0; i < results.size() && !writer_.hasRefused(); ++i) {
            if (const std::int64_t type = elementTypeOf(outputs[i]); type != 0)
                results[i] = graph_.cast(results[i], portType(type));
        }
        return std::move(writer_).finish(results);
    }

private:
    void declare(const Proto& graph) {
        using namespace fields::GraphProto;
        for (const Proto& tensor : graph.messages(initializer)) {
            values_.erase(tensor.text(fields::TensorProto::name));
            initializers_[tensor.text(fields::TensorProto::name)] = tensor;
        }
        for (const int list : {value_info, output}) {
            for (const Proto& info : graph.messages(list))
                infos_[info.text(fields::ValueInfoProto::name)] = info;
        }
    }

    void addInputs(const Proto& graph, const std::map<std::string, Shape>& requested) {
        std::vector<DeclaredInput> declared;
        std::vector<DType> types;
        for (const Proto& info : graph.messages(fields::GraphProto::input)) {
            const std::string name = info.text(fields::ValueInfoProto::name);
            if (initializers_.contains(name)) continue;
            std::optional<DeclaredInput> input = declarationOf(info);
            if (!input && requested.contains(name)) input = {name, requested.at(name)};
            if (!input)
                throw Refused(fail(
                    "input '{}' is no tensor, or has no shape; give it one with --shape", name));
            declared.push_back(*input);
            types.push_back(portType(elementTypeOf(info)));
        }
        const std::vector<Shape> shapes = writer_.pin(declared, requested);
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            Value value = writer_.addInput(declared[i].name, types[i], shapes[i]);
            if (types[i] == DType::Float16 || types[i] == DType::BFloat16) {
                writer_.begin({declared[i].name, "cast", "Cast"});
                value = graph_.cast(value, DType::Float32);
            }
            values_[declared[i].name] = value;
        }
    }

    Value valueOf(const std::string& name, bool takesFourBits = false) {
        if (const auto known = values_.find(name); known != values_.end()) return known->second;
        const auto stored = initializers_.find(name);
        if (stored == initializers_.end())
            throw Refused(fail("it reads '{}', which nothing defines", name));
        return values_[name] = graph_.stored(tensors_.read(stored->second, takesFourBits));
    }

    [[nodiscard]] std::optional<TensorType> declaredType(const std::string& name) const try {
        const auto info = infos_.find(name);
        const std::optional<DeclaredInput> declared =
            info == infos_.end() ? std::nullopt : declarationOf(info->second);
        if (!declared || !declared->symbols.empty()) return {};
        return TensorType{computedType(elementTypeOf(info->second)), declared->shape};
    } catch (const Refused&) {
        return {};  // the rule will say why
    }

    Values addBody(const Proto& graph) {
        constexpr int deepest = 32;
        if (depth_ >= deepest)
            throw Refused(fail("it is nested more than {} levels deep", deepest));
        ++depth_;
        declare(graph);
        Values results = addNodes(graph);
        --depth_;
        return results;
    }

    Values apply(const Proto& node, const std::string& target,
                 const std::vector<std::string>& outputs) {
        Operator op(
            graph_, node, opset_,
            {[&](const std::string& name) { return valueOf(name, target == "DequantizeLinear"); },
             [&](const Proto& tensor) { return tensors_.read(tensor); },
             [&](const Proto& body) { return addBody(body); }});
        Values results = ruleFor(target)->apply(op, graph_).values;
        op.requireAllRead();
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            if (outputs[i].empty()) continue;
            if (i >= results.size()) throw unsupported(fmt::format("the output '{}'", outputs[i]));
            const std::optional<TensorType> declared = declaredType(outputs[i]);
            const TensorType ours{graph_.dtype(results[i]), graph_.shape(results[i])};
            if (declared && declared != ours && graph_.node(results[i]).type.byteSize() > 0 &&
                depth_ == 0 && target != "If")
                throw Refused(fail("the file records its result as {}, but it comes out as {}",
                                   *declared, ours));
        }
        return results;
    }

    Values addNodes(const Proto& graph) {
        for (const Proto& node : sortedNodes(graph)) {
            const std::vector<std::string> outputs = node.texts(fields::NodeProto::output);
            if (outputs.empty()) continue;
            Values read;
            for (const std::string& name : node.texts(fields::NodeProto::input)) {
                if (values_.contains(name) && !graph_.isConstant(values_[name]))
                    read.push_back(values_[name]);
            }
            const Origin origin = originOf(node, outputs[0]);
            writer_.begin(origin);
            if (ruleFor(origin.target) == nullptr) writer_.refuseOperator();
            const auto declared = transformed<std::optional<TensorType>>(
                outputs, [&](const std::string& name) { return declaredType(name); });
            const Values results = writer_.attempt(
                [&] { return apply(node, origin.target, outputs); }, read, declared);
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                if (!outputs[i].empty()) values_[outputs[i]] = results.at(i);
            }
        }
        return transformed<Value>(
            graph.messages(fields::GraphProto::output),
            [&](const Proto& info) { return valueOf(info.text(fields::ValueInfoProto::name)); });
    }

    ModelWriter writer_;
    GraphBuilder& graph_ = writer_.graph();
    TensorReader tensors_;
    std::int64_t opset_;
    std::map<std::string, Value> values_;
    std::map<std::string, Proto> initializers_;
    std::map<std::string, Proto> infos_;
    int depth_ = 0;
};

}  // namespace

Model readModel(const Path& path, const std::map<std::string, Shape>& shapes) {
    const Proto model(orRefuse(readFile(path)));
    if (!model.has(fields::ModelProto::graph))
        throw Refused(fail("the file is truncated or damaged"));
    std::int64_t opset = std::numeric_limits<std::int64_t>::max();
    for (const Proto& set : model.messages(fields::ModelProto::opset_import)) {
        if (isStandard(set.text(fields::OperatorSetIdProto::domain)))
            opset = set.integer(fields::OperatorSetIdProto::version);
    }
    return GraphReader(path, opset).run(model.message(fields::ModelProto::graph), shapes);
}

std::vector<Path> weightFilesOf(const Path& path) {
    std::vector<Path> files;
    const Proto graph = Proto(orRefuse(readFile(path))).message(fields::ModelProto::graph);
    for (const Proto& tensor : graph.messages(fields::GraphProto::initializer)) {
        const std::string location =
            tensor.valueFor(fields::TensorProto::external_data, "location");
        if (!location.empty()) files.push_back(path.parent_path() / location);
    }
    sortUnique(files);
    return files;
}

}  // namespace lowerdeck::importing::onnx
