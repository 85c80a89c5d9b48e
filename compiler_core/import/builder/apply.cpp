// How a functional ATen call becomes nodes.

#include <algorithm>

#include "compiler_core/base/ranges.h"
#include "compiler_core/execute/out_variants.h"
#include "compiler_core/import/builder/call.h"
#include "compiler_core/import/builder/variables.h"

namespace lowerdeck::importing {
namespace {

/// Booleans, integers and floats: PyTorch promotes a number only to a higher one of these.
int categoryOf(DType dtype) {
    if (dtype == DType::Bool) return 0;
    return isFloating(dtype) ? 2 : 1;
}

std::optional<Tensor> asTensor(const Argument& argument) {
    if (const auto* real = std::get_if<double>(&argument)) return Tensor::of<double>({}, {*real});
    if (const auto* whole = std::get_if<std::int64_t>(&argument))
        return Tensor::of<std::int64_t>({}, {*whole});
    if (const auto* flag = std::get_if<bool>(&argument))
        return Tensor::of<double>({}, {*flag ? 1.0 : 0.0}).cast(DType::Bool);
    return {};
}

/// Operators that read nothing of their first argument but its shape and type.
bool ignoresContents(std::string_view baseName) {
    return baseName.ends_with("_like") || baseName.starts_with("aten::new_") ||
           baseName == "aten::zero";
}

/// Placeholders for operands that `localize` returned.
std::vector<Placeholder> placeholders(const GraphBuilder& builder, const Values& values) {
    return transformed<Placeholder>(values, [&](Value each) { return builder.placeholder(each); });
}

/// The one operator of this sort that models use has a static shape unless it is given a mask.
void requireStaticShape(const GraphBuilder& builder, const Schema& schema, const Values& operands) {
    if (!schema.dataDependentShape) return;
    const bool masked = std::any_of(operands.begin() + 1, operands.end(), [&](Value index) {
        return !builder.isConstant(index) && sizeOf(builder.dtype(index)) == 1;
    });
    if (schema.baseName() != "aten::index" || masked) {
        throw Refused(fail(
            "the shape that {} yields depends on the data, and shapes must be static", schema.op));
    }
}

/// How many parts a call cuts a tensor into, or how many steps it takes along a sequence. LibTorch
/// makes them all in one go, so they have to be counted before it is asked.
std::size_t piecesOf(const Call& call, const GraphBuilder& builder) {
    const auto extent = [&](std::int64_t dim) {
        const Shape shape = builder.shape(call.self());
        return shape.empty() ? 0 : shape.at(dim);
    };
    std::int64_t pieces = 0;
    if (call.name().starts_with("unbind")) {
        pieces = extent(call.dim("dim"));
    } else if (call.holds<std::int64_t>("split_size")) {
        pieces = extent(call.dim("dim")) / std::max<std::int64_t>(call.integer("split_size"), 1);
    } else if (call.holds<std::int64_t>("chunks")) {
        const std::int64_t whole = extent(call.dim("dim"));
        pieces = whole == 0 ? call.integer("chunks") : std::min(whole, call.integer("chunks"));
    } else if (call.holds<std::int64_t>("sections")) {
        pieces = call.integer("sections");
    } else if (call.has("num_layers") && call.has("batch_first")) {
        pieces = extent(call.flag("batch_first") ? 1 : 0);
    }
    return std::max<std::int64_t>(pieces, 0);
}

}  // namespace

const Schema& schemaOf(const std::string& op) {
    const Schema* schema = findSchema(op);
    if (schema != nullptr) return *schema;
    if (op.starts_with("aten::")) throw Refused(fail("the operator {} is unknown", op));
    throw Refused(
        fail("the operator {} is unknown; a custom operator needs its library (--op-library)", op));
}

Operands localize(AtenCall& call) {
    Operands before;
    forEachOperand(call.arguments, [&](Operand& operand) {
        before.push_back(std::exchange(operand, Operand{before.size()}));
    });
    return before;
}

void GraphBuilder::wrapNumbers(AtenCall& call, const Schema& schema) {
    DType highest = DType::Bool;
    forEachOperand(call.arguments, [&](Value value) {
        if (categoryOf(dtype(value)) > categoryOf(highest)) highest = dtype(value);
    });
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (!schema.parameters[i].type.starts_with("Tensor")) continue;
        const std::optional<Tensor> number = asTensor(call.arguments[i]);
        if (!number) continue;
        const DType own = isFloating(number->dtype()) ? DType::Float32 : number->dtype();
        call.arguments[i] =
            constant(number->cast(categoryOf(own) > categoryOf(highest) ? own : highest));
    }
}

Value GraphBuilder::aten(const std::string& op, std::vector<Argument> arguments) {
    const Schema& schema = schemaOf(op);
    if (arguments.size() > schema.parameters.size())
        throw Refused(fail("an argument is malformed"));
    for (std::size_t i = arguments.size(); i < schema.parameters.size(); ++i) {
        arguments.push_back(schema.parameters[i].fallback.value());
    }
    return apply({op, std::move(arguments), {}}).at(0);
}

