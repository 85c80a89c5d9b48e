#include "compiler_core/import/tflite/tensors.h"

#include "compiler_core/import/exchange/model_writer.h"

namespace lowerdeck::importing::lite {
namespace {

/// Puts the stored elements of a sparse tensor in their places.
class Densifier {
public:
    Densifier(const tflite::Sparsity& sparsity, const Shape& shape, const Bytes& stored,
              std::size_t width)
        : rest_(stored.span()), width_(width), dense_(elementCount(shape) * width) {
        const Shape order = numbersOf(sparsity.traversal_order());
        const Shape blocked = numbersOf(sparsity.block_map());
        if (order.size() > 2 * limits::rank) throw damaged();
        Shape steps = contiguousStrides(shape);
        for (std::size_t level = 0; level < order.size(); ++level) {
            const tflite::SparseDimension& dimension =
                entryOf(sparsity.dimensions(), static_cast<std::int64_t>(level));
            levels_.push_back({dimension.compressed(), dimension.dense_size(),
                               indicesOf(dimension.segments_type(), dimension.segments()),
                               indicesOf(dimension.indices_type(), dimension.indices())});
        }
        // The dimensions of a block follow those of the tensor, which then count blocks.
        for (const std::int64_t dim : blocked) {
            const std::int64_t size =
                levels_.at(std::ranges::find(order, std::ssize(steps)) - order.begin()).size;
            if (size < 1 || size > shape.at(dim) || std::ranges::count(blocked, dim) > 1)
                throw damaged();
            steps.push_back(steps.at(dim));
            steps[dim] *= size;
        }
        for (std::size_t level = 0; level < order.size(); ++level)
            levels_[level].step = steps.at(order[level]);
    }

    Bytes run() && {
        fill(0, 0, 0);
        return Bytes::own(std::move(dense_));
    }

private:
    struct Level {
        bool compressed;
        std::int64_t size;
        Shape segments;
        Shape indices;
        std::int64_t step = 0;
    };

    static Refused damaged() { return Refused(fail("the file is truncated or damaged")); }

    static Shape indicesOf(tflite::Indices kind, const void* table) {
        if (table == nullptr) return {};
        switch (kind) {
            case tflite::Indices::Int32Indices:
                return numbersOf(static_cast<const tflite::Int32Indices*>(table)->values());
            case tflite::Indices::UInt16Indices:
                return numbersOf(static_cast<const tflite::UInt16Indices*>(table)->values());
            case tflite::Indices::UInt8Indices:
                return numbersOf(static_cast<const tflite::UInt8Indices*>(table)->values());
            default: return {};
        }
    }

    /// `row` counts the entries of the levels above.
    void fill(std::size_t depth, std::size_t row, std::uint64_t place) {
        if (place >= dense_.size() / width_ || ++visits_ > dense_.size() * (levels_.size() + 1))
            throw damaged();
        if (depth == levels_.size()) {
            if (rest_.size() < width_) throw damaged();
            std::ranges::copy(rest_.first(width_), &dense_[place * width_]);
            rest_ = rest_.subspan(width_);
            return;
        }
        const Level& level = levels_[depth];
        const std::int64_t first = level.compressed ? level.segments.at(row) : 0;
        const std::int64_t last = level.compressed ? level.segments.at(row + 1) : level.size;
        for (std::int64_t i = first; i < last; ++i) {
            const std::uint64_t index = level.compressed ? level.indices.at(i) : i;
            fill(depth + 1, level.compressed ? i : row * level.size + i,
                 place + index * level.step);
        }
    }

