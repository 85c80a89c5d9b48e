#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/import/exchange/model_writer.h"
#include "compiler_core/import/onnx/proto.h"

namespace lowerdeck::importing::onnx {

/// From a TensorProto.DataType.
DType storedType(std::int64_t number);
/// The same, but 16-bit floats are computed as float32.
DType computedType(std::int64_t number);

/// Of a ValueInfoProto, with 1 for each size that may vary. Nothing if it is no tensor or has no
/// rank.
std::optional<DeclaredInput> declarationOf(const Proto& info);
std::int64_t elementTypeOf(const Proto& info);

/// Reads TensorProtos, whose data may lie in files beside the model.
class TensorReader {
public:
    explicit TensorReader(Path model) : model_(std::move(model)) {}

    /// Four bits become int8, if the caller is one that can take that.
    Tensor read(const Proto& tensor, bool takesFourBits = false);

private:
    Bytes external(const Proto& tensor);

    Path model_;
    std::map<std::string, Bytes> files_;
};

}  // namespace lowerdeck::importing::onnx
