#include <algorithm>
#include <bit>

#include "device_connectors/runner/plugins/ethos_u/npu/output_stage.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;
using Value = std::int64_t;

/// A U55 has those up to ShiftLeft.
enum class Function : std::uint8_t {
    Multiply = 0,
    Add = 1,
    Subtract = 2,
    Min = 3,
    Max = 4,
    LeakyRelu = 5,
    Abs = 6,
    LeadingZeros = 7,
    ShiftRight = 8,
    ShiftLeft = 9,
    ShiftRightLogically = 10,
    Divide = 11,
    Equal = 16,
    Unequal = 17,
    AtLeast = 18,
    Greater = 19,
    And = 33,
    Or = 34,
    Xor = 35,
    Not = 36,
    AndNot = 42,
};

/// One input, spread to the output's shape and scaled.
class Operand {
public:
    /// The bits of `broadcast` stand for the height, the width and the channels.
    Operand(FeatureMap map, int broadcast, std::optional<Value> scalar)
        : map(std::move(map)), broadcast_(broadcast), scalar_(scalar) {}

    const std::vector<Value>& row(Index y, const OutputStage& output) {
        const bool repeats = scalar_ || (broadcast_ & 1) != 0;
        if (repeats && !row_.empty()) return row_;
        row_.resize(output.row.size());
        if (scalar_) {
            std::ranges::fill(row_, scale(*scalar_ - map.zeroPoint));
            return row_;
        }
        const Index depth = output.depth;
        const Index width = (broadcast_ & 2) != 0 ? 1 : output.width;
        const bool oneChannel = (broadcast_ & 4) != 0;
        map.read(repeats ? 0 : y, width, oneChannel ? 1 : depth, row_.data(), depth);
        for (Index x = 0; oneChannel && x < width; ++x)
            std::fill_n(row_.begin() + x * depth, depth, row_[x * depth]);
        for (Index x = width; x < output.width; ++x)
            std::copy_n(row_.begin(), depth, row_.begin() + x * depth);
        if (scale.multiplier != 1 || scale.shift != 0)
            std::ranges::transform(row_, row_.begin(), scale);
        return row_;
    }

    FeatureMap map;
    Scale scale;

private:
    int broadcast_;
    std::optional<Value> scalar_;
    std::vector<Value> row_;
};

struct Operation {
    Operand first;
    Operand second;
    Scale output;
    Scale positive;  // of a leaky ReLU
    Scale negative;
};

bool isUnary(Function function) {
    return function == Function::LeakyRelu || function == Function::Abs ||
           function == Function::LeadingZeros || function == Function::Not;
}

Operation operationOfU55(const State& state, Function function) {
    if (function > Function::ShiftLeft) throw Fault("the chip has no such elementwise function");
    const Registers& registers = state.registers;
    const FeatureMap other = FeatureMap::secondInput(state);
    std::optional<Value> scalar;
    if (registers.flag(Register::Ifm2Broadcast, 7))
        scalar = registers.number(Register::Ifm2Scalar, other.isSigned);
    Operation operation{{FeatureMap::input(state), 0, {}},
                        {other, registers.bits(Register::Ifm2Broadcast, 0, 3), scalar}};
    if (!isUnary(function) && registers.flag(Register::Ifm2Broadcast, 6))
        std::swap(operation.first, operation.second);
    if (registers.flag(Register::OfmPrecision, 8))
        (function == Function::LeakyRelu ? operation.negative : operation.output) =
            globalScale(state);
    if (function != Function::Add && function != Function::Subtract) return operation;

    const int scaled = registers.bits(Register::IfmPrecision, 8, 2);
    if (scaled == 0) {
        operation.first.scale.multiplier = registers.word(Register::IfmScale) & 0xffff;
        operation.second.scale.multiplier = registers.word(Register::Ifm2Scale) & 0xffff;
        return operation;
    }
    // As in TFLite: both get headroom, one is scaled in full, and the other is halved.
    const int headroom = other.elementBytes == 1 ? 20 : 15;
    operation.first.scale = {
        registers.word(Register::IfmScale), registers.bits(Register::IfmScale, 0, 6),
        roundingOfU55(registers.bits(Register::IfmPrecision, 14, 2)), headroom};
    operation.second.scale.multiplier = 1 << (headroom - 1);
    if (scaled == 2) std::swap(operation.first.scale, operation.second.scale);
    return operation;
}

