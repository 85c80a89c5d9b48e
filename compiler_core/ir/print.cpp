#include <fmt/format.h>

#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"

namespace lowerdeck {
namespace {

/// Writes one attribute or ATen argument. Arguments carry no schema, so their text shows their
/// type.
struct ValuePrinter {
    bool elements = false;

    std::string operator()(None /*none*/) const { return "none"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
    std::string operator()(float value) const { return fmt::to_string(value); }
    std::string operator()(double value) const {
        const std::string text = fmt::to_string(value);
        return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
    }
    std::string operator()(DType dtype) const { return std::string(toString(dtype)); }
    std::string operator()(const TensorType& type) const { return toString(type); }
    std::string operator()(Interval range) const {
        return fmt::format("[{},{}]", range.low, range.high);
    }
    std::string operator()(Operand operand) const { return fmt::format("${}", operand.index); }
    std::string operator()(const std::optional<Operand>& operand) const {
        return operand ? (*this)(*operand) : "none";
    }
    std::string operator()(const OptionalOperands& operands) const { return "?" + list(operands); }
    std::string operator()(const Argument& argument) const { return std::visit(*this, argument); }

    std::string operator()(const Aten& call) const {
        return (*this)(call.op) + list(call.arguments) + list(call.results);
    }

    std::string operator()(const std::string& value) const {
        std::string text = "\"";
        for (const char letter : value) {
            if (letter == '"' || letter == '\\' || letter == '\n') text += '\\';
            text += letter == '\n' ? 'n' : letter;
        }
        return text + '"';
    }

    std::string operator()(const Tensor& tensor) const {
        constexpr std::size_t fewElements = 8;
        if (!elements && tensor.size() > fewElements) {
            return fmt::format("<{} elements>", tensor.size());
        }
        if (tensor.dtype() == DType::Float64) return list(tensor.elements<double>());
        if (isFloating(tensor.dtype())) return list(tensor.cast(DType::Float32).elements<float>());
        return list(tensor.cast(DType::Int64).elements<std::int64_t>());
    }

    template <typename Item>
    std::string operator()(const std::vector<Item>& items) const {
        return list(items);
    }
    template <std::size_t Count>
    std::string operator()(const std::array<std::int64_t, Count>& items) const {
        return list(items);
    }

    template <typename Items>
    [[nodiscard]] std::string list(const Items& items) const {
        auto parts = transformed<std::string>(
            items, [&](const Items::value_type& item) { return (*this)(item); });
        return "[" + joined(parts, ",") + "]";
    }
};

using AttributeTexts = std::vector<std::pair<std::string, std::string>>;

AttributeTexts attributeTexts(const Op& op, const ValuePrinter& print, bool withDefaults) {
    AttributeTexts rows;
    const auto add = [&](std::string_view name, const auto& value, const auto& usual) {
        if (withDefaults || value != usual) rows.emplace_back(name, print(value));
    };
    std::visit([&](const auto& typed) { forEachAttribute(typed, add); }, op);
    return rows;
}

std::string attributeBlock(const Op& op, const ValuePrinter& print) {
    std::vector<std::string> parts;
    for (const auto& [name, text] : attributeTexts(op, print, false))
        parts.push_back(fmt::format("{}={}", name, text));
    return parts.empty() ? "" : " {" + joined(parts) + "}";
}

std::string valueList(const ValueIds& ids) {
    std::string text;
    for (const ValueId id : ids) text += fmt::format(" %{}", id);
    return text;
}

}  // namespace

AttributeTexts describeAttributes(const Op& op) {
    return attributeTexts(op, {}, true);
}

std::string printGraph(const Graph& graph, PrintOptions options) {
    const ValuePrinter print{options.elements};
    std::string text;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        std::string type = toString(node.type);
        if (const auto& scales = node.type.quantization;
            scales && scales->axis && !options.elements) {
            type = fmt::format("{} q(<{} scales>)",
                               toString(TensorType{node.type.dtype, node.type.shape}),
                               scales->scales.size());
        }
        text += fmt::format("%{} = {}{}{} : {}", id, nameOf(node.op), valueList(node.inputs),
                            attributeBlock(node.op, print), type);
        if (options.origins && !node.origins.empty()) {
            text += " from";
            for (const OriginPtr& origin : node.origins) text += " " + origin->name;
        }
        text += '\n';
    }
    for (const auto& [state, value] : graph.updates)
        text += "update" + valueList({state, value}) + '\n';
    return text + "return" + valueList(graph.outputs) + '\n';
}

}  // namespace lowerdeck