    std::span<const std::byte> rest_;
    std::size_t width_;
    std::vector<std::byte> dense_;
    std::vector<Level> levels_;
    std::size_t visits_ = 0;
};

}  // namespace

DType Tensors::storedType(std::int64_t index) const {
    using enum tflite::TensorType;
    static const std::map<tflite::TensorType, DType> types{
        {FLOAT32, DType::Float32}, {FLOAT16, DType::Float16}, {BFLOAT16, DType::BFloat16},
        {FLOAT64, DType::Float64}, {BOOL, DType::Bool},       {UINT8, DType::UInt8},
        {INT4, DType::Int8},       {INT8, DType::Int8},       {INT16, DType::Int16},
        {INT32, DType::Int32},     {INT64, DType::Int64}};
    const tflite::TensorType type = (*this)[index].type();
    if (!types.contains(type))
        throw Refused(fail("'{}' has the element type {}, which is not supported", name(index),
                           tflite::EnumNameTensorType(type)));
    return types.at(type);
}

std::optional<Grid> Tensors::grid(std::int64_t index) const {
    const tflite::Quantization* stored = (*this)[index].quantization();
    if (stored == nullptr || isFloating(storedType(index))) return {};
    if (stored->details_kind() != 0)
        throw Refused(fail("'{}' is quantized in blocks, which is not supported", name(index)));
    if (stored->scales() == nullptr || stored->scales()->size() == 0) return {};
    Grid grid{{stored->scales()->begin(), stored->scales()->end()},
              numbersOf(stored->zero_points()),
              stored->axis()};
    if (grid.scales == std::vector{0.0}) return {};  // as old converters mark plain integers
    if (grid.zeroPoints.empty()) grid.zeroPoints = {0};
    if (numbersOf((*this)[index].shape()).size() == 1)
        grid.axis = 0;  // they give a bias its weights' axis
    return grid;
}

TensorType Tensors::declaredType(std::int64_t index) const {
    const DType stored = storedType(index);
    const bool isReal = grid(index) || stored == DType::Float16 || stored == DType::BFloat16;
    return {isReal ? DType::Float32 : stored, numbersOf((*this)[index].shape())};
}

std::optional<Held> Tensors::computed(std::int64_t index) const {
    const auto found = held_.find(index);
    return found == held_.end() || graph_.isConstant(found->second.value)
               ? std::nullopt
               : std::optional(found->second);
}

Bytes Tensors::dataOf(const tflite::Tensor& tensor) const {
    const tflite::Buffer& buffer = entryOf(model_.buffers(), tensor.buffer());
    if (const auto* data = buffer.data(); data != nullptr && data->size() > 0)
        return file_.slice(reinterpret_cast<const std::byte*>(data->data()) - file_.data(),
                           data->size());
    if (buffer.offset() > file_.size() || buffer.size() > file_.size() - buffer.offset())
        throw Refused(fail("the file is truncated or damaged"));
    return file_.slice(buffer.offset(), buffer.size());
}

Value Tensors::load(std::int64_t index) {
    const tflite::Tensor& tensor = (*this)[index];
    if (tensor.is_variable()) throw unsupported(fmt::format("the variable '{}'", name(index)));
    const DType dtype = storedType(index);
    const Shape shape = numbersOf(tensor.shape());
    Bytes data = dataOf(tensor);
    if (tensor.sparsity() != nullptr) {
        graph_.reserve(dtype, shape);
        data = Densifier(*tensor.sparsity(), shape, data, sizeOf(dtype)).run();
    }
    const Tensor stored = tensor.type() == tflite::TensorType::INT4
                              ? unpackedNibbles(shape, data.span(), true)
                              : storedTensor(dtype, shape, data);
    const std::optional<Grid> steps = grid(index);
    if (!steps) return graph_.stored(stored);
    return fromIntegers(
        graph_, graph_.stored(dtype == DType::Int64 ? stored.cast(DType::Int32) : stored), *steps);
}

Value Tensors::get(std::int64_t index, bool channelsFirst) {
    if (!held_.contains(index)) held_.emplace(index, Held{load(index)});
    const Held held = held_.at(index);
    if (held.channelsFirst == channelsFirst) return held.value;
    if (!reordered_.contains(index)) {
        reordered_.emplace(index, channelsFirst
                                      ? graph_.permute(graph_.withRank(held.value, 4), {0, 3, 1, 2})
                                      : toChannelsLast(graph_, held.value));
    }
    return reordered_.at(index);
}

}  // namespace lowerdeck::importing::lite
