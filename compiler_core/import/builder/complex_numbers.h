#pragma once

#include "compiler_core/import/builder/fourier.h"
#include "compiler_core/import/builder/variables.h"

namespace lowerdeck::importing {

/// Complex tensors as pairs of real ones, since no back end has them. A complex variable holds its
/// real part.
class ComplexNumbers {
public:
    ComplexNumbers(GraphBuilder& builder, Variables& variables)
        : builder_(builder), variables_(variables) {}

    [[nodiscard]] bool isComplex(Operand variable) const { return known_.contains(variable.index); }
    Operand number(double real, double imaginary);
    /// Of a real variable, or of one that is complex already.
    Operand promoted(Operand variable);
    /// From a tensor whose last dimension holds the two parts.
    Operand fromPairs(Value pairs);
    /// Nothing for a call that neither reads nor makes complex numbers.
    std::optional<Operands> run(const AtenCall& call);

private:
    /// Real variables that share memory with some complex ones, and the values that they had.
    using RealViews = std::vector<std::pair<Operand, Value>>;
    struct Variable {
        Value imaginary;
        std::shared_ptr<RealViews> views;
    };

    Operand declare(const Complex& value,
                    std::shared_ptr<RealViews> views = std::make_shared<RealViews>());
    Operand realView(Operand complex, Value value);
    /// Of a real or complex variable, or of a number.
    Complex read(const Argument& argument);
    Value imaginaryOrZeros(const Complex& value);
    Value power(const Complex& value);
    Complex conjugate(const Complex& value);
    Complex polar(Value magnitude, Value angle);

    std::optional<Operand> make(const AtenCall& call, const Call& onValues);
    std::optional<Operand> takeApart(const AtenCall& call, std::string_view name);
    std::optional<Complex> compute(const AtenCall& call, const Call& onValues);
    /// For an operator that treats both parts alike.
    Operands runOnEachPart(const AtenCall& call, bool isView);

    GraphBuilder& builder_;
    Variables& variables_;
    std::map<std::size_t, Variable> known_;
    std::map<std::size_t, Value> powers_;  // by the value of their roots
};

}  // namespace lowerdeck::importing
