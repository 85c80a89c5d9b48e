#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>

#include <array>
#include <map>
#include <mutex>

#include "compiler_core/execute/operators.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

/// PyTorch defines PT2E's operators in Python, so LibTorch alone does not know them.
constexpr std::array pythonSchemas{
    "quantized_decomposed::choose_qparams.tensor(Tensor input, int quant_min, int quant_max, "
    "float eps, ScalarType dtype) -> (Tensor, Tensor)",
    "quantized_decomposed::quantize_per_tensor.tensor(Tensor input, Tensor scale, "
    "Tensor zero_point, int quant_min, int quant_max, ScalarType dtype) -> Tensor",
    "quantized_decomposed::dequantize_per_tensor.tensor(Tensor input, Tensor scale, "
    "Tensor zero_point, int quant_min, int quant_max, ScalarType dtype, *, "
    "ScalarType? out_dtype=None) -> Tensor",
    "quantized_decomposed::quantize_per_tensor(Tensor input, float scale, int zero_point, "
    "int quant_min, int quant_max, ScalarType dtype) -> Tensor",
    "quantized_decomposed::dequantize_per_tensor(Tensor input, float scale, int zero_point, "
    "int quant_min, int quant_max, ScalarType dtype, *, ScalarType? out_dtype=None) -> Tensor",
    "quantized_decomposed::quantize_per_channel(Tensor input, Tensor scales, Tensor zero_points, "
    "int axis, int quant_min, int quant_max, ScalarType dtype) -> Tensor",
    "quantized_decomposed::dequantize_per_channel(Tensor input, Tensor scales, Tensor? "
    "zero_points, "
    "int axis, int quant_min, int quant_max, ScalarType dtype, *, ScalarType? out_dtype=None) "
    "-> Tensor",
    "torchao::choose_qparams_affine(Tensor? input, str mapping_type, SymInt[] block_size, "
    "ScalarType target_dtype, Scalar? quant_min=None, Scalar? quant_max=None, float? eps=None, "
    "ScalarType? scale_dtype=None, ScalarType? zero_point_dtype=None, bool keepdim=False) "
    "-> (Tensor, Tensor)",
    "torchao::quantize_affine(Tensor input, SymInt[] block_size, Tensor scale, Tensor? zero_point, "
    "ScalarType output_dtype, Scalar? quant_min=None, Scalar? quant_max=None) -> Tensor",
    "torchao::dequantize_affine(Tensor input, SymInt[] block_size, Tensor scale, Tensor? "
    "zero_point, "
    "ScalarType input_dtype, Scalar? quant_min=None, Scalar? quant_max=None, "
    "ScalarType output_dtype=float) -> Tensor",
};

std::string plainType(const c10::TypePtr& type) {
    if (const auto optional = type->cast<c10::OptionalType>())
        return plainType(optional->getElementType()) + "?";
    if (const auto list = type->cast<c10::ListType>())
        return plainType(list->getElementType()) + "[]";
    return type->kind() == c10::TypeKind::SymIntType ? "int" : type->str();
}

Parameter plainSchema(const c10::Argument& argument) {
    Parameter parameter{
        .name = argument.name(),
        .type = plainType(argument.real_type()),
        .repeat = static_cast<std::size_t>(argument.N().value_or(0)),
        .written = argument.alias_info() != nullptr && argument.alias_info()->isWrite(),
        .isOut = argument.is_out()};
    if (const std::optional<c10::IValue>& value = argument.default_value()) {
        parameter.fallback = toArgument(*value, argument, {});
    }
    return parameter;
}

Schema plainSchema(const c10::FunctionSchema& from) {
    Schema schema{.op = c10::toString(from.operator_name()),
                  .returnsTensors = !from.returns().empty()};
    for (const c10::Argument& argument : from.arguments())
        schema.parameters.push_back(plainSchema(argument));
    for (const c10::Argument& result : from.returns()) {
        schema.returnsTensors &= plainType(result.real_type()).starts_with("Tensor");
        schema.mayReturnView |= result.alias_info() != nullptr;
    }
    return schema;
}

std::optional<Schema> lookUp(const std::string& op) {
    for (const std::string_view text : pythonSchemas) {
        if (text.starts_with(op + "("))
            return plainSchema(torch::jit::parseSchema(std::string(text)));
    }
    try {
        const c10::OperatorHandle handle = findOperator(op);
        Schema schema = plainSchema(handle.schema());
        schema.changesOnlyShape = handle.hasTag(at::Tag::inplace_view);
        schema.random = handle.hasTag(at::Tag::nondeterministic_seeded);
        schema.pointwise = handle.hasTag(at::Tag::pointwise);
        schema.dataDependentShape = handle.hasTag(at::Tag::dynamic_output_shape);
        return schema;
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace

std::optional<std::size_t> Schema::indexOf(std::string_view name) const {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].name == name) return i;
    }
    return {};
}

const Schema* findSchema(const std::string& op) {
    // Misses are not remembered: an operator library may be loaded later.
    static std::mutex mutex;
    static std::map<std::string, Schema> known;
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(op); found != known.end()) return &found->second;
    std::optional<Schema> schema = lookUp(op);
    return schema ? &known.emplace(op, std::move(*schema)).first->second : nullptr;
}

std::vector<const Schema*> overloadsOf(std::string_view baseName) {
    std::vector<std::string> names;
    for (const c10::OperatorName& name : c10::Dispatcher::singleton().getAllOpNames()) {
        if (name.name == baseName) names.push_back(c10::toString(name));
    }
    std::ranges::sort(names);
    std::vector<const Schema*> schemas;
    for (const std::string& name : names) {
        if (const Schema* schema = findSchema(name)) schemas.push_back(schema);
    }
    return schemas;
}

}  // namespace lowerdeck