Operation operationOfU85(const State& state, Function function) {
    const Registers& registers = state.registers;
    const auto operandOf = [&](FeatureMap map, Register broadcast) {
        std::optional<Value> scalar;
        if (registers.flag(broadcast, 3)) scalar = registers.signedWord(Register::Scalar);
        return Operand(std::move(map), registers.bits(broadcast, 0, 3), scalar);
    };
    const auto scaleOf = [&](Register name) {
        return Scale(registers.word(name), registers.bits(name, 0, 6),
                     static_cast<Rounding>(registers.bits(name, 13, 1)),
                     registers.bits(name, 6, 5));
    };
    const Operand first = operandOf(FeatureMap::input(state), Register::IfmBroadcast);
    Operation operation{first,
                        isUnary(function)
                            ? first
                            : operandOf(FeatureMap::secondInput(state), Register::Ifm2Broadcast),
                        globalScale(state)};
    const bool isLeaky = function == Function::LeakyRelu;
    (isLeaky ? operation.positive : operation.first.scale) = scaleOf(Register::IfmScale);
    (isLeaky ? operation.negative : operation.second.scale) = scaleOf(Register::Ifm2Scale);
    return operation;
}

/// Calls `visit` with the function, so that each gets a loop of its own. True is -1.
template <typename Visit>
void withFunction(Function function, const Operation& operation, Rounding rounding, Visit visit) {
    const auto placesOf = [](Value count) { return static_cast<int>(count & 63); };
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * operation.first.map.elementBytes);
    switch (function) {
        case Function::Multiply: return visit(std::multiplies());
        case Function::Add: return visit(std::plus());
        case Function::Subtract: return visit(std::minus());
        case Function::Min: return visit(std::ranges::min);
        case Function::Max: return visit(std::ranges::max);
        case Function::LeakyRelu:
            return visit([&](Value a, Value) {
                return a < 0 ? operation.negative(a) : operation.positive(a);
            });
        case Function::Abs: return visit([](Value a, Value) { return a < 0 ? -a : a; });
        case Function::LeadingZeros:
            return visit(
                [](Value a, Value) { return std::countl_zero(static_cast<std::uint32_t>(a)); });
        case Function::ShiftRight:
            return visit([&](Value a, Value b) { return Scale(1, placesOf(b), rounding)(a); });
        case Function::ShiftLeft: return visit([&](Value a, Value b) { return a << placesOf(b); });
        case Function::ShiftRightLogically:
            return visit(
                [&](Value a, Value b) { return static_cast<Value>((a & mask) >> placesOf(b)); });
        case Function::Divide:
            return visit([](Value a, Value b) {
                if (b == -1) return -a;
                return b == 0 ? 0 : a / b;
            });
        case Function::Equal: return visit([](Value a, Value b) { return a == b ? -1 : 0; });
        case Function::Unequal: return visit([](Value a, Value b) { return a != b ? -1 : 0; });
        case Function::AtLeast: return visit([](Value a, Value b) { return a >= b ? -1 : 0; });
        case Function::Greater: return visit([](Value a, Value b) { return a > b ? -1 : 0; });
        case Function::And: return visit(std::bit_and());
        case Function::Or: return visit(std::bit_or());
        case Function::Xor: return visit(std::bit_xor());
        case Function::Not: return visit([](Value a, Value) { return ~a; });
        case Function::AndNot: return visit([](Value a, Value b) { return a & ~b; });
    }
    throw Fault("the chip has no such elementwise function");
}

}  // namespace

void computeElementwise(State& state, int mode) {
    const auto function = static_cast<Function>(mode);
    Operation operation =
        state.chip.isU85 ? operationOfU85(state, function) : operationOfU55(state, function);
    OutputStage output(state, operation.output);
    for (Index y = 0; y < output.height; ++y) {
        const std::vector<Value>& first = operation.first.row(y, output);
        const std::vector<Value>& second =
            isUnary(function) ? first : operation.second.row(y, output);
        withFunction(function, operation, outputRounding(state), [&](auto compute) {
            std::ranges::transform(first, second, output.row.begin(), compute);
        });
        output.finish(y);
    }
}

}  // namespace lowerdeck::npu
