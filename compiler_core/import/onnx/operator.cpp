#include "compiler_core/import/onnx/operator.h"

#include <numeric>

#include "compiler_core/import/exchange/integers.h"

namespace lowerdeck::importing::onnx {
namespace {

std::vector<double> widened(const Bytes& floats) {
    const Tensor values = storedTensor(
        DType::Float32, {static_cast<std::int64_t>(floats.size() / sizeof(float))}, floats);
    return {values.elements<float>().begin(), values.elements<float>().end()};
}

}  // namespace

Operator::Operator(GraphBuilder& graph, const Proto& node, std::int64_t opset, Scope scope)
    : type(node.text(fields::NodeProto::op_type)),
      opset(opset),
      outputCount(node.texts(fields::NodeProto::output).size()),
      graph_(graph),
      scope_(std::move(scope)),
      inputs_(node.texts(fields::NodeProto::input)) {
    for (const Proto& each : node.messages(fields::NodeProto::attribute))
        attributes_[each.text(fields::AttributeProto::name)] = each;
}

Value Operator::input(std::size_t index) {
    if (!has(index)) throw Refused(fail("the argument '{}' is missing", index));
    readInputs_.insert(index);
    return scope_.value(inputs_[index]);
}

Values Operator::inputs() {
    Values all{input()};
    while (all.size() < inputs_.size()) all.push_back(input(all.size()));
    return all;
}

const Proto& Operator::attribute(const std::string& name) {
    if (!has(name)) throw Refused(fail("the argument '{}' is missing", name));
    readAttributes_.insert(name);
    return attributes_.at(name);
}

std::int64_t Operator::integer(const std::string& name, std::int64_t otherwise) {
    return has(name) ? attribute(name).integer(fields::AttributeProto::i) : otherwise;
}

double Operator::real(const std::string& name, double otherwise) {
    if (!has(name)) return otherwise;
    const std::vector<double> values = widened(attribute(name).reals(fields::AttributeProto::f));
    return values.empty() ? 0 : values[0];
}

std::string Operator::text(const std::string& name, const std::string& otherwise) {
    return has(name) ? attribute(name).text(fields::AttributeProto::s) : otherwise;
}

std::size_t Operator::choice(const std::string& name, const std::vector<std::string>& choices) {
    const std::string given = text(name, choices.front());
    if (!isAmong(given, choices)) throw unsupported(fmt::format("{} '{}'", name, given));
    return std::ranges::find(choices, given) - choices.begin();
}

Shape Operator::integers(const std::string& name, Shape otherwise) {
    return has(name) ? attribute(name).integers(fields::AttributeProto::ints)
                     : std::move(otherwise);
}

std::vector<double> Operator::reals(const std::string& name) {
    return widened(attribute(name).reals(fields::AttributeProto::floats));
}

std::vector<std::string> Operator::texts(const std::string& name) {
    return has(name) ? attribute(name).texts(fields::AttributeProto::strings)
                     : std::vector<std::string>();
}

Tensor Operator::tensor(const std::string& name) {
    return scope_.tensor(attribute(name).message(fields::AttributeProto::t));
}

Values Operator::run(const std::string& name) {
    return scope_.run(attribute(name).message(fields::AttributeProto::g));
}

void Operator::ignore(std::initializer_list<const char*> names) {
    readAttributes_.insert(names.begin(), names.end());
}

Shape Operator::integers(const std::string& name, std::size_t input, Shape otherwise) {
    return has(input) ? constantIntegers(graph_, this->input(input))
                      : integers(name, std::move(otherwise));
}

double Operator::real(const std::string& name, std::size_t input, double otherwise) {
    return has(input) ? constantReals(graph_, this->input(input)).at(0) : real(name, otherwise);
}

void Operator::requireAllRead() const {
    for (const auto& entry : attributes_) {
        if (!readAttributes_.contains(entry.first))
            throw unsupported(fmt::format("the attribute '{}'", entry.first));
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        if (has(index) && !readInputs_.contains(index))
            throw unsupported(fmt::format("the input '{}'", inputs_[index]));
    }
}

Shape dimsFrom(std::int64_t first, std::int64_t rank) {
    Shape dims(std::max<std::int64_t>(rank - first, 0));
    std::iota(dims.begin(), dims.end(), first);
    return dims;
}

}  // namespace lowerdeck::importing::onnx
