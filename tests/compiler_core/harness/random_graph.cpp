#include "tests/compiler_core/harness/random_graph.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(engine_() % (high - low + 1));
    }
    bool oneIn(std::int64_t odds) { return between(1, odds) == 1; }
    unsigned seed() { return engine_(); }
    Pair pair(std::int64_t low, std::int64_t high) {
        return {between(low, high), between(low, high)};
    }
    template <typename T>
    T anyOf(const std::vector<T>& items) {
        return items[between(0, std::ssize(items) - 1)];
    }
    void shuffle(Shape& items) { std::shuffle(items.begin(), items.end(), engine_); }

private:
    std::mt19937 engine_;
};

class Generator {
public:
    explicit Generator(unsigned seed) : dice_(seed) {}

    Graph run() && {
        for (std::int64_t i = dice_.between(1, 2); i > 0; --i) {
            const TensorType type{DType::Float32, freshShape()};
            values_.push_back(
                graph_.inputs.emplace_back(graph_.add(Input{fmt::format("x{}", i)}, {}, type)));
        }
        using Step = void (Generator::*)(ValueId);
        const std::vector<Step> steps{
            &Generator::convolve, &Generator::convolve, &Generator::deconvolve,
            &Generator::pool,     &Generator::resize,   &Generator::linear,
            &Generator::matmul,   &Generator::reduce,   &Generator::normalize,
            &Generator::softmax,  &Generator::binary,   &Generator::binary,
            &Generator::binary,   &Generator::unary,    &Generator::clamp,
            &Generator::clamp,    &Generator::reshape,  &Generator::permute,
            &Generator::slice,    &Generator::pad,      &Generator::concat,
            &Generator::expand,   &Generator::generic,  &Generator::remember};
        for (std::int64_t i = dice_.between(1, 24); i > 0; --i) {
            (this->*dice_.anyOf(steps))(dice_.oneIn(4) ? dice_.anyOf(values_) : values_.back());
        }
        graph_.outputs = {values_.back()};
        while (dice_.oneIn(3)) graph_.outputs.push_back(dice_.anyOf(values_));
        return withoutDeadNodes(std::move(graph_));
    }

private:
    Shape freshShape() {
        Shape shape(dice_.oneIn(4) ? dice_.between(1, 5) : 4);
        for (std::int64_t& extent : shape)
            extent = dice_.between(1, &extent == shape.data() ? 2 : 9);
        return shape;
    }

    [[nodiscard]] Shape shapeOf(ValueId id) const { return graph_[id].type.shape; }
    std::int64_t anyDim(ValueId id) { return dice_.between(0, graph_[id].type.rank() - 1); }

    /// Arguments that do not fit the input, and results that are too large, add nothing.
    void add(const Op& op, const ValueIds& inputs) {
        const Result<TensorType> type = infer(op, graph_.logicalTypes(inputs));
        if (!type || elementCount(type->shape) > 6000 || type->byteSize() == 0) return;
        const Origin origin{.name = fmt::format("n{}", graph_.size()),
                            .kind = std::string(nameOf(op))};
        values_.push_back(graph_.add(op, inputs, *type, {std::make_shared<const Origin>(origin)}));
    }

    ValueId constant(const Shape& shape, std::int64_t fanIn = 1) {
        return graph_.addConstant(
            randomTensor(shape, dice_.seed(), 1 / std::sqrt(static_cast<float>(fanIn))));
    }

    void addLayer(const Op& op, ValueId input, const Shape& weights) {
        const ValueId filter = constant(weights, elementCount(weights) / weights[0]);
        add(op, {input, filter, constant({weights[0]}, 4)});
    }

    /// Weights in a number of groups that divides the channels.
    std::pair<Shape, std::int64_t> filterFor(ValueId id) {
        const std::int64_t channels = graph_[id].type.rank() > 1 ? shapeOf(id)[1] : 1;
        const auto groups = dice_.anyOf<std::int64_t>({1, 1, channels, channels % 2 == 0 ? 2 : 1});
        const Pair kernel = dice_.oneIn(3) ? Pair{1, 1} : dice_.pair(1, 3);
        return {{groups * dice_.between(1, groups > 2 ? 2 : 5), channels / groups, kernel[0],
                 kernel[1]},
                groups};
    }

    Padding paddingBelow(const Pair& limit) {
        Padding padding{};
        if (dice_.oneIn(2)) return padding;
        for (std::size_t side = 0; side < 4; ++side)
            padding[side] = dice_.between(0, limit[side % 2] - 1);
        return padding;
    }

