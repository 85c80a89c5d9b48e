#include <algorithm>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

Imported identity(const Call& call, GraphBuilder& /*graph*/) {
    return call.self();
}

Imported dropout(const Call& call, GraphBuilder& graph) {
    if (call.real("train", 1) != 0 && call.real("p") > 0) throw trainingMode();
    if (call.name() != "native_dropout") return call.self();
    const Value kept = graph.filled(graph.shape(call.self()), 1);
    return Values{call.self(), graph.cast(kept, DType::Bool)};
}

Imported convert(const Call& call, GraphBuilder& graph) {
    const DType dtype = call.expected().at(0).dtype;
    if (dtype == graph.dtype(call.self())) return call.self();
    return call.name() == "_to_copy" ? Imported{} : graph.cast(call.self(), dtype);
}

Imported copy(const Call& call, GraphBuilder& graph) {
    const Shape shape = graph.shape(call.self());
    Value source = graph.cast(call.tensor("src"), graph.dtype(call.self()));
    if (elementCount(graph.shape(source)) == elementCount(shape))
        source = graph.reshape(source, shape);
    return graph.expand(source, shape);
}

Imported fill(const Call& call, GraphBuilder& graph) {
    const Value self = call.self();
    if (call.holds<Value>("value")) return graph.aten("aten::copy", {self, call.tensor("value")});
    return graph.aten("aten::full_like", {self, call.argument("value")});
}

Imported reshape(const Call& call, GraphBuilder& graph) {
    if (call.has("dtype")) return {};  // view(dtype) reinterprets bits
    return graph.reshape(call.self(), call.expected().at(0).shape);
}

Imported permuteDims(const Call& call, GraphBuilder& graph) {
    Shape order = call.integers("dims");
    for (std::int64_t& dim : order) dim = normalizedDim(dim, graph.rank(call.self()));
    return graph.permute(call.self(), order);
}

Imported transpose(const Call& call, GraphBuilder& graph) {
    if (!call.has("dim0")) return graph.transpose(call.self(), 0, -1);
    return graph.transpose(call.self(), call.integer("dim0"), call.integer("dim1"));
}

Imported expand(const Call& call, GraphBuilder& graph) {
    return graph.expand(call.self(), call.expected().at(0).shape);
}

/// Each dimension becomes (repeats, extent), and the first of the pair is expanded.
Imported repeat(const Call& call, GraphBuilder& graph) {
    const Shape repeats = call.integers("repeats");
    const Shape shape = graph.shape(graph.withRank(call.self(), std::ssize(repeats)));
    Shape from;
    Shape to;
    for (std::size_t dim = 0; dim < shape.size(); ++dim) {
        if (repeats.at(dim) != 1) {
            from.push_back(1);
            to.push_back(repeats[dim]);
        }
        if (shape[dim] == 1) continue;
        from.push_back(shape[dim]);
        to.push_back(shape[dim]);
    }
    return graph.reshape(graph.expand(graph.reshape(call.self(), from), to),
                         call.expected().at(0).shape);
}

/// Python's rules: an index may count from the end, and is cut to the extent.
std::int64_t bounded(std::int64_t index, std::int64_t extent) {
    return std::clamp<std::int64_t>(index < 0 ? index + extent : index, 0, extent);
}

struct Span {
    std::int64_t dim;
    std::int64_t begin;
    std::int64_t size;
};

Span spanOf(const Call& call, const GraphBuilder& graph) {
    const std::int64_t dim = call.dim("dim");
    const std::int64_t extent = graph.shape(call.self()).at(dim);
    if (call.has("index")) return {dim, normalizedDim(call.integer("index"), extent), 1};
    const std::int64_t begin = call.has("start") ? bounded(call.integer("start"), extent) : 0;
    const std::int64_t end = call.has("end") ? bounded(call.integer("end"), extent) : extent;
    return {dim, begin, std::max<std::int64_t>(end - begin, 0)};
}

Imported slice(const Call& call, GraphBuilder& graph) {
    const auto [dim, begin, size] = spanOf(call, graph);
    const std::int64_t step = call.has("step") ? call.integer("step") : 1;
    if (step == 1 && !call.has("index")) return graph.slice(call.self(), dim, begin, size);

    const Shape result = call.expected().at(0).shape;
    if (step == 1) return graph.reshape(graph.slice(call.self(), dim, begin, size), result);
    // Every step-th element is one column of the dimension folded into rows of `step`.
    const Shape shape = graph.shape(call.self());
    const std::int64_t count = result[dim];
    const std::int64_t first = std::min(begin, shape[dim] - count * step);
    if (count == 0 || (first < 0 && !call.onFloats())) return {};
    if (first < 0) {
        Pad longer{Shape(shape.size()), Shape(shape.size())};
        longer.after[dim] = -first;
        return graph.aten("aten::slice.Tensor", {graph.add(longer, {call.self()}), dim, begin,
                                                 begin + (count - 1) * step + 1, step});
    }
    const Shape folded{elementCount({shape.begin(), shape.begin() + dim}) * count, step,
                       contiguousStrides(shape)[dim]};
    const Value rows = graph.reshape(graph.slice(call.self(), dim, first, count * step), folded);
    return graph.reshape(graph.slice(rows, 1, begin - first, 1), result);
}

