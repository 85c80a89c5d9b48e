#include "compiler_core/backends/cortex_m/writer.h"

namespace lowerdeck::cortex_m {
namespace {

Shape storedShape(const KernelWriter& cpu, std::size_t input) {
    return cpu.context.inMemoryOrder(cpu.context.input(input).shape);
}

/// Floats are not rounded only to be moved: they go on to the portable kernels.
Traits moves(Layout layout, RangeRule range = RangeRule::KeepInput) {
    return {{schemes::fp32, schemes::a8w8}, layout, range};
}

Traits reshapeTraits(const Reshape& /*op*/, const Candidate& candidate) {
    return moves(layoutOfReshape(candidate.graph, candidate.node));
}

Result<Operand> lowerReshape(const Reshape& /*op*/, KernelWriter& /*cpu*/) {
    return Operand{0};
}

Result<Operand> lowerPermute(const Permute& op, KernelWriter& cpu) {
    return cpu.transpose({0}, cpu.shapeOf({0}), storedPermutation(cpu.context, op.order));
}

Result<Operand> lowerReorder(const Reorder& /*op*/, KernelWriter& cpu) {
    return lowerPermute({{0, 1, 2, 3}}, cpu);
}

Result<Operand> lowerExpand(const Expand& /*op*/, KernelWriter& cpu) {
    return cpu.expand(cpu.input(0), storedShape(cpu, 0), cpu.context.result().physicalShape());
}

Result<Operand> lowerSlice(const Slice& op, KernelWriter& cpu) {
    const Shape begin = cpu.context.inMemoryOrder(op.begin);
    const Shape size = cpu.context.inMemoryOrder(op.size);
    Shape shape = storedShape(cpu, 0);
    Operand values = cpu.input(0);
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        if (shape[dim] == size[dim]) continue;
        values = cpu.view(values, shape);
        shape[dim] = size[dim];
        values = cpu.move("aten::slice_copy.Tensor_out",
                          {values, dim, begin[dim], begin[dim] + size[dim], 1L}, shape);
    }
    return values;
}

Result<Operand> lowerPad(const Pad& op, KernelWriter& cpu) {
    return cpu.pad(cpu.input(0), storedShape(cpu, 0), cpu.context.inMemoryOrder(op.before),
                   cpu.context.inMemoryOrder(op.after), cpu.stored(op.value));
}

Result<Operand> lowerConcat(const Concat& op, KernelWriter& cpu) {
    Operands parts;
    for (std::size_t i = 0; i < cpu.context.node().inputs.size(); ++i)
        parts.push_back(cpu.view(cpu.input(i), storedShape(cpu, i)));
    return cpu.move("aten::cat.out", {parts, cpu.context.physicalDim(op.dim)},
                    cpu.context.result().physicalShape());
}

/// Each pixel as a block of pixels.
Result<Operand> lowerResize(const Resize& op, KernelWriter& cpu) {
    const Shape from = storedShape(cpu, 0);
    if (op.kind != Resize::Kind::Nearest || op.size[0] % from[1] != 0 || op.size[1] % from[2] != 0)
        return fail("the Cortex-M kernels can only repeat pixels by whole factors");
    const auto repeated = [&](Operand values, std::int64_t times, const Shape& rows) {
        if (times == 1) return values;
        return cpu.move("aten::cat.out", {Operands(times, cpu.view(values, rows)), 1L},
                        {rows[0], times * rows[1]});
    };
    const std::int64_t rows = from[0] * from[1];
    const Operand wide = repeated(cpu.input(0), op.size[1] / from[2], {rows * from[2], from[3]});
    return repeated(wide, op.size[0] / from[1], {rows, op.size[1] * from[3]});
}

}  // namespace

Rows movementRows() {
    return {
        {reshapeTraits, lowerReshape},
        {moves(Layout::Free), lowerPermute},
        {moves(Layout::Free), lowerReorder},
        {moves(Layout::Uniform), lowerExpand},
        {moves(Layout::Uniform), lowerSlice},
        {[](const Pad& op) { return moves(Layout::Uniform, rangeOfPad(op)); }, lowerPad},
        {moves(Layout::Uniform, RangeRule::ImposeOnInputs), lowerConcat},
        {moves(Layout::ChannelsLast), lowerResize},
    };
}

}  // namespace lowerdeck::cortex_m
