#include "compiler_core/import/builder/fourier.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include "compiler_core/base/ranges.h"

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

/// A transform along one dimension.
struct Pass {
    enum class Half : std::uint8_t {
        Neither,
        Result,
        Input
    };  // the side that has no negative frequencies

    std::int64_t dim = 0;
    std::int64_t size = 0;
    bool inverse = false;
    Half half = Half::Neither;
    double gain = 1;

    [[nodiscard]] std::int64_t countOf(Half side) const {
        return half == side ? size / 2 + 1 : size;
    }
};

/// [results, inputs], which is how a linear layer has its weights.
Value fourierMatrix(GraphBuilder& builder, const Pass& pass, std::int64_t inputs, bool imaginary) {
    const std::int64_t results = pass.countOf(Pass::Half::Result);
    builder.reserve(DType::Float32, {results, inputs});
    std::vector<double> circle(pass.size);
    for (std::int64_t i = 0; i < pass.size; ++i) {
        const double angle = (pass.inverse ? 2 : -2) * std::numbers::pi * static_cast<double>(i) /
                             static_cast<double>(pass.size);
        // The sine of pi must be zero, or the angle of a real bin would have either sign.
        const double sine = 2 * i == pass.size ? 0 : std::sin(angle);
        circle[i] = pass.gain * (imaginary ? sine : std::cos(angle));
    }
    std::vector<float> matrix;
    for (std::int64_t result = 0; result < results; ++result) {
        for (std::int64_t input = 0; input < inputs; ++input) {
            const bool hasTwin =
                pass.half == Pass::Half::Input && input > 0 && 2 * input < pass.size;
            matrix.push_back(
                static_cast<float>((hasTwin ? 2 : 1) * circle[result * input % pass.size]));
        }
    }
    return builder.constant(Tensor::of({results, inputs}, std::move(matrix)));
}

Complex afterPass(GraphBuilder& builder, const Complex& input, const Pass& pass) {
    // A longer input is cut off, and a shorter one counts as filled with zeros.
    const std::int64_t inputs =
        std::min(builder.shape(input.real)[pass.dim], pass.countOf(Pass::Half::Input));
    const auto rows = [&](Value part) {
        return builder.transpose(builder.slice(part, pass.dim, 0, inputs), pass.dim, -1);
    };
    const auto back = [&](Value part) { return builder.transpose(part, pass.dim, -1); };
    const Complex result = complexProduct(
        builder, "aten::linear",
        {rows(input.real), input.imaginary ? std::optional(rows(*input.imaginary)) : std::nullopt},
        {fourierMatrix(builder, pass, inputs, false), fourierMatrix(builder, pass, inputs, true)});
    if (pass.half == Pass::Half::Input) return {back(result.real), {}};
    return {back(result.real), back(result.imaginary.value())};
}

/// The power of the size by which a result is divided.
double normalizationOf(const Call& call, bool inverse) {
    if (call.has("normalization")) return static_cast<double>(call.integer("normalization")) / 2;
    const std::string norm =
        call.has("norm") ? std::get<std::string>(call.argument("norm")) : "backward";
    if (norm == "ortho") return 0.5;
    return (norm == "backward") == inverse ? 1 : 0;
}

}  // namespace

Complex complexProduct(GraphBuilder& builder, const std::string& op, const Complex& left,
                       const Complex& right) {
    const auto times = [&](Value first, Value second) { return builder.aten(op, {first, second}); };
    Complex product{times(left.real, right.real), {}};
    if (right.imaginary) product.imaginary = times(left.real, *right.imaginary);
    if (!left.imaginary) return product;
    const Value crossed = times(*left.imaginary, right.real);
    if (!right.imaginary) return {product.real, crossed};
    return {
        builder.aten("aten::sub.Tensor", {product.real, times(*left.imaginary, *right.imaginary)}),
        builder.aten("aten::add.Tensor", {product.imaginary.value(), crossed})};
}

