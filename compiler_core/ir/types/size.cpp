#include "compiler_core/ir/types/size.h"

namespace lowerdeck {
namespace {

bool isNumber(const Size& size, std::int64_t value) {
    return size.kind == Size::Kind::Number && size.value == value;
}

Size combined(Size::Kind kind, Size left, Size right) {
    const bool isKnown = left.kind == Size::Kind::Number && right.kind == Size::Kind::Number;
    const Size size{.kind = kind, .operands = {std::move(left), std::move(right)}};
    return isKnown ? Size::number(size.at({})) : size;
}

}  // namespace

std::int64_t Size::at(const InputShapes& shapes) const {
    if (kind == Kind::Number) return value;
    if (kind == Kind::Dimension) return shapes[input][value];
    // The numbers come from a file, so an overflow must only give a wrong size.
    const std::int64_t left = operands[0].at(shapes);
    const std::int64_t right = operands[1].at(shapes);
    std::int64_t result = 0;
    if (kind == Kind::Sum) {
        __builtin_add_overflow(left, right, &result);
    } else if (kind == Kind::Product) {
        __builtin_mul_overflow(left, right, &result);
    } else if (right > 0) {
        result = left / right - (left % right < 0 ? 1 : 0);
    }
    return result;
}

Hash Size::hash() const {
    Hash hash = hashOf(kind, value, input);
    for (const Size& operand : operands) hash = hashOf(hash, operand.hash());
    return hash;
}

Size operator+(Size left, Size right) {
    if (isNumber(left, 0)) return right;
    return isNumber(right, 0) ? left : combined(Size::Kind::Sum, std::move(left), std::move(right));
}

Size operator*(Size left, Size right) {
    if (isNumber(left, 1)) return right;
    return isNumber(right, 1) ? left
                              : combined(Size::Kind::Product, std::move(left), std::move(right));
}

Size operator/(Size left, Size right) {
    return isNumber(right, 1) ? left
                              : combined(Size::Kind::Quotient, std::move(left), std::move(right));
}

}  // namespace lowerdeck
