#include "compiler_core/import/builder/variables.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace lowerdeck::importing {
namespace {

/// In inference, dropout returns the very tensor that it was given, though its schema does not say
/// so.
bool returnsItsInput(const Schema& schema) {
    return schema.baseName().ends_with("dropout") && schema.baseName() != "aten::native_dropout";
}

/// Composites that can return a view, though their schemas do not say so.
bool mayHideAView(const Schema& schema) {
    const std::string_view name = schema.baseName();
    return name == "aten::einsum" || name == "aten::type_as" || name == "aten::sum_to_size" ||
           name.starts_with("aten::atleast_");
}

/// The tensor that a view operator views.
std::optional<Operand> firstOperand(const AtenCall& call) {
    std::optional<Operand> first;
    forEachOperand(call.arguments, [&](Operand operand) { first = first.value_or(operand); });
    return first;
}

/// The operator that returns what an in-place operator or an out variant writes.
const Schema& functionalVariant(const Schema& writing) {
    std::string name(writing.baseName());
    constexpr std::string_view inPlaceDunder = "aten::__i";
    if (name.starts_with(inPlaceDunder)) {
        name.erase(inPlaceDunder.size() - 1, 1);
    } else if (name.ends_with('_')) {
        name.pop_back();
    }
    std::vector<Parameter> wanted = writing.parameters;
    std::erase_if(wanted, std::mem_fn(&Parameter::isOut));
    const auto fits = [&](const Schema* schema) {
        return schema != nullptr && schema->returnsTensors &&
               std::ranges::none_of(schema->parameters, &Parameter::written) &&
               std::ranges::equal(schema->parameters, wanted, {}, &Parameter::type,
                                  &Parameter::type);
    };
    const Schema* sameOverload = findSchema(name + writing.op.substr(writing.baseName().size()));
    if (fits(sameOverload)) return *sameOverload;
    for (const Schema* schema : overloadsOf(name)) {
        if (fits(schema)) return *schema;
    }
    throw Refused(fail("{} writes in place, and has no functional form", writing.op));
}

Tensor positionsIn(const Shape& shape) {
    std::vector<std::int64_t> all(elementCount(shape));
    std::iota(all.begin(), all.end(), 0);
    return Tensor::of(shape, std::move(all));
}

/// Where each element of a view lies in the tensor viewed, if that is one box of it, in order.
std::optional<Slice> asBox(std::span<const std::int64_t> positions, const Shape& whole) {
    const Shape strides = contiguousStrides(whole);
    Slice box;
    for (std::size_t dim = 0; dim < whole.size(); ++dim) {
        box.begin.push_back(positions.front() / strides[dim] % whole[dim]);
        box.size.push_back(positions.back() / strides[dim] % whole[dim] - box.begin[dim] + 1);
        if (box.size[dim] < 1) return {};
    }
    if (elementCount(box.size) != std::ssize(positions)) return {};
    const Tensor expected = positionsIn(whole).gathered(box.size, strides, positions.front());
    return std::ranges::equal(expected.elements<std::int64_t>(), positions) ? std::optional(box)
                                                                            : std::nullopt;
}

/// `whole` with `part` in the place of a box, one dimension at a time.
Value withBox(GraphBuilder& builder, Value whole, const Slice& box, Value part, std::int64_t dim) {
    if (dim == std::ssize(box.size)) return part;
    const std::int64_t end = box.begin[dim] + box.size[dim];
    const Value before = builder.slice(whole, dim, 0, box.begin[dim]);
    const Value inside = withBox(builder, builder.slice(whole, dim, box.begin[dim], box.size[dim]),
                                 box, part, dim + 1);
    const Value after = builder.slice(whole, dim, end, builder.shape(whole)[dim] - end);
    return builder.concat({before, inside, after}, dim);
}

}  // namespace

Operand Variables::declare(Value value) {
    const Operand variable{variables_.size()};
    variables_.push_back({value, contiguousStrides(builder_.shape(value)), variable, 0, {}});
    return variable;
}

void Variables::orderLike(Operand variable, const Shape& strides) {
    Variable& own = variables_[variable.index];
    const Shape shape = builder_.shape(own.value);
    if (own.view || strides.size() != shape.size()) return;
    Shape order = TensorType{.shape = shape}.dimOrder();
    std::ranges::stable_sort(order, std::greater{}, [&](std::int64_t dim) { return strides[dim]; });
    own.strides = permute(contiguousStrides(permute(shape, order)), inversePermutation(order));
}

Values Variables::compute(AtenCall call) {
    forEachOperand(call.arguments, [&](Operand& operand) { operand = read(operand); });
    return builder_.apply(std::move(call));
}

Value Variables::read(Operand variable) {
    Variable& own = variables_.at(variable.index);
    const std::size_t current = variables_[own.base.index].version;
    if (own.view && own.version != current) {
        own.value = compute(own.view->call).at(own.view->result);
        own.version = current;
    }
    return own.value;
}

void Variables::write(Operand variable, Value value) {
    Variable& own = variables_.at(variable.index);
    if (own.view) {
        write(firstOperand(own.view->call).value(), scatter(*own.view, value));
        own.version = variables_[own.base.index].version;
    } else {
        ++own.version;
    }
    own.value = value;
}

