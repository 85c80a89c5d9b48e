#include <cmath>

#include "compiler_core/passes/fusion/fusion.h"

namespace lowerdeck::fusion {
namespace {

using enum Binary::Kind;

/// Goes from a norm's last operator back to the tensor whose squares it sums.
class NormReader {
public:
    NormReader(const Rewriter& rewriter, const Node& last)
        : rewriter_(rewriter), origins_(last.origins) {}

    /// The norm, if `factor` is the root of the squares of `values`, or with `inverse` one over it.
    std::optional<Normalize> read(ValueId values, ValueId factor, bool inverse) {
        at_ = factor;
        if (const Binary* op = plainBinary();
            inverse && op != nullptr && op->kind == Div && numberAt(here().lhs()) == 1) {
            inverse = false;
            enter(operands::rhs);
        }
        // A floor outside the root matters only to a row of zeros, as one inside it does.
        constexpr double maxFloor = 1e-5;
        if (const std::optional<double> floor = inverse ? std::nullopt : floorHere()) {
            if (*floor > maxFloor) return {};
            epsilon_ = *floor * *floor;
            enter(operands::input);
        }
        const auto* root = here().as<Unary>();
        if (root == nullptr || root->kind != (inverse ? Unary::Kind::Rsqrt : Unary::Kind::Sqrt))
            return {};
        enter(operands::input);
        while (takeNumber()) enter(operands::input);

        const auto* sum = here().as<Reduce>();
        if (sum == nullptr || here().has(OpTrait::Selection)) return {};
        Normalize norm{sum->dims};
        if (sum->kind == Reduce::Kind::Sum)
            factor_ *= static_cast<double>(
                elementCount(permute(rewriter_.shapeOf(here().input()), sum->dims)));
        enter(operands::input);
        const Binary* square = plainBinary();
        const auto isValues = [&](ValueId id) {
            return rewriter_[id].key == rewriter_[values].key;
        };
        if (square == nullptr || square->kind != Mul ||
            !std::ranges::all_of(here().inputs, isValues) || !(factor_ > 0) || epsilon_ < 0)
            return {};
        enter(operands::input);
        at_ = values;
        norm.centred = takeMean(norm.dims);
        norm.epsilon = epsilon_ / factor_;
        norm.gain = 1 / std::sqrt(factor_);
        return norm;
    }

    /// After `read`, the norm's input.
    [[nodiscard]] ValueId input() const { return at_; }
    [[nodiscard]] const Origins& origins() const { return origins_; }

private:
    [[nodiscard]] const Node& here() const { return rewriter_[at_]; }

    void enter(std::size_t operand) {
        origins_ = merged(std::move(origins_), here().origins);
        at_ = here().inputs[operand];
    }

    [[nodiscard]] const Binary* plainBinary() const {
        const auto* op = here().as<Binary>();
        return op != nullptr && !op->clamp.bounded() ? op : nullptr;
    }

    [[nodiscard]] std::optional<double> numberAt(ValueId id) const {
        const Tensor* number = rewriter_.floatConstant(id);
        if (number == nullptr || number->size() != 1) return {};
        return number->elements<float>()[0];
    }

    /// The number that is added here, or that the value is held above.
    [[nodiscard]] std::optional<double> floorHere() const {
        if (const auto* op = here().as<Clamp>(); op != nullptr && std::isinf(op->clamp.high))
            return op->clamp.low >= 0 ? std::optional<double>(op->clamp.low) : std::nullopt;
        const Binary* op = plainBinary();
        return op != nullptr && op->kind == Add ? numberAt(here().rhs()) : std::nullopt;
    }

    bool takeNumber() {
        constexpr double maxFloor = 1e-10;
        if (const std::optional<double> floor = floorHere()) {
            if (here().is<Clamp>() && *floor > maxFloor) return false;
            epsilon_ += factor_ * *floor;
            return true;
        }
        const Binary* op = plainBinary();
        const std::optional<double> number = op != nullptr ? numberAt(here().rhs()) : std::nullopt;
        if (!number || (op->kind != Mul && op->kind != Div)) return false;
        factor_ *= op->kind == Mul ? *number : 1 / *number;
        return true;
    }

    bool takeMean(const Shape& dims) {
        const Binary* op = plainBinary();
        if (op == nullptr || op->kind != Sub) return false;
        const Node& mean = rewriter_[here().rhs()];
        const auto* reduce = mean.as<Reduce>();
        if (reduce == nullptr || reduce->kind != Reduce::Kind::Mean || reduce->dims != dims ||
            mean.input() != here().lhs())
            return false;
        origins_ = merged(std::move(origins_), mean.origins);
        enter(operands::lhs);
        return true;
    }

    const Rewriter& rewriter_;
    ValueId at_ = 0;
    // Under the root lies factor_ * here() + epsilon_.
    double factor_ = 1;
    double epsilon_ = 0;
    Origins origins_;
};

}  // namespace

std::optional<ValueId> fuseNorm(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Binary>();
    if (op == nullptr || (op->kind != Mul && op->kind != Div)) return {};
    for (std::size_t side = 0; side < (op->kind == Mul ? 2 : 1); ++side) {
        NormReader reader(rewriter, node);
        const std::optional<Normalize> norm =
            reader.read(node.inputs[side], node.inputs[1 - side], op->kind == Mul);
        if (!norm || rewriter.shapeOf(reader.input()) != node.type.shape ||
            !runsInIntegers(rewriter.recipe(), reader.origins()) ||
            clipsWithin(rewriter.recipe(), reader.origins()))
            continue;
        const ValueId normalized = rewriter.emit(*norm, {reader.input()}, reader.origins());
        return op->clamp.bounded() ? rewriter.emit(Clamp{op->clamp}, {normalized}) : normalized;
    }
    return {};
}

}  // namespace lowerdeck::fusion
