#pragma once

#include <tflite/tflite_generated.h>

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/exchange/integers.h"

namespace lowerdeck::importing::lite {

template <typename Number>
Shape numbersOf(const flatbuffers::Vector<Number>* numbers) {
    Shape all;
    for (flatbuffers::uoffset_t i = 0; numbers != nullptr && i < numbers->size(); ++i) {
        Number number{};  // a verified vector of longs need not be aligned
        std::memcpy(&number, numbers->Data() + i * sizeof(Number), sizeof(Number));
        all.push_back(number);
    }
    return all;
}

template <typename Table>
const Table& entryOf(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables,
                     std::int64_t index) {
    if (tables == nullptr || index < 0 || index >= tables->size())
        throw Refused(fail("the file is truncated or damaged"));
    return *tables->Get(static_cast<flatbuffers::uoffset_t>(index));
}

/// An operator's result in the order of the file, or an image as NCHW.
struct Held {
    Value value;
    bool channelsFirst = false;
};

/// A subgraph's tensors as values. A quantized one is the floats that it stands for. The graph's
/// images are NCHW, so each stays in the order that its operator made, until one needs the other.
class Tensors {
public:
    Tensors(GraphBuilder& graph, Bytes file, const tflite::Model& model,
            const tflite::Subgraph& subgraph)
        : graph_(graph), file_(std::move(file)), model_(model), subgraph_(subgraph) {}

    [[nodiscard]] const tflite::Tensor& operator[](std::int64_t index) const {
        return entryOf(subgraph_.tensors(), index);
    }
    [[nodiscard]] std::string name(std::int64_t index) const {
        return flatbuffers::GetString((*this)[index].name());
    }
    [[nodiscard]] DType storedType(std::int64_t index) const;
    [[nodiscard]] std::optional<Grid> grid(std::int64_t index) const;
    /// Of its value.
    [[nodiscard]] TensorType declaredType(std::int64_t index) const;

    void set(std::int64_t index, Held held) { held_[index] = held; }
    [[nodiscard]] std::optional<Held> computed(std::int64_t index) const;
    /// One of fewer than four dimensions becomes NCHW as it would broadcast.
    Value get(std::int64_t index, bool channelsFirst);

private:
    [[nodiscard]] Bytes dataOf(const tflite::Tensor& tensor) const;
    Value load(std::int64_t index);

    GraphBuilder& graph_;
    Bytes file_;
    const tflite::Model& model_;
    const tflite::Subgraph& subgraph_;
    std::map<std::int64_t, Held> held_;
    std::map<std::int64_t, Value> reordered_;
};

inline Value toChannelsLast(GraphBuilder& graph, Value image) {
    return graph.permute(image, {0, 2, 3, 1});
}

}  // namespace lowerdeck::importing::lite
