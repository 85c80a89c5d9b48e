#include "compiler_core/data/fit.h"
#include "compiler_core/ir/types/tensor_type.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

constexpr std::size_t imageRank = 4;

Shape withoutBatch(const Shape& shape) {
    return {shape.begin() + 1, shape.end()};
}

/// Whether `stored` is `part`, perhaps without its batch of 1.
bool matchesPart(const Shape& stored, const Shape& part) {
    return stored == part || (!part.empty() && part.front() == 1 && stored == withoutBatch(part));
}

bool matchesChannelsFirst(const Shape& stored, const Shape& part) {
    const bool greyImage = part.size() == imageRank && part[0] == 1 && part[1] == 1;
    return matchesPart(stored, part) || (greyImage && stored == Shape{part[2], part[3]});
}

Shape channelsLastShape(const Shape& part) {
    return permute(part, {0, 2, 3, 1});
}

Error misfit(const Shape& stored, const TensorSpec& input, DataLayout layout) {
    if (layout != DataLayout::Auto) {
        return fail(
            "its samples have shape {}, which read as {} does not fit input '{}' of shape {}",
            stored, layout, input.name, input.shape);
    }
    const auto isChannelCount = [](std::int64_t extent) { return extent == 1 || extent == 3; };
    if (input.shape.size() == imageRank && stored.size() >= 3 && isChannelCount(input.shape[1]) &&
        isChannelCount(stored.back()) && !isChannelCount(stored[stored.size() - 3])) {
        return fail("its samples look like NHWC images of shape {}, but input '{}' takes NCHW {}",
                    stored, input.name, input.shape);
    }
    return fail("its samples have shape {}, but input '{}' takes {}", stored, input.name,
                input.shape);
}

/// Where `count` channels lie: after the batch, last as in NHWC, or first with no batch.
std::optional<std::size_t> channelAxis(const Shape& shape, std::int64_t count) {
    for (const std::size_t axis : {std::size_t{1}, shape.size() - 1, std::size_t{0}}) {
        if (axis < shape.size() && shape[axis] == count) return axis;
    }
    return std::nullopt;
}

Tensor reversed(const Tensor& values, std::size_t axis) {
    const auto count = static_cast<std::size_t>(values.shape()[axis]);
    const std::size_t run = contiguousStrides(values.shape())[axis] * sizeOf(values.dtype());
    std::vector<std::byte> bytes(values.bytes().size());
    for (std::size_t index = 0; index < bytes.size() / run; ++index) {
        const std::size_t mirrored = index - index % count + (count - 1 - index % count);
        std::copy_n(values.bytes().data() + mirrored * run, run, &bytes[index * run]);
    }
    return {values.dtype(), values.shape(), Bytes::own(std::move(bytes))};
}

std::vector<float> perChannel(const std::vector<double>& given, std::size_t count, float absent) {
    std::vector<float> values(count, absent);
    for (std::size_t i = 0; i < count && !given.empty(); ++i) {
        values[i] = static_cast<float>(given[i % given.size()]);
    }
    return values;
}

/// The first value that `dtype`, which is not a float, cannot hold exactly.
std::optional<double> firstInexact(const Tensor& values, DType dtype) {
    if (values.dtype() == dtype) return std::nullopt;
    const Tensor before = values.cast(DType::Float64);
    const Tensor after = values.cast(dtype).cast(DType::Float64);
    const std::span<const double> wanted = before.elements<double>();
    const auto lost = std::ranges::mismatch(wanted, after.elements<double>()).in1;
    return lost == wanted.end() ? std::nullopt : std::optional(*lost);
}

Result<void> requireFinite(const Tensor& values, const std::string& input) {
    const Tensor floats = values.cast(DType::Float32);
    for (const float value : floats.elements<float>()) {
        if (std::isfinite(value)) continue;
        if (std::isnan(value)) return fail("input '{}' would get NaN", input);
        return fail("input '{}' would get an infinite value", input);
    }
    return {};
}

