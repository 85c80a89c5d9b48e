#include "compiler_core/import/onnx/tensors.h"

#include "compiler_core/base/ranges.h"
#include "compiler_core/base/text.h"
#include "compiler_core/import/exchange/integers.h"

namespace lowerdeck::importing::onnx {
namespace {

namespace element = fields::TensorProto::DataType;

Proto tensorTypeOf(const Proto& info) {
    return info.message(fields::ValueInfoProto::type).message(fields::TypeProto::tensor_type);
}

/// The data of a tensor that lists its numbers. Narrow types have an int32 each.
Bytes listedData(const Proto& tensor, DType dtype) {
    using namespace fields::TensorProto;
    if (dtype == DType::Float32 || dtype == DType::Float64)
        return tensor.reals(dtype == DType::Float32 ? float_data : double_data);
    std::string data;
    for (const std::int64_t number :
         tensor.integers(dtype == DType::Int64 ? int64_data : int32_data))
        data.append(reinterpret_cast<const char*>(&number), sizeOf(dtype));
    return Bytes::own(std::move(data));
}

bool liesIn(const Path& file, const Path& folder) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

}  // namespace

DType storedType(std::int64_t number) {
    using namespace element;
    static const std::map<std::int64_t, DType> types{
        {FLOAT, DType::Float32},  {FLOAT16, DType::Float16}, {BFLOAT16, DType::BFloat16},
        {DOUBLE, DType::Float64}, {BOOL, DType::Bool},       {UINT8, DType::UInt8},
        {UINT16, DType::UInt16},  {INT8, DType::Int8},       {INT16, DType::Int16},
        {INT32, DType::Int32},    {INT64, DType::Int64}};
    static const std::map<std::int64_t, std::string> others{{STRING, "string"},
                                                            {UINT32, "uint32"},
                                                            {UINT64, "uint64"},
                                                            {COMPLEX64, "complex64"},
                                                            {INT4, "int4"},
                                                            {UINT4, "uint4"},
                                                            {FLOAT8E4M3FN, "float8e4m3fn"},
                                                            {FLOAT8E4M3FNUZ, "float8e4m3fnuz"},
                                                            {FLOAT8E5M2, "float8e5m2"},
                                                            {FLOAT8E5M2FNUZ, "float8e5m2fnuz"},
                                                            {FLOAT4E2M1, "float4e2m1"}};
    if (types.contains(number)) return types.at(number);
    throw unsupported("the element type " +
                      (others.contains(number) ? others.at(number) : std::to_string(number)));
}

DType computedType(std::int64_t number) {
    return number == element::FLOAT16 || number == element::BFLOAT16 ? DType::Float32
                                                                     : storedType(number);
}

std::int64_t elementTypeOf(const Proto& info) {
    return tensorTypeOf(info).integer(fields::TypeProto::Tensor::elem_type);
}

std::optional<DeclaredInput> declarationOf(const Proto& info) {
    using namespace fields::TensorShapeProto::Dimension;
    const Proto type = tensorTypeOf(info);
    if (!type.has(fields::TypeProto::Tensor::shape)) return {};
    DeclaredInput input{info.text(fields::ValueInfoProto::name)};
    for (const Proto& size :
         type.message(fields::TypeProto::Tensor::shape).messages(fields::TensorShapeProto::dim)) {
        const bool isFixed = size.has(dim_value) && size.integer(dim_value) >= 0;
        if (!isFixed) input.symbols[input.shape.size()] = size.text(dim_param);
        input.shape.push_back(isFixed ? size.integer(dim_value) : 1);
    }
    return input;
}

Bytes TensorReader::external(const Proto& tensor) {
    const auto entry = [&](std::string_view key) {
        return tensor.valueFor(fields::TensorProto::external_data, key);
    };
    const std::string location = entry("location");
    if (!files_.contains(location)) {
        const Path folder = std::filesystem::absolute(model_).parent_path();
        orRefuse(requireReadableFile(folder / location));
        // A model must not copy the user's other files into a program. A hub's cache keeps a model
        // and its weights as links into one folder.
        const Path file = std::filesystem::canonical(folder / location);
        if (!isRegularFile(file) ||
            (!liesIn(file, std::filesystem::canonical(folder)) &&
             file.parent_path() != std::filesystem::canonical(model_).parent_path()))
            throw Refused(fail("its weights '{}' lie outside its folder", location));
        files_[location] = orRefuse(readFile(file));
    }
    const Bytes& file = files_[location];
    const std::size_t offset = toNumber<std::size_t>(entry("offset")).value_or(0);
    const std::size_t rest = file.size() - std::min(offset, file.size());
    const std::size_t length = toNumber<std::size_t>(entry("length")).value_or(rest);
    if (offset > file.size() || length > rest)
        throw Refused(fail("its weights '{}' are cut short", location));
    return file.slice(offset, length);
}

Tensor TensorReader::read(const Proto& tensor, bool takesFourBits) {
    using namespace fields::TensorProto;
    const std::int64_t type = tensor.integer(data_type);
    const bool hasFourBits = takesFourBits && (type == element::INT4 || type == element::UINT4);
    const DType dtype = hasFourBits ? DType::Int8 : storedType(type);
    Bytes data = tensor.has(raw_data) ? tensor.bytes(raw_data) : listedData(tensor, dtype);
    if (tensor.integer(data_location) == DataLocation::EXTERNAL) data = external(tensor);
    return hasFourBits ? unpackedNibbles(tensor.integers(dims), data.span(), type == element::INT4)
                       : storedTensor(dtype, tensor.integers(dims), data);
}

}  // namespace lowerdeck::importing::onnx
