#include <cmath>

#include "compiler_core/import/exchange/resampling.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

struct Scaled {
    std::int64_t from;
    double scale;
    std::int64_t to;
};

bool hasElements(Operator& op, GraphBuilder& graph, std::size_t index) {
    return op.has(index) && elementCount(graph.shape(op.input(index))) > 0;
}

std::vector<Scaled> scalingsOf(Operator& op, GraphBuilder& graph, const Shape& from, bool isOld) {
    const std::size_t policy =
        op.choice("keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"});
    const bool hasScales = hasElements(op, graph, isOld ? 1 : 2);
    const Shape sizes = hasElements(op, graph, 3) ? constantIntegers(graph, op.input(3)) : Shape();
    std::vector<double> scales(sizes.size());
    for (std::size_t i = 0; i < sizes.size(); ++i)
        scales[i] = static_cast<double>(sizes[i]) / static_cast<double>(from.at(i));
    if (sizes.empty())
        scales = hasScales ? constantReals(graph, op.input(isOld ? 1 : 2)) : op.reals("scales");
    if (!sizes.empty() && policy > 0)
        std::ranges::fill(scales,
                          policy == 1 ? std::ranges::min(scales) : std::ranges::max(scales));
    std::vector<Scaled> all;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const double size = scales.at(i) * static_cast<double>(from[i]);
        if (std::isnan(size) || size <= 0 || size >= static_cast<double>(limits::extent))
            throw Refused(fail("an argument is malformed"));
        // A scale is a float32, and so is its product in runtimes: 10 times 0.7 is 7.
        all.push_back({from[i], scales[i],
                       sizes.empty() ? static_cast<std::int64_t>(static_cast<float>(size))
                                     : std::llround(size)});
    }
    return all;
}

ResampledAxis axisOf(const Scaled& scaled, const std::string& mode) {
    const auto [from, scale, to] = scaled;
    const double shortfall = static_cast<double>(from) - static_cast<double>(to) / scale;
    if (mode == "asymmetric") return {to, 1 / scale};
    if (mode == "align_corners") {
        // ONNX's reference and ONNX Runtime disagree there.
        if (std::abs(shortfall) > 1e-3)
            throw unsupported("align_corners with a scale that gives no whole size");
        return ResampledAxis::byCorners(from, to);
    }
    ResampledAxis axis = ResampledAxis::byCentres(to, 1 / scale);
    if (mode == "half_pixel_symmetric") {
        axis.start += shortfall / 2;
    } else if (mode == "pytorch_half_pixel") {
        if (to == 1) axis.start = 0;
    } else if (mode != "half_pixel") {
        throw unsupported(fmt::format("coordinate_transformation_mode '{}'", mode));
    }
    return axis;
}

Imported resize(Operator& op, GraphBuilder& graph) {
    using Filter = Resampling::Filter;
    const bool isOld = op.type == "Upsample" || op.opset < 11;
    op.ignore({"extrapolation_value"});  // like the region, it is for a mode that is refused
    if (!isOld) op.optional(1);
    const Shape shape = graph.shape(op.input());
    Shape dims = op.integers("axes", dimsFrom(0, std::ssize(shape)));
    for (std::int64_t& dim : dims) dim = normalizedDim(dim, std::ssize(shape));
    const std::vector<Scaled> scalings = scalingsOf(op, graph, permute(shape, dims), isOld);

    const std::size_t rounding =
        op.choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"});
    const Filter nearest =
        isOld ? Filter::Floor
              : std::array{Filter::HalfDown, Filter::HalfUp, Filter::Floor, Filter::Ceil}.at(
                    rounding);
    Resampling how{.filter = std::array{nearest, Filter::Linear, Filter::Cubic}.at(
                       op.choice("mode", {"nearest", "linear", "cubic"})),
                   .cubicA = op.real("cubic_coeff_a", -0.75),
                   .excludesOutside = op.flag("exclude_outside")};
    const std::string mode =
        op.text("coordinate_transformation_mode", isOld ? "asymmetric" : "half_pixel");
    const bool blurs = op.flag("antialias");
    for (std::size_t i = 0; i < dims.size(); ++i) {
        if (isOld && how.filter == Filter::Floor && scalings[i].scale < 1)
            throw unsupported("shrinking to the nearest before opset 11");
        how.axes[dims[i]] = axisOf(scalings[i], mode);
        if (blurs) how.axes[dims[i]].blur = std::max(1 / scalings[i].scale, 1.0);
    }
    return resampled(graph, op.input(), how);
}

Imported gridSample(Operator& op, GraphBuilder& graph) {
    const auto mode = static_cast<std::int64_t>(
        op.opset < 20 ? op.choice("mode", {"bilinear", "nearest", "bicubic"})
                      : op.choice("mode", {"linear", "nearest", "cubic"}));
    const auto padding =
        static_cast<std::int64_t>(op.choice("padding_mode", {"zeros", "border", "reflection"}));
    return graph.aten("aten::grid_sampler_2d",
                      {op.input(), op.input(1), mode, padding, op.flag("align_corners")});
}

}  // namespace

std::vector<Rule> resizeRules() {
    return {{"Resize Upsample", resize}, {"GridSample", gridSample}};
}

}  // namespace lowerdeck::importing::onnx
