#include "tests/support/parse_graph.h"

#include <map>

#include "compiler_core/base/text.h"
#include "compiler_core/ir/verify.h"
#include "tests/support/scanner.h"

namespace lowerdeck {
namespace {

template <std::size_t Index = 0>
Result<Op> opNamed(std::string_view name) {
    if constexpr (Index == std::variant_size_v<Op>) {
        return fail("'{}' is not an operator", name);
    } else {
        using Kind = std::variant_alternative_t<Index, Op>;

        if constexpr (requires { Kind::names; }) {
            if (const auto kind = kindNamed<Kind>(name)) return Op{Kind{*kind}};
        } else if (name == Kind::name) {
            return Op{Kind{}};
        }
        return opNamed<Index + 1>(name);
    }
}

Result<void> readAttribute(Scanner& line, Op& op) {
    const std::string_view key = line.word();
    LD_TRY(line.expect("="));
    Result<void> outcome = fail("{} has no attribute '{}'", nameOf(op), key);
    std::visit(
        [&](auto& typed) {
            forEachAttribute(typed, [&](std::string_view name, auto& value, const auto&) {
                if (name == key) outcome = line.read(value);
            });
        },
        op);
    return outcome;
}

/// Gives a flat list of numbers its declared type. A single number fills the whole tensor.
Result<void> shapeContent(Tensor& content, const TensorType& type) {
    const std::optional<std::size_t> bytes = checkedByteSize(type.dtype, type.shape);
    if (bytes && content.size() == 1) {
        content = content.cast(type.dtype).gathered(type.shape, Shape(type.shape.size()), 0);
    } else if (bytes == content.size() * sizeOf(type.dtype)) {
        content = content.cast(type.dtype).reshaped(type.shape);
    } else {
        return fail("{} numbers do not fill {}", content.size(), type);
    }
    return {};
}

class Parser {
public:
    Result<void> parse(Scanner line) {
        if (line.take("%")) {
            LD_TRY(parseNode(line));
        } else if (line.take("return")) {
            graph_.outputs = LD_TRY(values(line));
        } else if (line.take("update")) {
            const ValueIds pair = LD_TRY(values(line));
            if (pair.size() != 2) return fail("an update names a state and a value");
            graph_.updates.push_back({pair[0], pair[1]});
        }
        if (!line.done()) return line.unexpected("the end of the line");
        return {};
    }

    Result<Graph> finish() && {
        if (graph_.outputs.empty() && graph_.size() > 0) graph_.outputs = {graph_.size() - 1};
        LD_TRY(verify(graph_));
        return std::move(graph_);
    }

private:
    Result<ValueIds> values(Scanner& line) const {
        ValueIds ids;
        while (line.take("%")) {
            const std::string_view name = line.word();
            const auto found = values_.find(name);
            if (found == values_.end()) return fail("%{} is not defined", name);
            ids.push_back(found->second);
        }
        return ids;
    }

    Origins origins(Scanner& line) {
        Origins found;
        if (!line.take("from")) return found;
        for (std::string name; !(name = line.word()).empty();) {
            OriginPtr& origin = origins_[name];
            if (!origin) origin = std::make_shared<const Origin>(Origin{.name = name});
            found.push_back(origin);
        }
        return found;
    }

    Result<void> parseNode(Scanner& line) {
        const std::string_view name = line.word();
        if (values_.contains(name)) return fail("%{} is defined twice", name);
        LD_TRY(line.expect("="));
        Op op = LD_TRY(opNamed(line.word()));
        const ValueIds inputs = LD_TRY(values(line));
        if (line.take("{")) {
            do {
                LD_TRY(readAttribute(line, op));
            } while (line.take(","));
            LD_TRY(line.expect("}"));
        }
        TensorType type;
        if (line.take(":")) {
            LD_TRY(line.read(type));
        } else {
            type = LD_TRY(infer(op, graph_.logicalTypes(inputs)));
        }
        if (auto* constant = std::get_if<Constant>(&op))
            LD_TRY(shapeContent(constant->value, type));
        if (auto* state = std::get_if<State>(&op)) LD_TRY(shapeContent(state->value, type));
        if (auto* input = std::get_if<Input>(&op)) {
            if (input->label.empty()) input->label = name;
            graph_.inputs.push_back(graph_.size());
        }
        values_[name] = graph_.add(std::move(op), inputs, std::move(type), origins(line));
        return {};
    }

    Graph graph_;
    std::map<std::string_view, ValueId> values_;
    std::map<std::string, OriginPtr> origins_;
};

}  // namespace

Result<Graph> parseGraph(std::string_view text) {
    Parser parser;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (const Result<void> parsed = parser.parse(Scanner(line)); !parsed) {
            return fail("line {}", number).because(parsed.error());
        }
    }
    return std::move(parser).finish();
}

}  // namespace lowerdeck
