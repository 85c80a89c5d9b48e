#include "compiler_core/import/exchange/model_writer.h"

#include "compiler_core/base/text.h"
#include "compiler_core/import/builder/pinned_inputs.h"

namespace lowerdeck::importing {
namespace {

void requireRequest(const DeclaredInput& input, const Shape& shape,
                    std::map<std::string, std::int64_t>& sizes) {
    if (shape.size() != input.shape.size()) {
        throw Refused(fail("input '{}' has {} dimensions, so it cannot be {}", input.name,
                           input.shape.size(), shape));
    }
    for (std::size_t dim = 0; dim < shape.size(); ++dim) {
        const auto symbol = input.symbols.find(dim);
        if (symbol == input.symbols.end() && shape[dim] != input.shape[dim]) {
            throw Refused(
                fail("dimension {} of input '{}' cannot be {}", dim, input.name, shape[dim])
                    .because(fail("it was exported with the fixed size {}", input.shape[dim])));
        }
        if (symbol != input.symbols.end() && !symbol->second.empty())
            sizes[symbol->second] = shape[dim];
    }
}

}  // namespace

Refused unsupported(const std::string& what) {
    return Refused(fail("{} is not supported", what));
}

std::vector<Shape> ModelWriter::pin(const std::vector<DeclaredInput>& inputs,
                                    const std::map<std::string, Shape>& requested) {
    std::map<std::string, std::int64_t> sizes;
    for (const auto& [name, shape] : requested) {
        const auto input = std::ranges::find(inputs, name, &DeclaredInput::name);
        if (input == inputs.end()) {
            throw Refused(fail("a shape is given for '{}', but its inputs are {}", name,
                               joined(transformed<std::string>(inputs, &DeclaredInput::name))));
        }
        requireRequest(*input, shape, sizes);
    }
    return transformed<Shape>(inputs, [&](const DeclaredInput& input) {
        const bool isGiven = requested.contains(input.name);
        Shape shape = isGiven ? requested.at(input.name) : input.shape;
        Shape dynamic;
        for (const auto& [dim, symbol] : input.symbols) {
            dynamic.push_back(static_cast<std::int64_t>(dim));
            if (isGiven) continue;
            if (sizes.contains(symbol)) shape[dim] = sizes[symbol];
            guessedSizes_ |= dim > 0 && !sizes.contains(symbol);
        }
        if (!dynamic.empty()) note(pinnedInputNote(input.name, dynamic, shape));
        return shape;
    });
}

Value ModelWriter::addInput(const std::string& name, DType dtype, const Shape& shape) {
    requireWithinLimits(dtype, shape);
    Graph& all = builder_.graph();
    return {all.inputs.emplace_back(all.add(Input{name}, {}, {dtype, shape}))};
}

void ModelWriter::begin(Origin origin) {
    if (model_.origins.size() == limits::nodes)
        throw Refused(fail("it has more than {} nodes", limits::nodes));
    const std::string given = origin.name.empty() ? origin.kind : origin.name;
    origin.name = given;
    while (!names_.emplace(origin.name, 0).second)
        origin.name = fmt::format("{}_{}", given, ++names_[given]);
    builder_.setOrigin(
        model_.origins.emplace_back(std::make_shared<const Origin>(std::move(origin))));
}

void ModelWriter::refuseOperator() {
    const Origin& origin = *model_.origins.back();
    refusals_[&origin] = unsupported("the operator " + origin.target).error;
    guessedSizes_ = false;  // no shape would help
}

Values ModelWriter::attempt(const std::function<Values()>& rule, const Values& inputs,
                            const std::vector<std::optional<TensorType>>& declared) {
    const OriginPtr origin = model_.origins.back();  // a body's nodes will follow it
    if (refusals_.contains(origin.get()) ||
        std::ranges::any_of(inputs, [&](Value each) { return untyped_.contains(each.index); }))
        return standIn(origin, inputs, declared);
    try {
        return rule();
    } catch (const Refused& refused) {
        refusals_[origin.get()] = refused.error;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        refusals_[origin.get()] = fail("its arguments are malformed ({})", exception.what());
    }
    return standIn(origin, inputs, declared);
}

Values ModelWriter::standIn(const OriginPtr& origin, const Values& inputs,
                            const std::vector<std::optional<TensorType>>& declared) {
    const auto isTyped = [](const std::optional<TensorType>& type) {
        return type && type->shape.size() <= limits::rank &&
               checkedByteSize(type->dtype, type->shape).value_or(limits::tensorBytes) <
                   limits::tensorBytes;
    };
    Aten call{origin->target};
    for (const auto& type : declared)
        call.results.push_back(isTyped(type) ? type.value() : TensorType());
    Graph& all = builder_.graph();
    Values results;
    for (std::int64_t i = 0; i < std::ssize(declared); ++i) {
        results.push_back({i == 0
                               ? all.add(call, transformed<ValueId>(inputs, &Value::index),
                                         call.results[i], {origin})
                               : all.add(ExtraResult{i}, {static_cast<ValueId>(results[0].index)},
                                         call.results[i], {origin})});
        if (!isTyped(declared[i])) untyped_.insert(results.back().index);
    }
    return results;
}

Model ModelWriter::finish(const Values& outputs) && {
    if (outputs.empty()) throw Refused(fail("it returns no tensor"));
    builder_.graph().outputs = transformed<ValueId>(outputs, &Value::index);
    model_.graph = withoutDeadNodes(std::move(builder_.graph()));
    model_.programs = {model_.method};
    std::vector<std::string> kinds;
    for (const OriginPtr& origin : model_.origins) {
        const auto refusal = refusals_.find(origin.get());
        if (refusal == refusals_.end()) continue;
        if (!isAmong(origin->target, kinds)) kinds.push_back(origin->target);
        if (!model_.refusal)
            model_.refusal = fail("{}", *origin).at(origin->name).because(refusal->second);
    }
    if (kinds.size() > 1)
        model_.refusal =
            fail("it cannot be built because of {}", joined(kinds)).because(model_.refusal.value());
    if (model_.refusal && guessedSizes_)
        model_.refusal =
            fail("its open sizes were taken as 1, so it may need --shape").because(*model_.refusal);
    return std::move(model_);
}

}  // namespace lowerdeck::importing
