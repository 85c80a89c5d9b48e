#include <algorithm>
#include <array>
#include <cctype>

#include "compiler_core/base/text.h"
#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/import/pt2/dynamic_shapes.h"

namespace lowerdeck::importing {
namespace {

struct Infix {
    std::string_view token;
    std::string_view function;
    int strength;
};

/// Longer tokens come before those that they begin with.
constexpr std::array infixes = std::to_array<Infix>({{"or ", "or_", 1},
                                                     {"and ", "and_", 2},
                                                     {"==", "eq", 4},
                                                     {"!=", "ne", 4},
                                                     {"<=", "le", 4},
                                                     {">=", "ge", 4},
                                                     {"<", "lt", 4},
                                                     {">", "gt", 4},
                                                     {"+", "add", 5},
                                                     {"-", "sub", 5},
                                                     {"**", "pow", 8},
                                                     {"*", "mul", 6},
                                                     {"//", "floordiv", 6},
                                                     {"/", "truediv", 6},
                                                     {"%", "mod", 6}});
constexpr int notStrength = 3;
constexpr int minusStrength = 7;

/// Evaluates the arithmetic that guards are made of. Throws for anything else.
class Expression {
public:
    Expression(std::string_view text, const std::map<std::string, Shape>& shapes)
        : rest_(text), shapes_(shapes) {}

    bool holds() {
        const Argument value = operation(0);
        if (!trimmed(rest_).empty()) throw std::invalid_argument("unexpected text");
        return std::get<bool>(value);
    }

private:
    bool take(std::string_view token) {
        rest_ = trimmed(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::string upTo(std::string_view end) {
        const std::size_t length = rest_.find(end);
        if (length == std::string_view::npos) throw std::invalid_argument("unfinished");
        std::string text(rest_.substr(0, length));
        rest_.remove_prefix(length + end.size());
        return text;
    }

    Argument operation(int weakest) {
        constexpr int maxDepth = 200;
        if (++depth_ > maxDepth) throw std::invalid_argument("too deep");
        Argument value = operand();
        for (bool more = true; more;) {
            rest_ = trimmed(rest_);
            const auto* next = std::ranges::find_if(
                infixes, [&](const Infix& each) { return rest_.starts_with(each.token); });
            more = next != infixes.end() && next->strength > weakest && take(next->token);
            if (more) value = evaluateOnSizes(next->function, {value, operation(next->strength)});
        }
        --depth_;
        return value;
    }

    /// After "L": `['pair'][0].size()[2]`, where export names that input "pair_0".
    Argument size() {
        std::vector<std::string> parts;
        while (take("[")) parts.push_back(take("'") ? lowered(upTo("']")) : upTo("]"));
        if (!take(".size()[")) throw std::invalid_argument("not a size");
        return shapes_.at(joined(parts, "_")).at(std::stoul(upTo("]")));
    }

    Argument operand() {
        if (take("not ")) return evaluateOnSizes("sym_not", {operation(notStrength)});
        if (take("-")) return evaluateOnSizes("neg", {operation(minusStrength)});
        if (take("L")) return size();
        if (!rest_.empty() && std::isdigit(static_cast<unsigned char>(rest_[0])) != 0) {
            const std::string number(rest_.substr(0, rest_.find_first_not_of("0123456789.")));
            rest_.remove_prefix(number.size());
            if (number.find('.') != std::string::npos) return std::stod(number);
            return std::int64_t{std::stoll(number)};
        }
        std::string function = upTo("(");
        if (function == "max" || function == "min") function.insert(0, "sym_");
        Argument value = operation(0);
        if (!function.empty() && !trimmed(rest_).starts_with(','))
            value = evaluateOnSizes(function, {value});
        while (take(",")) value = evaluateOnSizes(function, {value, operation(0)});
        if (!take(")")) throw std::invalid_argument("unfinished");
        return value;
    }

    std::string_view rest_;
    const std::map<std::string, Shape>& shapes_;
    int depth_ = 0;
};

}  // namespace

void checkGuards(const std::vector<std::string>& guards,
                 const std::map<std::string, Shape>& shapes) {
    for (const std::string& guard : guards) {
        bool holds = false;
        try {
            holds = Expression(guard, shapes).holds();
        } catch (const std::exception&) {
            throw Refused(fail(
                "it was exported on the condition {}, which cannot be checked for other shapes",
                guard));
        }
        if (!holds)
            throw Refused(
                fail("it was exported on the condition {}, which these shapes break", guard));
    }
}

}  // namespace lowerdeck::importing
