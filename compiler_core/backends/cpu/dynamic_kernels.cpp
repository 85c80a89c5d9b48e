#include "compiler_core/backends/cpu/dynamic_kernels.h"

#include "compiler_core/backends/api/kernel_backend.h"

namespace lowerdeck {
namespace {

Error otherKernels() {
    return fail("it needs other kernels at other sizes");
}

class Generalizer {
public:
    Generalizer(std::span<const Lowered> probes, const DynamicShapes& shapes) : shapes_(shapes) {
        for (const Lowered& probe : probes)
            sequences_.push_back(&dynamic_cast<KernelSequence&>(*probe));
    }

    Result<void> run() {
        KernelSequence& first = *sequences_.front();
        for (const KernelSequence* other : sequences_) {
            if (other->slots.size() != first.slots.size() || other->results != first.results ||
                other->instructions.size() != first.instructions.size())
                return otherKernels();
        }
        for (std::size_t i = 0; i < first.slots.size(); ++i) LD_TRY(bound(i));
        for (std::size_t i = 0; i < first.instructions.size(); ++i) LD_TRY(generalize(i));
        return {};
    }

private:
    Result<void> bound(std::size_t index) {
        Slot& slot = sequences_.front()->slots[index];
        std::vector<Shape> shapes;
        for (const KernelSequence* sequence : sequences_) {
            const Slot& other = sequence->slots[index];
            if (other.content != slot.content || other.aliasOf != slot.aliasOf)
                return otherKernels();
            shapes.push_back(other.type.shape);
        }
        const std::optional<Shape> greatest = LD_TRY(upperBound(shapes));
        slot.isDynamic = greatest.has_value();
        if (greatest) slot.type.shape = *greatest;
        return {};
    }

    Result<void> generalize(std::size_t index) {
        const auto callOf = [&](KernelSequence* sequence) -> KernelCall& {
            return std::get<KernelCall>(sequence->instructions[index].call);
        };
        KernelCall& call = callOf(sequences_.front());
        for (KernelSequence* other : sequences_) {
            if (callOf(other).op != call.op) return otherKernels();
        }
        for (std::size_t k = 0; k < call.arguments.size(); ++k) {
            const auto arguments = transformed<Argument>(
                sequences_, [&](KernelSequence* each) { return callOf(each).arguments.at(k); });
            if (std::ranges::count(arguments, arguments.front()) == std::ssize(arguments)) continue;
            std::optional<Argument> general =
                generalArgument(arguments, call.op == "aten::view_copy.out");
            if (!general)
                return fail("no formula gives the arguments of {} at every size", call.op);
            call.arguments[k] = *std::move(general);
        }
        return {};
    }

    /// With `infers`, the kernel works out one size of a list for itself.
    std::optional<Argument> generalArgument(const std::vector<Argument>& arguments, bool infers) {
        std::vector<Shape> lists;
        for (const Argument& argument : arguments) {
            const auto* number = std::get_if<std::int64_t>(&argument);
            const auto* list = std::get_if<Shape>(&argument);
            if (number == nullptr && list == nullptr) return {};
            lists.push_back(number != nullptr ? Shape{*number} : *list);
            if (lists.back().size() != lists.front().size()) return {};
        }
        std::vector<Shape> items;
        Shape inferred;
        for (std::size_t i = 0; i < lists.front().size(); ++i) {
            const Shape& item = items.emplace_back(
                transformed<std::int64_t>(lists, [&](const Shape& list) { return list[i]; }));
            inferred.push_back(
                std::ranges::count(item, item.front()) == std::ssize(item) ? item.front() : -1);
        }
        if (infers && std::ranges::count(inferred, -1) == 1) return inferred;
        Operands sizes;
        for (const Shape& item : items) {
            std::optional<Size> formula = shapes_.formulaFor(item);
            if (!formula) return {};
            sizes.push_back(sequences_.front()->add({.size = std::move(formula)}));
        }
        return std::holds_alternative<Shape>(arguments.front()) ? Argument{sizes}
                                                                : Argument{sizes.front()};
    }

    const DynamicShapes& shapes_;
    std::vector<KernelSequence*> sequences_;
};

}  // namespace

Result<void> generalizeKernels(std::span<const Lowered> probes, const DynamicShapes& shapes) {
    return probes.front() ? Generalizer(probes, shapes).run() : Result<void>();
}

}  // namespace lowerdeck