/// The position of the single 1 in each row of `width`, if all else is 0.
std::optional<std::vector<std::int64_t>> hotPositions(const Tensor& values, std::int64_t width) {
    std::vector<std::int64_t> positions;
    for (auto rest = values.elements<std::int64_t>(); !rest.empty(); rest = rest.subspan(width)) {
        const auto row = rest.first(width);
        const auto hot = std::ranges::find(row, 1);
        if (hot == row.end() || std::ranges::count(row, 0) != width - 1) return std::nullopt;
        positions.push_back(hot - row.begin());
    }
    return positions;
}

}  // namespace

Result<InputFit> InputFit::find(const Shape& stored, const TensorSpec& input, DataLayout layout) {
    InputFit fit;
    fit.input_ = input;
    fit.stored_ = stored;
    const bool image = input.shape.size() == imageRank;
    std::vector<Shape> parts{input.shape};
    if (!input.shape.empty() && input.shape.front() > 1) {
        parts.push_back(input.shape);
        parts.back().front() = 1;
    }
    for (const Shape& part : parts) {
        const bool first = matchesChannelsFirst(stored, part);
        const bool last = image && matchesPart(stored, channelsLastShape(part));
        // An input that is NHWC itself, as models from TensorFlow have, takes NHWC data as it is.
        const bool staysAsItIs = !image || part[1] == 1 || (!last && part[3] <= 4);
        const bool takeFirst = first && (layout != DataLayout::Nhwc || staysAsItIs);
        if (!takeFirst && (!last || layout == DataLayout::Nchw)) continue;
        fit.part_ = part;
        fit.recordsPerSample_ = part == input.shape ? 1 : input.shape.front();
        fit.channelsLast_ = !takeFirst;
        if (layout == DataLayout::Auto && !takeFirst && part[1] > 1) {
            fit.layoutWarning_ =
                warning("samples of shape {} were read as NHWC and reordered for input '{}'",
                        stored, input.name);
        } else if (layout == DataLayout::Auto && last && first && part[1] == 3) {
            fit.layoutWarning_ =
                warning("samples of shape {} could be NHWC too, and were read as NCHW", stored);
        }
        return fit;
    }
    return misfit(stored, input, layout);
}

Result<bool> InputFit::normalizeWith(const Preprocessing& preprocessing) {
    if (preprocessing.channels == ChannelOrder::Bgr) reversedAxis_ = channelAxis(part_, 3);
    const double scale = preprocessing.scale.value_or(1);
    const std::vector<double>& mean = preprocessing.mean;
    const std::vector<double>& std = preprocessing.std;
    if (isAmong(0.0, std)) return wrongCall("std cannot be 0");
    if (mean.size() > 1 && std.size() > 1 && mean.size() != std.size())
        return wrongCall("mean has {} values, but std has {}", mean.size(), std.size());
    if (scale == 1 && mean.empty() && std.empty()) return true;
    if (!isFloating(input_.dtype)) return false;
    const std::size_t channels = std::max({mean.size(), std.size(), std::size_t{1}});
    if (channels > 1) {
        channelAxis_ = channelAxis(part_, static_cast<std::int64_t>(channels));
        if (!channelAxis_) return false;
    }
    scale_ = static_cast<float>(scale);
    mean_ = perChannel(mean, channels, 0);
    std_ = perChannel(std, channels, 1);
    return true;
}

void InputFit::resize(const Shape& shape) {
    input_.shape = stored_ = part_ = shape;
}

std::int64_t InputFit::rowsPerRecord() const {
    return part_.empty() ? 1 : part_.front();
}