Value Variables::scatter(const View& view, Value value) {
    const Operand viewed = firstOperand(view.call).value();
    const Value whole = read(viewed);
    const Shape shape = builder_.shape(whole);
    if (elementCount(builder_.shape(value)) == 0) return whole;
    const Value taken = compute(view.call).at(view.result);
    if (taken == whole) return value;
    if (const Node& node = builder_.node(taken);
        node.is<Permute>() && node.input() == whole.index) {
        return builder_.permute(value, inversePermutation(node.as<Permute>()->order));
    }

    // Taking the same view of a tensor of positions shows where each element belongs.
    builder_.reserve(DType::Int64, shape);
    AtenCall call = view.call;
    const Value numbered = builder_.constant(positionsIn(shape));
    forEachOperand(call.arguments, [&](Operand& operand) {
        operand = operand == viewed ? numbered : read(operand);
    });
    const Value places = builder_.apply(std::move(call)).at(view.result);
    const Tensor positions = builder_.content(places);

    if (const std::optional<Slice> box = asBox(positions.elements<std::int64_t>(), shape)) {
        return withBox(builder_, whole, *box, builder_.reshape(value, box->size), 0);
    }
    const auto flat = [&](Value each) {
        return builder_.reshape(each, {elementCount(builder_.shape(each))});
    };
    const Value indices = flat(places);
    return builder_.reshape(
        builder_.aten("aten::index_put", {flat(whole), OptionalOperands{indices}, flat(value)}),
        shape);
}

Operands Variables::run(const AtenCall& call) {
    const Schema& schema = schemaOf(call.op);
    if (std::ranges::any_of(schema.parameters, &Parameter::written))
        return runWriting(call, schema);
    return runFunctional(call, schema);
}

void Variables::requirePlainMemory(const AtenCall& call) const {
    const Variable& source = variables_.at(std::get<Operand>(call.arguments[0]).index);
    const Shape shape = builder_.shape(source.value);
    for (std::size_t dim = 0; dim < shape.size(); ++dim) {
        if (shape[dim] == 1 || source.strides[dim] == contiguousStrides(shape)[dim]) continue;
        throw Refused(fail("as_strided reads the memory of a tensor that is not contiguous"));
    }
    const bool whole =
        elementCount(shape) == elementCount(builder_.shape(variables_[source.base.index].value));
    if (!whole && !std::holds_alternative<None>(call.arguments.back())) {
        throw Refused(fail("as_strided counts its offset in a larger tensor than it is given"));
    }
}

Operands Variables::runFunctional(const AtenCall& call, const Schema& schema) {
    if (schema.baseName() == "aten::as_strided") requirePlainMemory(call);
    Operands results;
    for (const Value value : compute(call)) results.push_back(declare(value));
    const std::optional<Operand> source = firstOperand(call);
    if (!source) return results;
    if (returnsItsInput(schema)) return {*source};
    if (!schema.mayReturnView && !mayHideAView(schema)) return results;

    AtenCall local = call;
    std::vector<Placeholder> operands;
    for (const Operand operand : localize(local)) {
        const Variable& variable = variables_[operand.index];
        operands.push_back(
            {builder_.dtype(variable.value), builder_.shape(variable.value), variable.strides, {}});
    }
    // `view` fails on strides that are only approximately known; where it ran at all, it shared.
    const Result<Probe> found = probe(local, operands);
    for (std::size_t i = 0; i < results.size(); ++i) {
        Variable& result = variables_[results[i].index];
        if (found) result.strides = found->results.at(i).strides;
        if (found ? !found->isView : !schema.mayReturnView) continue;
        result.base = variables_[source->index].base;
        result.version = variables_[result.base.index].version;
        result.view = View{call, i};
    }
    return results;
}

Operands Variables::runWriting(const AtenCall& call, const Schema& schema) {
    const Schema& variant = functionalVariant(schema);
    AtenCall functional{variant.op, {}, {}};
    Operands targets;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (!schema.parameters[i].isOut) functional.arguments.push_back(call.arguments[i]);
        if (!schema.parameters[i].written) continue;
        const auto* target = std::get_if<Operand>(&call.arguments[i]);
        if (target == nullptr) throw Refused(fail("{} writes to a list of tensors", call.op));
        targets.push_back(*target);
    }
    if (schema.changesOnlyShape) return runFunctional(functional, variant);

    const Values values = compute(std::move(functional));
    if (values.size() != targets.size())
        throw Refused(fail("{} writes in place, and has no functional form", call.op));
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Value before = read(targets[i]);
        const Value after = builder_.cast(values[i], builder_.dtype(before));
        if (builder_.shape(before) == builder_.shape(after)) {
            write(targets[i], after);
        } else {
            targets[i] = declare(after);  // an out argument that was resized
        }
    }
    return targets;
}

Values replay(GraphBuilder& builder, const Decomposition& decomposition, const Values& passed) {
    Variables variables(builder);
    Operands named(decomposition.tensors.size());
    for (std::size_t i = 0; i < named.size(); ++i) {
        if (i < passed.size()) {
            named[i] = variables.declare(passed[i]);
        } else if (const std::optional<Tensor>& constant = decomposition.tensors[i].constant) {
            named[i] = variables.declare(builder.constant(*constant));
        }
    }
    for (AtenCall call : decomposition.calls) {
        forEachOperand(call.arguments, [&](Operand& operand) { operand = named[operand.index]; });
        const Operands results = variables.run(call);
        for (std::size_t i = 0; i < call.results.size(); ++i) {
            named[call.results[i].index] = results.at(i);
            variables.orderLike(results[i], decomposition.tensors[call.results[i].index].strides);
        }
    }
    Values results;
    for (const Operand result : decomposition.results)
        results.push_back(variables.read(named[result.index]));
    return results;
}

}  // namespace lowerdeck::importing
