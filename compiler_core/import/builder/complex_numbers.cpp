#include "compiler_core/import/builder/complex_numbers.h"

#include "compiler_core/base/ranges.h"

namespace lowerdeck::importing {

namespace {

Refused notOnComplex(std::string_view op) {
    return Refused(
        fail("{} of complex numbers is not supported; take abs, real or imag first", op));
}

bool actsOnEachPart(std::string_view name) {
    return isAmong(name, {"reshape",       "view",      "_unsafe_view",    "permute",
                          "transpose",     "t",         "squeeze",         "unsqueeze",
                          "flatten",       "unflatten", "slice",           "narrow",
                          "select",        "expand",    "split",           "split_with_sizes",
                          "chunk",         "unbind",    "contiguous",      "clone",
                          "alias",         "detach",    "lift_fresh_copy", "resolve_conj",
                          "flip",          "roll",      "repeat",          "fft_fftshift",
                          "fft_ifftshift", "index",     "index_select",    "cat",
                          "stack",         "neg",       "constant_pad_nd", "sum",
                          "mean"});
}

}  // namespace

Operand ComplexNumbers::declare(const Complex& value, std::shared_ptr<RealViews> views) {
    const Operand variable = variables_.declare(value.real);
    if (!value.imaginary) return variable;
    if (!builder_.isFloat(value.real) || !builder_.isFloat(*value.imaginary))
        throw Refused(fail("complex numbers must have float32 parts"));
    known_[variable.index] = {*value.imaginary, std::move(views)};
    return variable;
}

Operand ComplexNumbers::number(double real, double imaginary) {
    return declare({builder_.filled({}, static_cast<float>(real)),
                    builder_.filled({}, static_cast<float>(imaginary))});
}

Operand ComplexNumbers::promoted(Operand variable) {
    if (isComplex(variable)) return variable;
    const Complex real{builder_.cast(variables_.read(variable), DType::Float32), {}};
    return declare({real.real, imaginaryOrZeros(real)});
}

Operand ComplexNumbers::fromPairs(Value pairs) {
    const auto part = [&](std::int64_t index) {
        return builder_.aten("aten::select.int", {pairs, -1L, index});
    };
    return declare({part(0), part(1)});
}

Operand ComplexNumbers::realView(Operand complex, Value value) {
    return known_.at(complex.index).views->emplace_back(variables_.declare(value), value).first;
}

Complex ComplexNumbers::read(const Argument& argument) {
    if (const auto* whole = std::get_if<std::int64_t>(&argument))
        return {builder_.filled({}, static_cast<float>(*whole)), {}};
    if (const auto* real = std::get_if<double>(&argument))
        return {builder_.filled({}, static_cast<float>(*real)), {}};
    const auto variable = std::get<Operand>(argument);
    const auto found = known_.find(variable.index);
    if (found == known_.end()) return {variables_.read(variable), {}};
    for (const auto& [view, value] : *found->second.views) {
        if (variables_.read(view) != value)
            throw Refused(fail("it reads complex numbers that were changed in place"));
    }
    return {variables_.read(variable), found->second.imaginary};
}

Value ComplexNumbers::imaginaryOrZeros(const Complex& value) {
    return value.imaginary ? *value.imaginary : builder_.filled(builder_.shape(value.real), 0);
}

Value ComplexNumbers::power(const Complex& value) {
    using enum Binary::Kind;
    const Value imaginary = value.imaginary.value();
    return builder_.binary(Add, builder_.binary(Mul, value.real, value.real),
                           builder_.binary(Mul, imaginary, imaginary));
}

Complex ComplexNumbers::conjugate(const Complex& value) {
    return {value.real, builder_.aten("aten::neg", {value.imaginary.value()})};
}

Complex ComplexNumbers::polar(Value magnitude, Value angle) {
    return complexProduct(
        builder_, "aten::mul.Tensor", {magnitude, {}},
        {builder_.aten("aten::cos", {angle}), builder_.aten("aten::sin", {angle})});
}

std::optional<Operand> ComplexNumbers::make(const AtenCall& call, const Call& onValues) {
    const std::string_view name = onValues.name();
    if (isFourierTransform(name))
        return declare(fourierTransform(onValues, builder_, read(call.arguments[0])));
    if (name == "polar") return declare(polar(onValues.self(), onValues.tensor("angle")));
    if (name == "complex") {
        const Values parts = builder_.apply(
            {"aten::broadcast_tensors", {Values{onValues.self(), onValues.tensor("imag")}}, {}});
        return declare({parts.at(0), parts.at(1)});
    }
    if (name == "view_as_complex") {
        const Operand result = fromPairs(onValues.self());
        known_.at(result.index)
            .views->emplace_back(std::get<Operand>(call.arguments[0]), onValues.self());
        return result;
    }
    if (name != "stft") return {};
    if (isComplex(std::get<Operand>(call.arguments[0]))) throw notOnComplex(call.op);
    const Complex spectrum = shortTimeTransform(onValues, builder_);
    if (onValues.flag("return_complex")) return declare(spectrum);
    return variables_.declare(
        builder_.aten("aten::stack", {Values{spectrum.real, spectrum.imaginary.value()}, -1L}));
}

std::optional<Operand> ComplexNumbers::takeApart(const AtenCall& call, std::string_view name) {
    if (!isAmong(name, {"real", "imag", "view_as_real", "angle", "abs"})) return {};
    const auto self = std::get<Operand>(call.arguments[0]);
    const Complex value = read(self);
    const Value imaginary = value.imaginary.value();
    if (name == "real" || name == "imag")
        return realView(self, name == "real" ? value.real : imaginary);
    if (name == "view_as_real")
        return realView(self, builder_.aten("aten::stack", {Values{value.real, imaginary}, -1L}));
    if (name == "angle")
        return variables_.declare(builder_.aten("aten::atan2", {imaginary, value.real}));
    const Value squared = power(value);
    const Value magnitude = builder_.unary(Unary::Kind::Sqrt, squared);
    powers_[magnitude.index] = squared;
    return variables_.declare(magnitude);
}

std::optional<Complex> ComplexNumbers::compute(const AtenCall& call, const Call& onValues) {
    const std::string_view name = onValues.name();
    const auto operand = [&](std::size_t index) { return read(call.arguments.at(index)); };
    if (isAmong(name, {"conj", "_conj", "conj_physical"})) return conjugate(operand(0));
    if (name == "exp")
        return polar(builder_.aten("aten::exp", {operand(0).real}), operand(0).imaginary.value());
    if (name == "mul" || name == "matmul" || name == "mm" || name == "bmm")
        return complexProduct(builder_, name == "mul" ? "aten::mul.Tensor" : "aten::matmul",
                              operand(0), operand(1));
    if (name == "div" && !onValues.has("rounding_mode")) {
        const Complex divisor = operand(1);
        const Complex above = divisor.imaginary ? complexProduct(builder_, "aten::mul.Tensor",
                                                                 operand(0), conjugate(divisor))
                                                : operand(0);
        const Value below = divisor.imaginary ? power(divisor) : divisor.real;
        return Complex{builder_.aten("aten::div.Tensor", {above.real, below}),
                       builder_.aten("aten::div.Tensor", {above.imaginary.value(), below})};
    }
    if ((name != "add" && name != "sub") || onValues.holds<Value>("alpha")) return {};
    const auto sum = [&](Value left, Value right) {
        return builder_.aten(fmt::format("aten::{}.Tensor", name),
                             {left, right, onValues.real("alpha", 1)});
    };
    const Complex left = operand(0);
    const Complex right = operand(1);
    return Complex{sum(left.real, right.real),
                   sum(imaginaryOrZeros(left), imaginaryOrZeros(right))};
}

Operands ComplexNumbers::runOnEachPart(const AtenCall& call, bool isView) {
    AtenCall real = call;
    forEachOperand(real.arguments, [&](Operand& operand) { operand = read(operand).real; });
    // Only the first argument is data. The others are indices.
    AtenCall imaginary = real;
    std::vector data{call.arguments[0]};
    forEachOperand(data, [&](Operand& operand) { operand = imaginaryOrZeros(read(operand)); });
    imaginary.arguments[0] = data[0];

    const Values reals = builder_.apply(std::move(real));
    const Values imaginaries = builder_.apply(std::move(imaginary));
    const auto views = isView ? known_.at(std::get<Operand>(call.arguments[0]).index).views
                              : std::make_shared<RealViews>();
    Operands results;
    for (std::size_t i = 0; i < reals.size(); ++i)
        results.push_back(declare({reals[i], imaginaries.at(i)}, views));
    return results;
}

std::optional<Operands> ComplexNumbers::run(const AtenCall& call) {
    const Schema& schema = schemaOf(call.op);
    const std::string_view name = Call(builder_, schema, call).name();
    const bool mayMake =
        isFourierTransform(name) || isAmong(name, {"stft", "polar", "complex", "view_as_complex"});
    if ((known_.empty() && !mayMake) || !call.op.starts_with("aten::")) {
        forEachOperand(call.arguments, [&](Operand operand) {
            if (isComplex(operand)) throw notOnComplex(call.op);
        });
        return {};
    }
    bool readsComplex = false;
    AtenCall plain = call;
    forEachOperand(plain.arguments, [&](Operand& operand) {
        readsComplex |= isComplex(operand);
        operand = variables_.read(operand);
    });
    const Call onValues(builder_, schema, plain);
    if (std::ranges::any_of(schema.parameters, &Parameter::written)) {
        if (readsComplex) throw notOnComplex(call.op);
        return {};
    }
    if (const std::optional<Operand> made = make(call, onValues)) return Operands{*made};
    if (!readsComplex) {
        // A power needs no root.
        const bool squares = call.op == "aten::square" || (call.op == "aten::pow.Tensor_Scalar" &&
                                                           onValues.real("exponent") == 2);
        if (!squares || !powers_.contains(onValues.self().index)) return {};
        return Operands{variables_.declare(powers_.at(onValues.self().index))};
    }
    if (actsOnEachPart(name) && !onValues.has("dtype") && onValues.real("value") == 0)
        return runOnEachPart(call, schema.mayReturnView);
    if (const std::optional<Operand> part = takeApart(call, name)) return Operands{*part};
    if (const std::optional<Complex> result = compute(call, onValues))
        return Operands{declare(*result)};
    throw notOnComplex(call.op);
}

}  // namespace lowerdeck::importing
