#include "compiler_core/import/exchange/resampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compiler_core/import/exchange/shapes.h"

namespace lowerdeck::importing {
namespace {

using Filter = Resampling::Filter;

constexpr double slack = 1e-9;  // a tie stays one in spite of rounding

double positionOf(const ResampledAxis& axis, std::int64_t index) {
    return axis.step * static_cast<double>(index) + axis.start;
}

Shape nearestPlaces(const ResampledAxis& axis, Filter filter, std::int64_t from) {
    const double half = filter == Filter::HalfDown || filter == Filter::HalfUp ? 0.5 : 0;
    Shape places;
    for (std::int64_t i = 0; i < axis.size; ++i) {
        const double at = positionOf(axis, i);
        const double place = filter == Filter::Floor || filter == Filter::HalfUp
                                 ? std::floor(at + half + slack)
                                 : std::ceil(at - half - slack);
        places.push_back(
            static_cast<std::int64_t>(std::clamp(place, 0.0, static_cast<double>(from - 1))));
    }
    return places;
}

double weightAt(double distance, const Resampling& how) {
    const double x = std::abs(distance);
    const double a = how.cubicA;
    if (how.filter == Filter::Linear) return std::max(1 - x, 0.0);
    if (x <= 1) return ((a + 2) * x - (a + 3)) * x * x + 1;
    return x < 2 ? ((a * x - 5 * a) * x + 8 * a) * x - 4 * a : 0;
}

Tensor matrixOf(const ResampledAxis& axis, const Resampling& how, std::int64_t from) {
    std::vector<float> matrix(axis.size * from);
    const auto reach = static_cast<std::int64_t>(2 * axis.blur) + 1;
    for (std::int64_t i = 0; i < axis.size; ++i) {
        const std::span row = std::span(matrix).subspan(i * from, from);
        const double at = positionOf(axis, i);
        for (std::int64_t tap = std::llround(at) - reach; tap <= std::llround(at) + reach; ++tap) {
            const std::int64_t place = std::clamp<std::int64_t>(tap, 0, from - 1);
            if (place == tap || !how.excludesOutside)
                row[place] +=
                    static_cast<float>(weightAt((static_cast<double>(tap) - at) / axis.blur, how));
        }
        const float sum = std::reduce(row.begin(), row.end());
        for (float& weight : row) weight /= sum;
    }
    return Tensor::of({axis.size, from}, std::move(matrix));
}

bool follows(const ResampledAxis& axis, const Resampling& how, std::int64_t from,
             const Resize& rule) {
    if (rule.kind == Resize::Kind::Nearest) {
        if (how.filter >= Filter::Linear || axis.size % from != 0) return false;
        const std::int64_t factor = axis.size / from;
        return nearestPlaces(axis, how.filter, from) ==
               nearestPlaces({axis.size, 1 / static_cast<double>(factor)}, Filter::Floor, from);
    }
    const ResampledAxis usual =
        rule.alignCorners ? ResampledAxis::byCorners(from, axis.size)
                          : ResampledAxis::byCentres(axis.size, static_cast<double>(from) /
                                                                    static_cast<double>(axis.size));
    return how.filter == Filter::Linear && axis.blur == 1 &&
           std::abs(axis.step - usual.step) < slack && std::abs(axis.start - usual.start) < slack;
}

std::optional<Resize> asResize(const Shape& shape, Resampling how) {
    if (shape.size() != 4 || how.axes.contains(0) || how.axes.contains(1)) return {};
    const ResampledAxis rows = how.axes.try_emplace(2, ResampledAxis{shape[2]}).first->second;
    const ResampledAxis columns = how.axes.try_emplace(3, ResampledAxis{shape[3]}).first->second;
    const Pair size{rows.size, columns.size};
    for (const Resize& rule :
         {Resize{Resize::Kind::Nearest, size}, Resize{Resize::Kind::Bilinear, size},
          Resize{Resize::Kind::Bilinear, size, true}}) {
        if (follows(rows, how, shape[2], rule) && follows(columns, how, shape[3], rule))
            return rule;
    }
    return {};
}

}  // namespace

Value resampled(GraphBuilder& graph, Value value, const Resampling& how) {
    const Shape shape = graph.shape(value);
    Resampling changes = how;
    std::erase_if(changes.axes, [&](const auto& entry) {
        const auto& [dim, axis] = entry;
        const auto from = static_cast<double>(shape.at(dim));
        if (axis.size < 1 || from < 1 ||
            !(std::abs(axis.step) + std::abs(axis.start) + axis.blur <= 4 * from + 4))
            throw Refused(fail("an argument is malformed"));
        graph.reserve(DType::Int64, {axis.size});
        return axis.size == shape[dim] && (from == 1 || (axis.step == 1 && axis.start == 0));
    });
    if (changes.axes.empty()) return value;
    if (const std::optional<Resize> rule = asResize(shape, changes); rule && graph.isFloat(value))
        return graph.add(*rule, {value});
    for (const auto& [dim, axis] : changes.axes) {
        if (how.filter < Filter::Linear) {
            value = selected(graph, value, dim, nearestPlaces(axis, how.filter, shape[dim]));
            continue;
        }
        graph.reserve(DType::Float32, {axis.size, shape[dim]});
        const Values inputs{graph.transpose(value, dim, -1),
                            graph.constant(matrixOf(axis, how, shape[dim])),
                            graph.filled({axis.size}, 0)};
        value = graph.transpose(graph.add(Linear{}, inputs), dim, -1);
    }
    return value;
}

}  // namespace lowerdeck::importing
