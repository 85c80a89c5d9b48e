#include "compiler_core/import/pt2/dynamic_shapes.h"

#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/import/builder/pinned_inputs.h"
#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/import/pt2/size_expression.h"

namespace lowerdeck::importing {
namespace {

class Symbols {
public:
    explicit Symbols(const Json& program) : ranges_(program.at("range_constraints")) {}

    Result<void> bind(const Dimension& dimension, std::int64_t size) {
        if (dimension.factor == 0) {
            if (size == dimension.offset) return {};
            return fail("it was exported with the fixed size {}", dimension.offset);
        }
        if (size < 1 || (size - dimension.offset) % dimension.factor != 0) {
            return fail("it was exported as {} * n + {}", dimension.factor, dimension.offset);
        }
        const std::int64_t value = (size - dimension.offset) / dimension.factor;
        if (const auto range = ranges_.find(dimension.symbol); range != ranges_.end()) {
            const auto size = [&](const Json& n) {
                return dimension.factor * n.get<std::int64_t>() + dimension.offset;
            };
            const Json& low = range->at("min_val");
            const Json& high = range->at("max_val");
            // Export writes 2 where it means any size.
            if (low.is_number() && low > 2 && value < low)
                return fail("it was exported for at least {}", size(low));
            if (high.is_number() && value > high)
                return fail("it was exported for at most {}", size(high));
        }
        if (values_.try_emplace(dimension.symbol, value).first->second == value) return {};
        return fail("it was exported as tied to another dimension, which is given differently");
    }

    [[nodiscard]] std::int64_t sizeOf(const Json& size) const {
        if (values_.empty()) return exampleValue(size);
        const Dimension dimension = dimensionOf(size);
        const auto found = values_.find(dimension.symbol);
        return found == values_.end() ? exampleValue(size)
                                      : dimension.factor * found->second + dimension.offset;
    }

private:
    const Json& ranges_;
    std::map<std::string, std::int64_t> values_;
};

double real(const Argument& argument) {
    if (const auto* whole = std::get_if<std::int64_t>(&argument))
        return static_cast<double>(*whole);
    if (const auto* flag = std::get_if<bool>(&argument)) return *flag ? 1 : 0;
    return std::get<double>(argument);
}

}  // namespace

std::map<std::string, Shape> pinInputs(const Json& program, const std::vector<std::string>& inputs,
                                       const std::map<std::string, Shape>& requested,
                                       std::vector<Message>& notes) {
    const Json& metas = program.at("graph_module").at("graph").at("tensor_values");
    Symbols symbols(program);
    for (const auto& [name, shape] : requested) {
        if (!isAmong(name, inputs)) {
            throw Refused(
                fail("a shape is given for '{}', but its inputs are {}", name, joined(inputs)));
        }
        const Json& sizes = metas.at(name).at("sizes");
        if (sizes.size() != shape.size()) {
            throw Refused(fail("input '{}' has {} dimensions, so it cannot be {}", name,
                               sizes.size(), shape));
        }
        for (std::size_t dim = 0; dim < shape.size(); ++dim) {
            if (const Result<void> bound = symbols.bind(dimensionOf(sizes[dim]), shape[dim]);
                !bound) {
                throw Refused(fail("dimension {} of input '{}' cannot be {}", dim, name, shape[dim])
                                  .because(bound.error()));
            }
        }
    }
    std::map<std::string, Shape> shapes;
    for (const std::string& name : inputs) {
        Shape& shape = shapes[name];
        Shape dynamic;
        for (const Json& size : metas.at(name).at("sizes")) {
            if (!size.contains("as_int")) dynamic.push_back(std::ssize(shape));
            shape.push_back(symbols.sizeOf(size));
            if (shape.back() != 1 || exampleValue(size) == 1) continue;
            notes.push_back(
                note("export took dimension {} of '{}' to exceed 1, so a special case that the "
                     "model has for size 1 is missing",
                     shape.size() - 1, name));
        }
        if (!dynamic.empty()) notes.push_back(pinnedInputNote(name, dynamic, shape));
    }
    if (!requested.empty())
        checkGuards(program.value("guards_code", std::vector<std::string>()), shapes);
    return shapes;
}

Argument evaluateOnSizes(std::string_view target, const std::vector<Argument>& arguments) {
    const std::string_view name = split(target, '.').back();
    const double a = real(arguments.at(0));
    const double b = real(arguments.back());
    const std::map<std::string_view, bool> truths{{"eq", a == b},
                                                  {"ne", a != b},
                                                  {"lt", a < b},
                                                  {"le", a <= b},
                                                  {"gt", a > b},
                                                  {"ge", a >= b},
                                                  {"sym_not", a == 0},
                                                  {"and_", a != 0 && b != 0},
                                                  {"or_", a != 0 || b != 0}};
    const std::map<std::string_view, double> reals{{"truediv", a / b},
                                                   {"sym_float", a},
                                                   {"sym_sqrt", std::sqrt(a)},
                                                   {"_sym_sqrt", std::sqrt(a)}};
    const std::map<std::string_view, double> wholes{{"sym_int", std::trunc(a)},
                                                    {"trunc", std::trunc(a)},
                                                    {"floor", std::floor(a)},
                                                    {"ceil", std::ceil(a)}};
    const std::map<std::string_view, double> alike{{"add", a + b},
                                                   {"sub", a - b},
                                                   {"mul", a * b},
                                                   {"neg", -a},
                                                   {"pos", a},
                                                   {"pow", std::pow(a, b)},
                                                   {"floordiv", std::floor(a / b)},
                                                   {"mod", a - b * std::floor(a / b)},
                                                   {"sym_max", std::max(a, b)},
                                                   {"sym_min", std::min(a, b)}};

    if (truths.contains(name)) return truths.at(name);
    if (reals.contains(name)) return reals.at(name);
    if (!wholes.contains(name) && !alike.contains(name))
        throw Refused(fail("the function {} is unknown", target));
    const bool whole =
        wholes.contains(name) || std::ranges::none_of(arguments, [](const Argument& each) {
            return std::holds_alternative<double>(each);
        });
    const double value = wholes.contains(name) ? wholes.at(name) : alike.at(name);
    constexpr double exact = 0x1p53;
    if (whole && !(std::abs(value) <= exact)) throw Refused(fail("{} yields no size", target));
    return whole ? Argument{static_cast<std::int64_t>(value)} : Argument{value};
}

}  // namespace lowerdeck::importing
