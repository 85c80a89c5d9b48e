#include "compiler_core/import/builder/call.h"

#include "compiler_core/base/text.h"

namespace lowerdeck::importing {

std::string_view Call::name() const {
    return split(schema_.baseName(), ':').back();
}

bool Call::has(std::string_view name) const {
    const std::optional<std::size_t> index = schema_.indexOf(name);
    return index && !std::holds_alternative<None>(call_.arguments[*index]);
}

const Argument& Call::argument(std::string_view name) const {
    return call_.arguments.at(schema_.indexOf(name).value());
}

Value Call::tensorAs(std::string_view name, DType dtype) const {
    if (holds<Value>(name)) return builder_.cast(tensor(name), dtype);
    return builder_.aten("aten::scalar_tensor", {argument(name), dtype});
}

std::int64_t Call::integer(std::string_view name) const {
    return std::get<std::int64_t>(argument(name));
}

double Call::real(std::string_view name, double otherwise) const {
    if (!has(name)) return otherwise;
    if (holds<bool>(name)) return std::get<bool>(argument(name)) ? 1 : 0;
    return holds<double>(name) ? std::get<double>(argument(name))
                               : static_cast<double>(integer(name));
}

Shape Call::integers(std::string_view name) const {
    if (!has(name)) return {};
    return holds<Shape>(name) ? std::get<Shape>(argument(name)) : Shape{integer(name)};
}

std::int64_t Call::dim(std::string_view name) const {
    return normalizedDim(integer(name), builder_.rank(self()));
}

bool Call::onFloats() const {
    bool floats = !holds<DType>("dtype") || argument("dtype") == Argument{DType::Float32};
    forEachOperand(call_.arguments, [&](Value value) {
        floats = floats && builder_.isFloat(value) && elementCount(builder_.shape(value)) > 0;
    });
    return floats;
}

std::vector<Placeholder> Call::expected() const {
    AtenCall local = call_;
    std::vector<Placeholder> operands;
    for (const Value value : localize(local)) {
        const Shape shape = builder_.shape(value);
        operands.push_back({builder_.dtype(value), shape, contiguousStrides(shape)});
    }
    return orRefuse(probe(local, operands)).results;
}

Tensor Call::evaluatedOn(const Tensor& first) const {
    AtenCall local = call_;
    localize(local);
    return orRefuse(evaluate(local, std::span(&first, 1))).at(0);
}

Values Call::with(std::string_view name, Argument value) const {
    AtenCall changed = call_;
    changed.arguments.at(schema_.indexOf(name).value()) = std::move(value);
    return builder_.apply(std::move(changed));
}

Values Call::withFirst(Value first) const {
    Values results = builder_.generic(call_);
    results.at(0) = first;
    return results;
}

}  // namespace lowerdeck::importing
