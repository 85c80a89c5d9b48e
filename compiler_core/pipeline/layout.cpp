#include "compiler_core/pipeline/layout.h"

#include <algorithm>

#include "compiler_core/ir/graph_mapper.h"

namespace lowerdeck {
namespace {

bool isOnAccelerator(const Choice& choice) {
    const Backend* backend = choice.placement.backend;
    return backend != nullptr &&
           (backend->vendorCompiler() != nullptr ||
            std::ranges::none_of(choice.traits.precisions, &QuantScheme::isFloat));
}

class LayoutPass {
public:
    LayoutPass(TypedGraph typed, std::span<const Choice> choices, DimOrder boundary)
        : before_(std::move(typed)),
          choices_(choices),
          boundary_(boundary),
          onProcessor_(std::ranges::none_of(choices, isOnAccelerator)),
          uses_(before_.graph.useCounts()),
          mapped_(before_.graph, after_.graph),
          reordered_(before_.graph.size()) {}

    TypedGraph run() && {
        const std::vector<DimOrder> wanted = wantedByUsers();
        *mapped_.run([&](ValueId id) { return place(id, wanted[id]); });
        Graph& graph = after_.graph;
        for (std::size_t i = 0; i < graph.outputs.size(); ++i) {
            const ValueId output = valueIn(before_.graph.outputs[i], boundary_);
            graph.outputs[i] = output;
        }
        for (std::size_t i = 0; i < graph.updates.size(); ++i) {
            const ValueId value = valueIn(before_.graph.updates[i].value, DimOrder::Contiguous);
            graph.updates[i].value = value;
        }
        return std::move(after_);
    }

private:
    [[nodiscard]] Layout layoutOf(ValueId id) const {
        const std::optional<ValueId> source = before_.sources[id];
        return source ? choices_[*source].traits.layout : Layout::Uniform;
    }

    /// Channels-last where a user needs it, directly or through nodes that take either order.
    [[nodiscard]] std::vector<DimOrder> wantedByUsers() const {
        const Graph& graph = before_.graph;
        std::vector<DimOrder> wanted(graph.size(), DimOrder::Contiguous);
        for (const ValueId output : graph.outputs) wanted[output] = boundary_;
        for (ValueId id = graph.size(); id-- > 0;) {
            const Layout layout = layoutOf(id);
            if (layout == Layout::ChannelsLast ||
                (layout == Layout::Uniform && wanted[id] == DimOrder::ChannelsLast)) {
                for (const ValueId input : graph[id].inputs) wanted[input] = DimOrder::ChannelsLast;
            }
        }
        return wanted;
    }

    [[nodiscard]] DimOrder orderOf(ValueId id, DimOrder wanted) const {
        const Node& node = before_.graph[id];
        if (node.isSource()) return node.is<Input>() ? boundary_ : DimOrder::Contiguous;
        switch (layoutOf(id)) {
            case Layout::Contiguous: return DimOrder::Contiguous;
            case Layout::ChannelsLast: return DimOrder::ChannelsLast;
            case Layout::Free: return wanted;
            case Layout::Uniform: break;
        }
        // Integers are a quarter of the bytes to move, so a reorder goes before a dequantize.
        if (node.is<Convert>() && !node.type.quantization && uses_[id] == 1 &&
            std::ranges::count(before_.graph.outputs, id) == 1) {
            return boundary_;
        }
        // A processor transposes bytes in wide tiles, which an image's few channels leave mostly
        // empty. An NPU transposes nothing else.
        constexpr std::int64_t fewChannels = 4;
        if (onProcessor_ && node.is<Convert>() && wanted == DimOrder::ChannelsLast &&
            uses_[id] == 1 && node.type.rank() == 4 && node.type.shape[1] <= fewChannels &&
            !after_.graph[mapped_[node.input()]].type.quantization) {
            return wanted;
        }
        const bool anyLast = std::ranges::any_of(node.inputs, [&](ValueId input) {
            return after_.graph[mapped_[input]].type.order == DimOrder::ChannelsLast;
        });
        return anyLast ? DimOrder::ChannelsLast : DimOrder::Contiguous;
    }

    ValueId place(ValueId id, DimOrder wanted) {
        const DimOrder order = orderOf(id, wanted);
        Node node = std::move(before_.graph.nodes[id]);
        const bool asTheyAre = layoutOf(id) == Layout::Free || node.is<ExtraResult>();
        for (ValueId& input : node.inputs) {
            const bool exempt = asTheyAre || after_.graph[mapped_[input]].is<Constant>();
            input = exempt ? mapped_[input] : valueIn(input, order);
        }
        if (node.type.rank() == 4) node.type.order = order;
        return after_.append(std::move(node), before_.sources[id]);
    }

    ValueId valueIn(ValueId id, DimOrder order) {
        const Node& node = after_.graph[mapped_[id]];
        if (node.type.rank() != 4 || node.type.order == order) return mapped_[id];
        std::optional<ValueId>& other = reordered_[id];
        if (!other) {
            Node copy = node.is<Constant>()
                            ? node
                            : Node{Reorder{}, {mapped_[id]}, node.type, {}, node.key};
            copy.type.order = order;
            other = after_.append(std::move(copy));
        }
        return *other;
    }

    TypedGraph before_;
    TypedGraph after_;
    std::span<const Choice> choices_;
    DimOrder boundary_;
    bool onProcessor_;
    std::vector<std::uint32_t> uses_;
    GraphMapper mapped_;
    std::vector<std::optional<ValueId>> reordered_;
};

}  // namespace

TypedGraph layOut(TypedGraph typed, std::span<const Choice> choices, DimOrder boundary) {
    return LayoutPass(std::move(typed), choices, boundary).run();
}

}  // namespace lowerdeck
