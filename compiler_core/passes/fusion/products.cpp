// Operators that become products, which every chip has.
#include <algorithm>
#include <cmath>

#include "compiler_core/passes/fusion/fusion.h"

namespace lowerdeck::fusion {

std::optional<ValueId> invertDivisor(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Binary>();
    if (op == nullptr || op->kind != Binary::Kind::Div) return {};
    const Tensor* divisors = rewriter.floatConstant(node.rhs());
    if (divisors == nullptr || divisors->size() == 1 ||
        !runsInIntegers(rewriter.recipe(), node.origins) ||
        !std::ranges::all_of(divisors->elements<float>(),
                             [](float each) { return std::isnormal(each); }))
        return {};
    const ValueId factors =
        rewriter.emit(rewriter.constants().derive(hashOf("reciprocals", *divisors), [&] {
            return Tensor::of(divisors->shape(),
                              transformed<float>(divisors->elements<float>(),
                                                 [](float each) { return 1 / each; }));
        }));
    return rewriter.emit(Binary{Binary::Kind::Mul, op->clamp}, {node.lhs(), factors});
}

std::optional<ValueId> sumByLayer(const Node& node, Rewriter& rewriter) {
    constexpr std::int64_t maxLength = 512;
    const auto* op = node.as<Aten>();
    if (op == nullptr || op->op != "aten::cumsum" || node.type.dtype != DType::Float32 ||
        rewriter[node.input()].type != node.type ||
        !runsInIntegers(rewriter.recipe(), node.origins))
        return {};
    const std::int64_t rank = node.type.rank();
    const std::int64_t dim = (std::get<std::int64_t>(op->arguments.at(1)) + rank) % rank;
    const std::int64_t length = node.type.shape[dim];
    if (length > maxLength) return {};

    const ValueId triangle =
        rewriter.emit(rewriter.constants().derive(hashOf("triangle", length), [&] {
            std::vector<float> ones(length * length);
            for (std::int64_t row = 0; row < length; ++row)
                std::fill_n(&ones[row * length], row + 1, 1);
            return Tensor::of({length, length}, std::move(ones));
        }));
    const ValueId bias = rewriter.emit(Tensor::zeros(DType::Float32, {length}));
    Permute swap{node.type.dimOrder()};
    std::swap(swap.order[dim], swap.order.back());
    const auto swapped = [&](ValueId id) {
        return dim + 1 == rank ? id : rewriter.emit(swap, {id});
    };
    return swapped(rewriter.emit(Linear{}, {swapped(node.input()), triangle, bias}));
}

}  // namespace lowerdeck::fusion
