#include "compiler_core/import/pt2/size_expression.h"

#include "compiler_core/base/text.h"
#include "compiler_core/import/builder/refusal.h"

namespace lowerdeck::importing {
namespace {

std::optional<Size> applied(std::string_view function, const Size& left, const Size& right) {
    if (function == "Add") return left + right;
    if (function == "Mul") return left * right;
    if (right.kind != Size::Kind::Number || right.value < 1) return {};
    if (function == "FloorDiv") return left / right;
    if (function == "Mod" || function == "PythonMod")
        return left + left / right * Size::number(-1) * right;
    if (function == "Pow" && right.value == 2) return left * left;
    return {};
}

/// Consumes what it reads.
std::optional<Size> parse(std::string_view& text, const SymbolValues& symbols, int depth) {
    constexpr int maxDepth = 12;
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || depth > maxDepth) return {};
    const std::string_view head = trimmed(text.substr(0, open));
    text.remove_prefix(open + 1);
    if (head == "Integer" || head == "Symbol") {
        const std::string inside(text.substr(0, text.find(')')));
        text.remove_prefix(std::min(text.size(), inside.size() + 1));
        return head == "Integer" ? Size::number(std::stoll(inside))
                                 : symbols(std::string(split(inside, '\'').at(1)));
    }
    std::optional<Size> total = parse(text, symbols, depth + 1);
    if (!text.starts_with(',')) return {};
    while (total && text.starts_with(',')) {
        text.remove_prefix(1);
        const std::optional<Size> next = parse(text, symbols, depth + 1);
        total = next ? applied(head, *total, *next) : std::nullopt;
    }
    text.remove_prefix(std::min<std::size_t>(text.size(), 1));
    return total;
}

}  // namespace

std::optional<Size> parseSize(const Json& size, const SymbolValues& symbols) {
    constexpr std::size_t maxLength = 2000;
    if (size.contains("as_int")) return Size::number(size["as_int"]);
    std::string_view text = size.at("as_expr").at("expr_str").get_ref<const std::string&>();
    return text.size() > maxLength ? std::nullopt : parse(text, symbols, 0);
}

Dimension dimensionOf(const Json& size) {
    Dimension dimension;
    const std::optional<Size> formula = parseSize(size, [&](const std::string& symbol) {
        if (dimension.symbol.empty()) dimension.symbol = symbol;
        return symbol == dimension.symbol ? std::optional(Size::dimension(0, 0)) : std::nullopt;
    });
    const auto at = [&](std::int64_t value) { return formula->at({{value}}); };
    const auto isSmall = [&](std::int64_t value) {
        return at(value) >= -limits::extent && at(value) <= limits::extent;
    };
    if (!formula || !isSmall(0) || !isSmall(1) || at(2) != 2 * at(1) - at(0))
        throw Refused(fail("a dynamic dimension is too intricate to pin to another size"));
    dimension.offset = at(0);
    dimension.factor = at(1) - at(0);
    return dimension;
}

}  // namespace lowerdeck::importing