Values GraphBuilder::apply(AtenCall call) {
    constexpr int maxDepth = 64;
    if (depth_ == maxDepth) throw Refused(fail("{} decomposes without end", call.op));
    const Schema& schema = schemaOf(call.op);
    if (!schema.returnsTensors) {
        throw Refused(
            fail("{} returns a Python value, which a static program cannot use", call.op));
    }
    wrapNumbers(call, schema);
    orRefuse(requireRoom(piecesOf(Call(*this, schema, call), *this)));

    ++depth_;
    const ImportRule rule = findRule_(schema.baseName());
    Values results = inFloat32(call, schema);
    if (results.empty() && rule != nullptr) results = rule(Call(*this, schema, call), *this).values;
    if (results.empty()) results = withoutRule(std::move(call), schema);
    --depth_;
    return results;
}

Value GraphBuilder::widened(Value narrow) {
    const auto known = wide_.find(narrow.index);
    if (known != wide_.end()) return known->second;
    // A cast to 16 bits only adapts a tensor to the layer that reads it.
    const Node& source = node(narrow);
    if (const auto* call = source.as<Aten>();
        call != nullptr && call->op == "aten::_to_copy" && isFloat({source.input()}))
        return {source.input()};
    return wide_[narrow.index] = cast(narrow, DType::Float32);
}

Values GraphBuilder::inFloat32(AtenCall call, const Schema& schema) {
    const auto isNarrow = [](DType type) {
        return type == DType::Float16 || type == DType::BFloat16;
    };
    bool any = false;
    forEachOperand(call.arguments, [&](Value value) { any |= isNarrow(dtype(value)); });
    if (!any || !call.op.starts_with("aten::") || call.op.starts_with("aten::view.dtype") ||
        ignoresContents(schema.baseName()))
        return {};
    if (isAmong(schema.baseName(), {"aten::to", "aten::_to_copy", "aten::type_as"})) {
        // A cast with nothing computed since the last one is the model's own rounding, and stays.
        const auto known = wide_.find(std::get<Value>(call.arguments[0]).index);
        const bool widens = Call(*this, schema, call).expected().at(0).dtype == DType::Float32;
        return widens && known != wide_.end() ? Values{known->second} : Values{};
    }
    const std::vector<Placeholder> expected = Call(*this, schema, call).expected();
    forEachOperand(call.arguments, [&](Value& value) {
        if (isNarrow(dtype(value))) value = widened(value);
    });
    for (Argument& argument : call.arguments) {
        if (auto* type = std::get_if<DType>(&argument); type != nullptr && isNarrow(*type))
            *type = DType::Float32;
    }
    Values results = apply(std::move(call));
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (!isFloat(results[i]) || !isNarrow(expected.at(i).dtype)) continue;
        const Value wide = results[i];
        results[i] = cast(wide, expected[i].dtype);
        wide_[results[i].index] = wide;
    }
    return results;
}

Values GraphBuilder::withoutRule(AtenCall call, const Schema& schema) {
    if (ignoresContents(schema.baseName())) {
        auto& like = std::get<Value>(call.arguments.at(0));
        reserve(dtype(like), shape(like));
        like = constant(Tensor::zeros(dtype(like), shape(like)));
    }
    AtenCall local = call;
    const Values operands = localize(local);
    if (!schema.random &&
        std::ranges::all_of(operands, [&](Value each) { return isConstant(each); })) {
        std::vector<Tensor> contents;
        for (const Value operand : operands) contents.push_back(content(operand));
        if (const Result<Probe> sizes = probe(local, placeholders(*this, operands))) {
            for (const Placeholder& result : sizes->results) reserve(result.dtype, result.shape);
        }
        const bool uninitialized = call.op.find("empty") != std::string::npos;
        Values results;
        for (Tensor& result : orRefuse(evaluate(local, contents))) {
            results.push_back(constant(uninitialized ? Tensor::zeros(result.dtype(), result.shape())
                                                     : std::move(result)));
        }
        return results;
    }
    if (!hasPortableKernel(call.op)) {
        const auto admit = [this](std::size_t tensors) { return requireRoom(tensors); };
        if (const auto parts = orRefuse(decompose(local, placeholders(*this, operands), admit))) {
            return replay(*this, *parts, operands);
        }
    }
    return generic(std::move(call));
}

Values GraphBuilder::generic(AtenCall call) {
    const Schema& schema = schemaOf(call.op);
    for (const std::string_view name : {"memory_format", "layout", "pin_memory"}) {
        const std::optional<std::size_t> index = schema.indexOf(name);
        if (index && schema.parameters[*index].type.ends_with('?')) call.arguments[*index] = None{};
    }
    const Values operands = localize(call);
    requireStaticShape(*this, schema, operands);
    Aten op{call.op, call.arguments, {}};
    for (const Placeholder& result : orRefuse(probe(call, placeholders(*this, operands))).results) {
        requireWithinLimits(result.dtype, result.shape);
        op.results.push_back({result.dtype, result.shape});
    }
    if (op.results.size() == 1 && op.results[0].byteSize() == 0) {
        return {constant(Tensor::zeros(op.results[0].dtype, op.results[0].shape))};
    }
    const ValueIds inputs = transformed<ValueId>(operands, &Value::index);
    Values results{append(op, inputs, op.results.at(0), {origin_})};
    const auto first = static_cast<ValueId>(results[0].index);
    for (std::int64_t i = 1; i < std::ssize(op.results); ++i) {
        results.push_back(append(ExtraResult{i}, {first}, op.results[i], {origin_}));
    }
    return results;
}

}  // namespace lowerdeck::importing