    void convolve(ValueId id) {
        const auto [weights, groups] = filterFor(id);
        addLayer(Conv2d{dice_.pair(1, 2), paddingBelow({3, 3}),
                        dice_.oneIn(4) ? dice_.pair(1, 2) : Pair{1, 1}, groups},
                 id, weights);
    }

    void deconvolve(ValueId id) {
        const auto [weights, groups] = filterFor(id);
        const Pair stride = dice_.pair(1, 3);
        const Pair extra{dice_.between(0, stride[0] - 1), dice_.between(0, stride[1] - 1)};
        addLayer(ConvTranspose2d{stride, dice_.pair(0, 1), extra,
                                 dice_.oneIn(4) ? dice_.pair(1, 2) : Pair{1, 1}, groups},
                 id, weights);
    }

    void pool(ValueId id) {
        const Pair kernel = dice_.pair(1, 3);
        const Pair stride = dice_.pair(1, 3);
        const Padding padding = paddingBelow(kernel);
        const Pair dilation = padding == Padding{} ? dice_.pair(1, 2) : Pair{1, 1};
        add(dice_.oneIn(2) ? Op{MaxPool2d{kernel, stride, padding, dilation}}
                           : Op{AvgPool2d{kernel, stride, padding}},
            {id});
    }

    void resize(ValueId id) {
        if (graph_[id].type.rank() != 4) return;
        if (dice_.oneIn(2)) {
            add(Resize{Resize::Kind::Bilinear, dice_.pair(1, 11), dice_.oneIn(2)}, {id});
        } else {
            add(Resize{Resize::Kind::Nearest,
                       {shapeOf(id)[2] * dice_.between(1, 2), shapeOf(id)[3] * 2}},
                {id});
        }
    }

    void linear(ValueId id) { addLayer(Linear{}, id, {dice_.between(1, 9), shapeOf(id).back()}); }

    /// Bounded, so that products cannot grow without end.
    ValueId squashed(ValueId id) {
        add(Unary{Unary::Kind::Tanh}, {id});
        return values_.back();
    }

    static Shape transposed(Shape order) {
        std::swap(order.back(), order.end()[-2]);
        return order;
    }

    void matmul(ValueId id) {
        Shape swap = graph_[id].type.dimOrder();
        if (swap.size() < 2) return;
        if (const Shape shape = shapeOf(id); shape.back() == shape.end()[-2] && dice_.oneIn(2)) {
            add(Permute{dice_.oneIn(2) ? swap : transposed(swap)}, {squashed(id)});
            add(MatMul{}, {values_.back(), values_.back()});
            return;
        }
        swap = transposed(swap);
        add(Permute{swap}, {squashed(id)});
        add(MatMul{}, {id, values_.back()});
    }

    void reduce(ValueId id) {
        Shape dims = graph_[id].type.dimOrder();
        std::erase_if(dims, [&](std::int64_t) { return !dice_.oneIn(3); });
        add(Reduce{static_cast<Reduce::Kind>(dice_.between(0, 3)), dims}, {id});
    }

    void softmax(ValueId id) { add(Softmax{anyDim(id)}, {id}); }

    void normalize(ValueId id) {
        const Shape shape = shapeOf(id);
        const Shape last(shape.begin() + anyDim(id), shape.end());
        const ValueId weights = constant(last);
        add(LayerNorm{0.1}, {id, weights, constant(last)});
    }

    void binary(ValueId id) {
        Shape narrow = shapeOf(id);
        for (std::int64_t& extent : narrow) extent = dice_.oneIn(3) ? extent : 1;
        ValueIds partners{constant(narrow)};
        for (const ValueId other : values_) {
            if (broadcast(shapeOf(id), shapeOf(other))) partners.push_back(other);
        }
        ValueId other = dice_.oneIn(3) ? partners[0] : dice_.anyOf(partners);
        const auto kind = static_cast<Binary::Kind>(dice_.between(0, Binary::names.size() - 1));
        if (kind == Binary::Kind::Div) {
            add(Clamp{{0.5, 2}}, {graph_[other].is<Constant>() ? id : other});
            add(Binary{kind}, {id, values_.back()});
            return;
        }
        if (kind == Binary::Kind::Mul || kind == Binary::Kind::PRelu)
            other = graph_[other].is<Constant>() ? other : squashed(other);
        add(Binary{kind}, dice_.oneIn(2) ? ValueIds{id, other} : ValueIds{other, id});
    }

    void unary(ValueId id) {
        using enum Unary::Kind;
        const auto kind =
            dice_.anyOf<Unary::Kind>({Abs, Cos, Elu, Exp, Gelu, GeluTanh, Hardsigmoid, Hardswish,
                                      LeakyRelu, Log, Neg, Rsqrt, Sigmoid, Silu, Sin, Sqrt, Tanh});
        if (kind == Exp || kind == Log || kind == Rsqrt || kind == Sqrt || kind == Sin ||
            kind == Cos) {
            add(Clamp{{0.25, 3}}, {id});
            id = values_.back();
        }
        add(Unary{kind, kind == Elu || kind == LeakyRelu ? 0.3 : 0}, {id});
    }

