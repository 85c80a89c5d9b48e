#pragma once

#include "compiler_core/import/builder/variables.h"

namespace lowerdeck::importing {

/// The complex tensors that `stft` gives, as pairs of real ones. A complex variable holds its real
/// part.
class Spectra {
public:
    Spectra(GraphBuilder& builder, Variables& variables)
        : builder_(builder), variables_(variables) {}

    [[nodiscard]] bool isComplex(Operand variable) const {
        return imaginary_.contains(variable.index);
    }
    /// Nothing for a call that has no spectrum in it.
    std::optional<Operands> run(const AtenCall& call);

private:
    struct Parts {
        Value real;
        Value imaginary;
    };

    Parts transform(const Call& call);
    Operand declare(Parts parts);
    Value stacked(Parts parts);
    Operand runOnComplex(AtenCall onValues, const Schema& schema, Parts parts);

    GraphBuilder& builder_;
    Variables& variables_;
    std::map<std::size_t, Value> imaginary_;  // by variable
    std::map<std::size_t, Value> powers_;     // by the value of their roots
};

}  // namespace lowerdeck::importing