Result<Tensor> InputFit::convert(const Tensor& stored) const {
    if (stored.shape() != stored_) {
        return fail("it has shape {}, but the first sample has {}", stored.shape(), stored_);
    }
    Tensor values = channelsLast_ ? stored.reshaped(channelsLastShape(part_)).permuted({0, 3, 1, 2})
                                  : stored.reshaped(part_);
    if (reversedAxis_) values = reversed(values, *reversedAxis_);
    if (!isFloating(input_.dtype)) {
        if (const std::optional<double> value = firstInexact(values, input_.dtype)) {
            return fail("it holds {}, which the {} input '{}' cannot take", *value, input_.dtype,
                        input_.name);
        }
        return values.cast(input_.dtype);
    }
    if (input_.int8Steps && values.dtype() == DType::Int8 && mean_.empty())
        return dequantizeValues(values, {{input_.int8Steps->first}, input_.int8Steps->second});
    if (!mean_.empty())
        values = normalized(values.cast(DType::Float32),
                            channelAxis_ ? contiguousStrides(part_)[*channelAxis_] : values.size());
    values = values.cast(input_.dtype);
    LD_TRY(requireFinite(values, input_.name));
    return values;
}

Tensor InputFit::normalizedAlike(const Tensor& picture) const {
    const std::optional<std::size_t> axis = channelAxis(picture.shape(), 3);
    Tensor values =
        (reversedAxis_ && axis ? reversed(picture, *axis) : picture).cast(DType::Float32);
    if (mean_.empty()) return values;
    return normalized(values, axis ? contiguousStrides(values.shape())[*axis] : values.size());
}

Tensor InputFit::normalized(const Tensor& values, std::size_t channelStride) const {
    const std::span<const float> from = values.elements<float>();
    std::vector<float> result(from.size());
    for (std::size_t start = 0; start < from.size(); start += channelStride) {
        const std::size_t channel = start / channelStride % mean_.size();
        for (std::size_t i = start; i < start + channelStride; ++i) {
            result[i] = (from[i] * scale_ - mean_[channel]) / std_[channel];
        }
    }
    return Tensor::of(values.shape(), std::move(result));
}

Tensor InputFit::assemble(std::span<const Bytes> parts) const {
    return {input_.dtype, input_.shape, parts.size() == 1 ? parts.front() : Bytes::join(parts)};
}

Result<void> requireFiniteLabel(const Tensor& stored) {
    if (!isFloating(stored.dtype())) return {};
    const Tensor numbers = stored.cast(DType::Float64);
    for (const double value : numbers.elements<double>()) {
        if (std::isnan(value)) return fail("its label is NaN");
        if (std::isinf(value)) return fail("its label is infinite");
    }
    return {};
}

std::optional<LabelFit> LabelFit::find(const Tensor& stored, std::int64_t rows) {
    if (stored.size() == 0 || firstInexact(stored, DType::Int64)) return std::nullopt;
    LabelFit fit;
    fit.stored_ = fit.shape_ = stored.shape();
    if (fit.shape_.empty() || fit.shape_.front() != rows) fit.shape_.insert(fit.shape_.begin(), 1);
    // A column of classes, or a mask with a channel.
    if (fit.shape_.size() % 2 == 0 && fit.shape_[1] == 1) fit.shape_.erase(fit.shape_.begin() + 1);
    fit.oneHot_ = fit.shape_.size() == 2 && hotPositions(stored.cast(DType::Int64), fit.shape_[1]);
    return fit;
}

Result<Tensor> LabelFit::convert(const Tensor& stored) const {
    if (stored.shape() != stored_) {
        return fail("its label has shape {}, but the first has {}", stored.shape(), stored_);
    }
    if (const std::optional<double> value = firstInexact(stored, DType::Int64)) {
        return fail("its label is {}, not a class number", *value);
    }
    const Tensor numbers = stored.cast(DType::Int64);
    if (!oneHot_) return numbers.reshaped(shape_);
    std::optional<std::vector<std::int64_t>> classes = hotPositions(numbers, shape_[1]);
    if (!classes) return fail("its label is not one-hot, as the first is");
    return Tensor::of({shape_[0]}, *std::move(classes));
}

}  // namespace lowerdeck