Complex shortTimeTransform(const Call& call, GraphBuilder& builder) {
    if (!call.onFloats() || (call.has("window") && !builder.isConstant(call.tensor("window"))) ||
        call.flag("align_to_window"))
        throw Refused(
            fail("stft needs float32 sound and a constant window, with no align_to_window"));
    const std::int64_t size = call.integer("n_fft");
    const std::int64_t hop = call.has("hop_length") ? call.integer("hop_length") : size / 4;
    const std::int64_t bins = call.real("onesided", 1) != 0 ? size / 2 + 1 : size;
    builder.reserve(DType::Float32, {2, bins, size});
    const Tensor window = builder.content(
        call.has("window")
            ? call.tensor("window")
            : builder.filled({call.has("win_length") ? call.integer("win_length") : size}, 1));
    if (size < 1 || hop < 1 || std::cmp_greater(window.size(), size))
        throw Refused(fail("its window or its hop does not fit n_fft"));

    Shape shape = builder.shape(call.self());
    const std::int64_t length = shape.at(shape.size() - 1);
    Value sound = builder.reshape(call.self(), {elementCount(shape) / length, 1, length});
    if (call.flag("center"))
        sound = builder.aten("aten::pad",
                             {sound, Shape{size / 2, size / 2}, call.argument("pad_mode")});
    const double gain = call.flag("normalized") ? 1 / std::sqrt(static_cast<double>(size)) : 1;
    shape.back() = bins;
    shape.push_back((builder.shape(sound).back() - size) / hop + 1);
    const auto part = [&](bool imaginary) {
        const Value filters =
            builder.constant(fourierFilters(window.elements<float>(), size, bins, gain, imaginary));
        return builder.reshape(builder.aten("aten::conv1d", {sound, filters, None{}, Shape{hop}}),
                               shape);
    };
    return {part(false), part(true)};
}

bool isFourierTransform(std::string_view name) {
    if (name.ends_with('2') || name.ends_with('n')) name.remove_suffix(1);
    return isAmong(
        name, {"fft_fft", "fft_ifft", "fft_rfft", "fft_irfft", "_fft_c2c", "_fft_r2c", "_fft_c2r"});
}

Complex fourierTransform(const Call& call, GraphBuilder& builder, Complex input) {
    const std::string_view name = call.name();
    if (builder.dtype(input.real) == DType::Float64)
        throw Refused(fail("complex numbers must have float32 parts"));
    input.real = builder.cast(input.real, DType::Float32);
    const bool givesReal = name.starts_with("fft_irfft") || name == "_fft_c2r";
    const bool givesHalf = name.starts_with("fft_rfft") || call.flag("onesided");
    const bool inverse = givesReal || name.starts_with("fft_i") || call.real("forward", 1) == 0;
    const Shape shape = builder.shape(input.real);
    const Shape sizes = call.integers(call.has("n") ? "n" : "s");
    Shape dims = call.integers("dim");
    if (!call.has("dim")) {
        dims.resize(sizes.empty() ? shape.size() : sizes.size());
        std::iota(dims.begin(), dims.end(), -std::ssize(dims));
    }
    std::vector<Pass> passes;
    for (std::size_t i = 0; i < dims.size(); ++i) {
        Pass pass{.dim = normalizedDim(dims[i], std::ssize(shape)), .inverse = inverse};
        pass.size = shape.at(pass.dim);
        if (i + 1 == dims.size() && givesHalf) pass.half = Pass::Half::Result;
        if (i + 1 == dims.size() && givesReal) {
            pass.half = Pass::Half::Input;
            pass.size =
                call.has("last_dim_size") ? call.integer("last_dim_size") : 2 * (pass.size - 1);
        }
        if (!sizes.empty() && sizes.at(i) != -1) pass.size = sizes[i];
        if (pass.size < 1) throw Refused(fail("it has an empty tensor"));
        pass.gain = std::pow(static_cast<double>(pass.size), -normalizationOf(call, inverse));
        passes.push_back(pass);
    }
    // The real side comes first on the way in, and last on the way out.
    if (!givesReal) std::ranges::reverse(passes);
    for (const Pass& pass : passes) input = afterPass(builder, input, pass);
    return input;
}

}  // namespace lowerdeck::importing
