#include <algorithm>

#include "compiler_core/backends/qnn/operators.h"

namespace lowerdeck::qnn {
namespace {

std::int64_t dimOf(const Aten& op, std::size_t argument, const FragmentBuilder& htp) {
    const std::int64_t dim = std::get<std::int64_t>(op.arguments.at(argument));
    return dim < 0 ? dim + htp.context().result().rank() : dim;
}

Result<Operand> logSoftmax(const Aten& op, FragmentBuilder& htp) {
    return alongDim(htp, "LogSoftmax", dimOf(op, 1, htp));
}

/// The importer leaves a slice generic if its step does not divide its length.
Result<Operand> steppedSlice(const Aten& op, FragmentBuilder& htp) {
    const std::int64_t dim = dimOf(op, 1, htp);
    const Shape from = around(htp.context().input(0).shape, dim);
    const auto* given = std::get_if<std::int64_t>(&op.arguments.at(2));
    std::int64_t start = given != nullptr ? *given : 0;
    if (start < 0) start = std::max<std::int64_t>(start + from[1], 0);
    return stridedSlice(htp, htp.reshape(htp.input(0), from), {0, start, 0},
                        around(htp.context().result().shape, dim),
                        {1, std::get<std::int64_t>(op.arguments.at(4)), 1});
}

Result<Operand> reflectionPad(const Aten& op, FragmentBuilder& htp) {
    const auto& sides = std::get<Shape>(op.arguments.at(1));  // left, right, top, bottom
    if (htp.context().result().rank() != 4 || std::ranges::min(sides) < 0)
        return fail("the HTP reflects only a batch of images, and only outwards");
    constexpr int mirrorReflect = 2;
    const Shape amounts{0, 0, sides[2], sides[3], sides[0], sides[1], 0, 0};
    return htp.add("Pad", {htp.input(0)}, htp.result().shape,
                   {count("scheme", mirrorReflect), table("pad_amount", amounts, 2)});
}

struct Entry {
    std::string_view op;
    Result<Operand> (*lower)(const Aten&, FragmentBuilder&);
    bool onlyMoves = true;
    Layout layout = Layout::Contiguous;
};

const Entry* find(const Aten& op) {
    static constexpr std::array entries = std::to_array<Entry>({
        {"aten::_log_softmax", logSoftmax, false},
        {"aten::reflection_pad2d", reflectionPad, true, Layout::ChannelsLast},
        {"aten::slice.Tensor", steppedSlice},
    });
    const auto* found = std::ranges::find(entries, op.op, &Entry::op);
    return found == entries.end() ? nullptr : found;
}

}  // namespace

Result<void> requireLowering(const Aten& op) {
    if (find(op) == nullptr) return noLowering(op.op);
    return {};
}

Traits traits(const Aten& op, const Candidate& /*candidate*/) {
    const Entry* entry = find(op);
    if (entry == nullptr || !entry->onlyMoves) return {};
    return anyPrecision(entry->layout, RangeRule::KeepInput);
}

Result<Operand> lower(const Aten& op, FragmentBuilder& htp) {
    return find(op)->lower(op, htp);
}

}  // namespace lowerdeck::qnn
