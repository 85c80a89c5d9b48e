#include "compiler_core/ir/dynamic_shapes.h"

#include <map>

#include "compiler_core/base/ranges.h"

namespace lowerdeck {
namespace {

Shape valuesOf(const Size& size, std::span<const InputShapes> points) {
    return transformed<std::int64_t>(points,
                                     [&](const InputShapes& point) { return size.at(point); });
}

/// factor * term + offset, if that has the values.
std::optional<Size> scaledToFit(const Size& term, const Shape& terms, const Shape& values) {
    const auto [low, high] = std::ranges::minmax_element(terms);
    if (*low == *high) return {};
    const std::int64_t first = values[low - terms.begin()];
    const std::int64_t factor = (values[high - terms.begin()] - first) / (*high - *low);
    const std::int64_t offset = first - factor * *low;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (factor * terms[i] + offset != values[i]) return {};
    }
    return term * Size::number(factor) + Size::number(offset);
}

bool hasSameRole(const Node& node, const Node& other) {
    const auto* aten = node.as<Aten>();
    return node.op.index() == other.op.index() && node.inputs.size() == other.inputs.size() &&
           node.type.dtype == other.type.dtype && node.type.rank() == other.type.rank() &&
           (aten == nullptr || aten->op == other.as<Aten>()->op);
}

Error otherOperators(const Graph& graph, const Node& node) {
    return fail("it needs other operators at other sizes, from '{}' on", displayName(graph, node));
}

class Aligner {
public:
    Aligner(std::span<const Graph> sources, const Origins& origins)
        : sources_(sources), origins_(origins), graphs_(sources.size()) {}

    Result<std::vector<Graph>> run() && {
        const Graph& first = sources_.front();
        ValueIds next(sources_.size());
        for (ValueId id = 0; id < first.size(); ++id) {
            if (first[id].is<Constant>()) continue;
            for (std::size_t i = 0; i < next.size(); ++i) {
                while (next[i] < sources_[i].size() && sources_[i][next[i]].is<Constant>())
                    ++next[i];
                if (next[i] == sources_[i].size() || !hasSameRole(first[id], sources_[i][next[i]]))
                    return otherOperators(first, first[id]);
            }
            LD_TRY(copy(next));
            for (ValueId& each : next) ++each;
        }
        const Origins last{origins_.end() - (origins_.empty() ? 0 : 1), origins_.end()};
        Graph ends;
        for (const auto list : {&Graph::inputs, &Graph::outputs}) {
            for (std::size_t k = 0; k < (first.*list).size(); ++k)
                (ends.*list)
                    .push_back(LD_TRY(
                        placed([&](std::size_t i) { return (sources_[i].*list).at(k); }, last)));
        }
        for (std::size_t k = 0; k < first.updates.size(); ++k) {
            const auto update = [&](std::size_t i) { return sources_[i].updates.at(k); };
            ends.updates.push_back(
                {LD_TRY(placed([&](std::size_t i) { return update(i).state; }, last)),
                 LD_TRY(placed([&](std::size_t i) { return update(i).value; }, last))});
        }
        for (Graph& graph : graphs_) {
            graph.inputs = ends.inputs;
            graph.outputs = ends.outputs;
            graph.updates = ends.updates;
        }
        return std::move(graphs_);
    }

private:
    template <typename NodeAt>
    ValueId append(NodeAt nodeAt) {
        for (std::size_t i = 0; i < graphs_.size(); ++i) {
            Node node = nodeAt(i);
            if (i > 0) node.key = graphs_[0].nodes.back().key;
            graphs_[i].append(std::move(node));
        }
        return graphs_[0].size() - 1;
    }

    Result<void> copy(const ValueIds& ids) {
        const Node& first = sources_[0][ids[0]];
        ValueIds inputs;
        for (std::size_t k = 0; k < first.inputs.size(); ++k)
            inputs.push_back(LD_TRY(placed(
                [&](std::size_t i) { return sources_[i][ids[i]].inputs[k]; }, first.origins)));
        places_[ids] = append([&](std::size_t i) {
            Node node = first.is<State>() ? first : sources_[i][ids[i]];
            node.inputs = inputs;
            node.origins = first.origins;
            return node;
        });
        return {};
    }

    /// Where the value lies that has these ids in the sources.
    template <typename IdIn>
    Result<ValueId> placed(IdIn idIn, const Origins& reader) {
        ValueIds ids(sources_.size());
        std::vector<const Node*> nodes;
        nodes.reserve(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i)
            nodes.push_back(&sources_[i][ids[i] = idIn(i)]);
        if (const auto known = places_.find(ids); known != places_.end()) return known->second;
        const Node& first = *nodes.front();
        if (!first.is<Constant>() ||
            !all(nodes, [&](const Node& each) { return hasSameRole(first, each); }))
            return otherOperators(sources_[0], first);
        if (all(nodes, [&](const Node& each) { return each.key == first.key; }))
            return places_[ids] = append([&](std::size_t /*i*/) { return first; });
        std::optional<ValueId> id = filledWithSize(nodes, reader);
        if (!id) id = partOfGreatest(nodes, reader);
        if (!id)
            return fail("'{}' reads a constant whose values depend on the sizes",
                        reader.empty() ? "?" : reader.front()->name);
        for (Graph& graph : graphs_) graph.nodes[*id].key = first.key;
        return places_[ids] = *id;
    }

    template <typename Test>
    static bool all(const std::vector<const Node*>& nodes, Test test) {
        return std::ranges::all_of(nodes, [&](const Node* node) { return test(*node); });
    }

