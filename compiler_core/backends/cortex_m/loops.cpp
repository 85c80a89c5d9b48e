#include "compiler_core/backends/cortex_m/loops.h"

#include <algorithm>

namespace lowerdeck::cortex_m {

CallView::CallView(const Method& method, const Instruction& instruction, bool helium)
    : call(std::get<KernelCall>(instruction.call)),
      helium(helium),
      result(method.slots[instruction.results.at(0).index].type.physicalShape()),
      elements(elementCount(result)),
      elementBytes(static_cast<std::int64_t>(
          sizeOf(method.slots[instruction.results.at(0).index].type.dtype))),
      method_(method) {}

Shape CallView::shapeOf(Operand operand) const {
    return method_.slots[operand.index].type.physicalShape();
}

Pair CallView::pair(std::size_t index, Pair otherwise) const {
    const auto* list = std::get_if<Shape>(&call.arguments.at(index));
    if (list == nullptr || list->empty()) return otherwise;
    return {list->front(), (*list)[list->size() > 1 ? 1 : 0]};
}

Coverage Sliding::over(Pair from, Pair to) const {
    Pair inside{};
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::int64_t tap = 0; tap < kernel[side]; ++tap) {
            const std::int64_t offset = tap * dilation[side] - padding[side];
            const std::int64_t first = chunksOf(std::max<std::int64_t>(-offset, 0), stride[side]);
            const std::int64_t end =
                std::min(chunksOf(from[side] - offset, stride[side]), to[side]);
            inside[side] += std::max<std::int64_t>(end - first, 0);
        }
    }
    return {inside[0] * to[1], inside[0] * inside[1]};
}

std::int64_t countBefore(const Shape& shape, std::int64_t dim) {
    const std::int64_t rank = std::ssize(shape);
    const std::int64_t end = std::clamp<std::int64_t>(dim < 0 ? dim + rank : dim, 0, rank);
    return elementCount({shape.begin(), shape.begin() + end});
}

Loops loopsOf(const Method& method, const Instruction& instruction, bool helium) {
    static const LoopTable table = [] {
        LoopTable all = cmsisNnLoops();
        all.merge(portableLoops());
        return all;
    }();
    const CallView view(method, instruction, helium);
    if (view.elements == 0) return {};
    if (const auto found = table.find(view.call.op); found != table.end())
        return found->second(view);
    // Any other is taken to pass once over its result, or over its input if it reduces that.
    const bool hasInput =
        !view.call.arguments.empty() && std::holds_alternative<Operand>(view.call.arguments[0]);
    return {view.call.op, {std::max(view.elements, hasInput ? elementCount(view.shape(0)) : 0)}};
}

}  // namespace lowerdeck::cortex_m