Imported scatterSlice(const Call& call, GraphBuilder& graph) {
    if (call.real("step", 1) != 1) return {};
    const auto [dim, begin, size] = spanOf(call, graph);
    const Value self = call.self();
    Shape shape = graph.shape(self);
    const std::int64_t rest = std::exchange(shape[dim], size) - begin - size;
    const Value before = graph.slice(self, dim, 0, begin);
    const Value middle = graph.reshape(graph.cast(call.tensor("src"), graph.dtype(self)), shape);
    return graph.concat({before, middle, graph.slice(self, dim, begin + size, rest)}, dim);
}

Imported splitTensor(const Call& call, GraphBuilder& graph) {
    const std::int64_t dim = call.dim("dim");
    Values parts;
    std::int64_t begin = 0;
    for (const Placeholder& part : call.expected()) {
        const std::int64_t size =
            std::ssize(part.shape) == graph.rank(call.self()) ? part.shape[dim] : 1;
        parts.push_back(graph.reshape(graph.slice(call.self(), dim, begin, size), part.shape));
        begin += size;
    }
    return parts;
}

Imported concatenate(const Call& call, GraphBuilder& graph) {
    const Placeholder result = call.expected().at(0);
    const std::int64_t dim = normalizedDim(call.integer("dim"), std::ssize(result.shape));
    Shape layer = result.shape;
    layer.at(dim) = 1;
    Values parts = std::get<Values>(call.argument("tensors"));
    for (Value& part : parts) {
        part = graph.cast(call.name() == "stack" ? graph.reshape(part, layer) : part, result.dtype);
    }
    return graph.concat(parts, dim);
}

Imported roll(const Call& call, GraphBuilder& graph) {
    const Shape shifts = call.integers("shifts");
    const Shape dims = call.integers("dims");
    Value value = call.self();
    const Shape shape = graph.shape(value);
    if (elementCount(shape) == 0) return value;
    if (dims.empty()) {
        const Value flat = graph.reshape(value, {elementCount(shape)});
        return graph.reshape(graph.aten("aten::roll", {flat, shifts, Shape{0}}), shape);
    }
    for (std::size_t i = 0; i < dims.size(); ++i) {
        const std::int64_t dim = normalizedDim(dims[i], graph.rank(value));
        const std::int64_t extent = graph.shape(value).at(dim);
        const std::int64_t tail = (shifts.at(i) % extent + extent) % extent;
        const Value front = graph.slice(value, dim, extent - tail, tail);
        value = graph.concat({front, graph.slice(value, dim, 0, extent - tail)}, dim);
    }
    return value;
}

Imported pad(const Call& call, GraphBuilder& graph) {
    const Shape amounts = call.integers("pad");  // innermost dimension first; a negative one crops
    Value value = call.self();
    const std::int64_t rank = graph.rank(value);
    Pad op{Shape(rank), Shape(rank), call.real("value")};
    for (std::size_t i = 0; i < amounts.size(); i += 2) {
        const std::int64_t dim = rank - 1 - static_cast<std::int64_t>(i / 2);
        op.before.at(dim) = std::max<std::int64_t>(amounts[i], 0);
        op.after.at(dim) = std::max<std::int64_t>(amounts.at(i + 1), 0);
        const std::int64_t front = op.before[dim] - amounts[i];
        const std::int64_t back = op.after[dim] - amounts[i + 1];
        value = graph.slice(value, dim, front, graph.shape(value)[dim] - front - back);
    }
    return graph.add(op, {value});
}

Imported shuffle(const Call& call, GraphBuilder& graph) {
    const Shape shape = graph.shape(call.self());
    const Shape result = call.expected().at(0).shape;
    const auto rearranged = [&](const Shape& apart, const Shape& order) {
        return graph.reshape(graph.permute(graph.reshape(call.self(), apart), order), result);
    };
    if (call.has("groups")) {
        const std::int64_t groups = call.integer("groups");
        return rearranged({shape[0], groups, shape[1] / groups, contiguousStrides(shape)[1]},
                          {0, 2, 1, 3});
    }
    const bool up = call.has("upscale_factor");
    const std::int64_t factor = call.integer(up ? "upscale_factor" : "downscale_factor");
    const Shape& fine = up ? result : shape;
    const std::int64_t planes = elementCount({fine.begin(), fine.end() - 2});
    const std::int64_t height = fine.end()[-2] / factor;
    const std::int64_t width = fine.back() / factor;
    return up ? rearranged({planes, factor, factor, height, width}, {0, 3, 1, 4, 2})
              : rearranged({planes, height, factor, width, factor}, {0, 2, 4, 1, 3});
}

}  // namespace

std::vector<RuleEntry> movementRules() {
    return {
        {"alias clone contiguous detach lift_fresh resolve_conj resolve_neg positive", identity},
        {"dropout feature_dropout alpha_dropout feature_alpha_dropout native_dropout", dropout},
        {"to _to_copy type_as", convert},
        {"copy", copy},
        {"fill", fill},
        {"view reshape _unsafe_view _reshape_alias view_as reshape_as flatten unflatten squeeze "
         "unsqueeze",
         reshape},
        {"permute", permuteDims},
        {"transpose t", transpose},
        {"expand expand_as broadcast_to", expand},
        {"repeat", repeat},
        {"slice select", slice},
        {"slice_scatter select_scatter", scatterSlice},
        {"split split_with_sizes unsafe_split unsafe_split_with_sizes unbind", splitTensor},
        {"cat stack", concatenate},
        {"roll", roll},
        {"constant_pad_nd", onFloats<pad>},
        {"pixel_shuffle pixel_unshuffle channel_shuffle", shuffle},
    };
}

}  // namespace lowerdeck::importing