    /// As in `x / x.shape[1]`.
    std::optional<ValueId> filledWithSize(const std::vector<const Node*>& nodes,
                                          const Origins& reader) {
        Shape numbers;
        for (const Node* node : nodes) {
            const Tensor& value = node->as<Constant>()->value;
            const Tensor whole = value.cast(DType::Int64);
            if (value.size() != 1 || node->type.quantization || whole.cast(value.dtype()) != value)
                return {};
            numbers.push_back(whole.elements<std::int64_t>().front());
        }
        return append([&](std::size_t i) {
            const TensorType& type = nodes[i]->type;
            const Aten full{
                "aten::full", {type.shape, numbers[i], type.dtype, None{}, None{}, None{}}, {type}};
            return Node{full, {}, type, reader};
        });
    }

    std::optional<ValueId> partOfGreatest(const std::vector<const Node*>& nodes,
                                          const Origins& reader) {
        const Node& whole = *nodes[DynamicShapes::greatest];
        const Tensor& values = whole.as<Constant>()->value;
        const Shape strides = contiguousStrides(values.shape());
        const auto isPart = [&](const Node& each) {
            const Shape& shape = each.type.shape;
            return !each.type.quantization &&
                   std::ranges::equal(shape, values.shape(), std::less_equal()) &&
                   values.gathered(shape, strides, 0) == each.as<Constant>()->value;
        };
        if (!all(nodes, isPart)) return {};
        ValueId id = append([&](std::size_t /*i*/) { return whole; });
        // Its key must not be that of its own part, which it is where the example is the greatest.
        const Hash key = hashOf("greatest", whole.key);
        for (Graph& graph : graphs_) graph.nodes[id].key = key;
        for (std::int64_t dim = 0; dim < whole.type.rank(); ++dim) {
            if (all(nodes,
                    [&](const Node& each) { return each.type.shape[dim] == values.shape()[dim]; }))
                continue;
            id = append([&](std::size_t i) {
                TensorType type = graphs_[i][id].type;
                const std::int64_t size = type.shape[dim] = nodes[i]->type.shape[dim];
                const Aten slice{"aten::slice.Tensor", {Operand{0}, dim, 0L, size, 1L}, {type}};
                return Node{slice, {id}, type, reader, hashOf(key, type.shape, dim)};
            });
        }
        return id;
    }

    std::span<const Graph> sources_;
    const Origins& origins_;
    std::vector<Graph> graphs_;
    std::map<ValueIds, ValueId> places_;
};

}  // namespace

std::optional<Size> DynamicShapes::formulaFor(const Shape& values) const {
    if (std::ranges::count(values, values.front()) == std::ssize(values))
        return Size::number(values.front());
    for (const Size& size : sizes) {
        if (valuesOf(size, probes) == values) return size;
    }
    constexpr int maxFactors = 3;
    constexpr std::size_t maxTerms = 20'000;
    // Each with the index of its last factor, so that a product is made in one order only.
    std::vector<std::pair<Size, std::size_t>> terms{{Size::number(1), 0}};
    for (int factors = 1; factors <= maxFactors && terms.size() * sizes.size() <= maxTerms;
         ++factors) {
        std::optional<Size> found;
        for (const auto& [shorter, last] : std::exchange(terms, {})) {
            for (std::size_t i = last; i < sizes.size(); ++i) {
                const Size& term = terms.emplace_back(shorter * sizes[i], i).first;
                const std::optional<Size> fit = scaledToFit(term, valuesOf(term, probes), values);
                if (fit && found && valuesOf(*fit, trials) != valuesOf(*found, trials)) return {};
                if (!found) found = fit;
            }
        }
        if (found) return found;
    }
    return {};
}

Result<std::optional<Shape>> upperBound(std::span<const Shape> shapes) {
    const Shape& bound = shapes[DynamicShapes::greatest];
    std::optional<Shape> found;
    for (const Shape& shape : shapes) {
        if (!std::ranges::equal(shape, bound, std::less_equal()))
            return fail("a tensor is {} for smaller inputs, but only {} for the greatest", shape,
                        bound);
        if (shape != bound) found = bound;
    }
    return found;
}

Result<void> requireAlike(const Graph& graph, const Graph& other) {
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const bool isAlike = id < other.size() && hasSameRole(node, other[id]) &&
                             node.inputs == other[id].inputs &&
                             node.type.order == other[id].type.order &&
                             node.type.quantization == other[id].type.quantization &&
                             (!node.is<Constant>() || *graph.constant(id) == *other.constant(id));
        if (!isAlike) return otherOperators(graph, node);
    }
    if (graph.size() == other.size() && graph.outputs == other.outputs) return {};
    return otherOperators(graph, graph[graph.outputs.front()]);
}

Result<std::vector<Graph>> alignProbes(std::span<const Graph> graphs, const Origins& origins) {
    return Aligner(graphs, origins).run();
}

InputShapes DynamicShapes::completed(InputShapes inputs) const {
    appendRange(inputs, std::span(probes[example]).subspan(inputs.size()));
    return inputs;
}

Result<std::vector<std::vector<Size>>> DynamicShapes::outputSizes() const {
    std::vector<std::vector<Size>> outputs;
    for (const ValueId id : graphs.front().outputs) {
        std::vector<Size>& formulas = outputs.emplace_back();
        for (std::int64_t axis = 0; axis < graphs.front()[id].type.rank(); ++axis) {
            const std::optional<Size> formula = formulaFor(transformed<std::int64_t>(
                graphs, [&](const Graph& graph) { return graph[id].type.shape[axis]; }));
            if (!formula) return fail("no formula gives the size of output {}", outputs.size() - 1);
            formulas.push_back(*formula);
        }
    }
    return outputs;
}

}  // namespace lowerdeck