    void clamp(ValueId id) {
        add(Clamp{dice_.anyOf<Interval>({{.low = 0}, {0, 6}, {-1, 1}, {.high = 0.5}, {0.25, 2}})},
            {id});
    }

    void reshape(ValueId id) {
        Shape shape(dice_.oneIn(2) ? 4 : dice_.between(1, 5), 1);
        for (const std::int64_t extent : shapeOf(id))
            shape[dice_.between(0, std::ssize(shape) - 1)] *= extent;
        add(Reshape{shape}, {id});
    }

    void permute(ValueId id) {
        Shape order = graph_[id].type.dimOrder();
        dice_.shuffle(order);
        if (order.size() == 4 && dice_.oneIn(2))
            order = dice_.anyOf<Shape>({{0, 2, 3, 1}, {0, 3, 1, 2}});
        add(Permute{order}, {id});
    }

    void slice(ValueId id) {
        Slice box{Shape(shapeOf(id).size()), shapeOf(id)};
        for (std::size_t dim = 0; dim < box.size.size(); ++dim) {
            if (!dice_.oneIn(3)) continue;
            box.begin[dim] = dice_.between(0, box.size[dim] - 1);
            box.size[dim] = dice_.between(1, box.size[dim] - box.begin[dim]);
        }
        add(box, {id});
    }

    void pad(ValueId id) {
        const std::size_t rank = shapeOf(id).size();
        Pad op{Shape(rank), Shape(rank), dice_.oneIn(3) ? -1.5 : 0};
        for (std::size_t dim = dice_.oneIn(3) ? 0 : rank / 2; dim < rank; ++dim) {
            op.before[dim] = dice_.between(0, 1);
            op.after[dim] = dice_.between(0, 2);
        }
        add(op, {id});
    }

    void concat(ValueId id) {
        const Concat op{anyDim(id)};
        ValueIds parts{id};
        for (const ValueId other : values_) {
            if (dice_.oneIn(2) && op.infer(graph_.logicalTypes({id, other})))
                parts.push_back(other);
        }
        if (dice_.oneIn(4)) parts.push_back(constant(shapeOf(id)));
        add(op, parts);
    }

    void expand(ValueId id) {
        Shape shape = shapeOf(id);
        for (std::int64_t& extent : shape) extent = extent == 1 ? dice_.between(1, 3) : extent;
        add(Expand{shape}, {id});
    }

    void generic(ValueId id) {
        const TensorType type = graph_[id].type;
        add(dice_.oneIn(2) ? Aten{"aten::_log_softmax", {Operand{0}, anyDim(id), false}, {type}}
                           : Aten{"aten::flip", {Operand{0}, Shape{anyDim(id)}}, {type}},
            {id});
    }

    void remember(ValueId id) {
        const TensorType type = graph_[id].type;
        const ValueId state = graph_.add(
            State{fmt::format("s{}", id), randomTensor(type.shape, dice_.seed())}, {}, type);
        values_.push_back(state);
        add(Binary{Binary::Kind::Sub}, {id, state});
        graph_.updates.push_back({state, dice_.oneIn(2) ? id : values_.back()});
    }

    Dice dice_;
    Graph graph_;
    ValueIds values_;
};

}  // namespace

Graph randomGraph(unsigned seed) {
    return Generator(seed).run();
}

Recipe randomRecipe(const Model& model, unsigned seed) {
    Dice dice(~seed);
    Recipe recipe{.target = dice.oneIn(5) ? "cpu" : "xnnpack",
                  .precision = dice.oneIn(2) ? schemes::a8w8 : schemes::fp32,
                  .dimOrder = dice.oneIn(2) ? DimOrder::ChannelsLast : DimOrder::Contiguous};
    recipe.integerIo = recipe.precision == schemes::a8w8 && dice.oneIn(3);
    if (dice.oneIn(5)) recipe.runtime = "1.5.1";
    while (!model.origins.empty() && !dice.oneIn(3)) {
        const OriginPtr origin = dice.anyOf(model.origins);
        Rule& rule = recipe.rules.emplace_back(Rule{dice.oneIn(4) ? origin->kind : origin->name});
        if (dice.oneIn(3)) {
            rule.precision = dice.oneIn(3) ? schemes::a8w8 : schemes::fp32;
        } else {
            rule.delegate = false;
        }
    }
    return recipe;
}

}  // namespace lowerdeck::test
