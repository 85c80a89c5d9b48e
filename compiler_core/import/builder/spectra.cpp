#include "compiler_core/import/builder/spectra.h"

#include <cmath>
#include <numbers>

#include "compiler_core/import/builder/call.h"

namespace lowerdeck::importing {
namespace {

/// With the window centred in `size` samples, as filters of a 1-D convolution.
Tensor fourierFilters(std::span<const float> window, std::int64_t size, std::int64_t bins,
                      double gain, bool imaginary) {
    std::vector<float> filters(bins * size);
    const std::int64_t first = (size - std::ssize(window)) / 2;
    for (std::int64_t bin = 0; bin < bins; ++bin) {
        for (std::int64_t i = first; i < first + std::ssize(window); ++i) {
            const double angle = -2 * std::numbers::pi * static_cast<double>(bin * i % size) /
                                 static_cast<double>(size);
            filters[bin * size + i] = static_cast<float>(
                gain * window[i - first] * (imaginary ? std::sin(angle) : std::cos(angle)));
        }
    }
    return Tensor::of({bins, 1, size}, std::move(filters));
}

}  // namespace

Spectra::Parts Spectra::transform(const Call& call) {
    if (!call.onFloats() || (call.has("window") && !builder_.isConstant(call.tensor("window"))) ||
        call.flag("align_to_window"))
        throw Refused(
            fail("stft needs float32 sound and a constant window, with no align_to_window"));
    const std::int64_t size = call.integer("n_fft");
    const std::int64_t hop = call.has("hop_length") ? call.integer("hop_length") : size / 4;
    const std::int64_t bins = call.real("onesided", 1) != 0 ? size / 2 + 1 : size;
    builder_.reserve(DType::Float32, {2, bins, size});
    const Tensor window = builder_.content(
        call.has("window")
            ? call.tensor("window")
            : builder_.filled({call.has("win_length") ? call.integer("win_length") : size}, 1));
    if (size < 1 || hop < 1 || std::cmp_greater(window.size(), size))
        throw Refused(fail("its window or its hop does not fit n_fft"));

    Shape shape = builder_.shape(call.self());
    const std::int64_t length = shape.at(shape.size() - 1);
    Value sound = builder_.reshape(call.self(), {elementCount(shape) / length, 1, length});
    if (call.flag("center"))
        sound = builder_.aten("aten::pad",
                              {sound, Shape{size / 2, size / 2}, call.argument("pad_mode")});
    const double gain = call.flag("normalized") ? 1 / std::sqrt(static_cast<double>(size)) : 1;
    shape.back() = bins;
    shape.push_back((builder_.shape(sound).back() - size) / hop + 1);
    const auto part = [&](bool imaginary) {
        const Value filters = builder_.constant(
            fourierFilters(window.elements<float>(), size, bins, gain, imaginary));
        return builder_.reshape(builder_.aten("aten::conv1d", {sound, filters, None{}, Shape{hop}}),
                                shape);
    };
    return {part(false), part(true)};
}

Operand Spectra::declare(Parts parts) {
    const Operand variable = variables_.declare(parts.real);
    imaginary_[variable.index] = parts.imaginary;
    return variable;
}

Value Spectra::stacked(Parts parts) {
    return builder_.aten("aten::stack", {Values{parts.real, parts.imaginary}, -1L});
}

Operand Spectra::runOnComplex(AtenCall onValues, const Schema& schema, Parts parts) {
    using enum Binary::Kind;
    const std::string_view name = Call(builder_, schema, onValues).name();
    if (name == "real") return variables_.declare(parts.real);
    if (name == "imag") return variables_.declare(parts.imaginary);
    if (name == "view_as_real") return variables_.declare(stacked(parts));
    if (name == "angle")
        return variables_.declare(builder_.aten("aten::atan2", {parts.imaginary, parts.real}));
    if (name == "abs") {
        const Value power = builder_.binary(Add, builder_.binary(Mul, parts.real, parts.real),
                                            builder_.binary(Mul, parts.imaginary, parts.imaginary));
        const Value magnitude = builder_.unary(Unary::Kind::Sqrt, power);
        powers_[magnitude.index] = power;
        return variables_.declare(magnitude);
    }
    // These treat both parts alike.
    if (!isAmong<std::string_view>(
            name, {"reshape", "view", "permute", "transpose", "squeeze", "unsqueeze", "flatten",
                   "slice", "select", "contiguous", "clone", "alias", "detach", "mul", "div"}))
        throw Refused(fail("{} of complex numbers is not supported; take abs, real or imag first",
                           schema.op));
    const Value real = builder_.apply(onValues).at(0);
    onValues.arguments[0] = parts.imaginary;
    return declare({real, builder_.apply(onValues).at(0)});
}

std::optional<Operands> Spectra::run(const AtenCall& call) {
    const Schema& schema = schemaOf(call.op);
    const bool isStft = schema.baseName() == "aten::stft";
    if (!isStft && imaginary_.empty()) return {};
    std::size_t complexOperands = 0;
    AtenCall onValues = call;
    forEachOperand(onValues.arguments, [&](Operand& operand) {
        complexOperands += isComplex(operand) ? 1 : 0;
        operand = variables_.read(operand);
    });
    const Call arguments(builder_, schema, onValues);
    const Operand* self =
        call.arguments.empty() ? nullptr : std::get_if<Operand>(call.arguments.data());
    if (complexOperands == 1 && self != nullptr && isComplex(*self))
        return Operands{
            runOnComplex(onValues, schema, {arguments.self(), imaginary_.at(self->index)})};
    if (complexOperands > 0)
        throw Refused(fail("{} of complex numbers is not supported; take abs, real or imag first",
                           schema.op));
    if (isStft) {
        const Parts parts = transform(arguments);
        return Operands{arguments.flag("return_complex") ? declare(parts)
                                                         : variables_.declare(stacked(parts))};
    }
    // A power needs no root.
    const bool squares = call.op == "aten::square" ||
                         (call.op == "aten::pow.Tensor_Scalar" && arguments.real("exponent") == 2);
    if (!squares || !powers_.contains(arguments.self().index)) return {};
    return Operands{variables_.declare(powers_.at(arguments.self().index))};
}

}  // namespace lowerdeck::importing
