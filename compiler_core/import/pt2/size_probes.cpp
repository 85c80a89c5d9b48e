#include "compiler_core/import/pt2/size_probes.h"

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/import/pt2/dynamic_shapes.h"
#include "compiler_core/import/pt2/size_expression.h"

namespace lowerdeck::importing {
namespace {

struct Symbol {
    std::int64_t least = 0;
    std::int64_t greatest = 0;
    std::int64_t example = 0;
    Size formula;

    /// PyTorch and our rules both have special cases for a size of 1.
    [[nodiscard]] std::int64_t leastUsual() const {
        return std::min(std::max<std::int64_t>(least, 2), greatest);
    }
};

class Prober {
public:
    Prober(const Json& program, const std::vector<std::string>& inputs)
        : program_(program),
          tensors_(program.at("graph_module").at("graph").at("tensor_values")),
          inputs_(inputs) {
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            std::vector<Dimension>& dimensions = dimensions_.emplace_back();
            for (const Json& size : tensors_.at(inputs[input]).at("sizes")) {
                const Size whole = Size::dimension(input, std::ssize(dimensions));
                declare(dimensions.emplace_back(dimensionOf(size)), whole, exampleValue(size));
            }
        }
    }

    std::optional<DynamicShapes> run() && {
        shapes_.least = at(&Symbol::least);
        shapes_.probes = {at(&Symbol::example), at(&Symbol::greatest)};
        if (shapes_.least == shapes_.probes.back()) return {};
        drawTrials();
        collectSizes();
        const auto guards = program_.value("guards_code", std::vector<std::string>());
        for (const InputShapes& trial : shapes_.trials) checkGuards(guards, byName(inputs_, trial));
        addProbes();
        return std::move(shapes_);
    }

private:
    void declare(const Dimension& dimension, const Size& whole, std::int64_t size) {
        if (dimension.factor < 1 || symbols_.contains(dimension.symbol)) return;
        const std::int64_t example = (size - dimension.offset) / dimension.factor;
        Symbol& symbol =
            symbols_[dimension.symbol] = {example, example, example, Size::number(example)};
        const Json range = program_.at("range_constraints").value(dimension.symbol, Json::object());
        const Json low = range.value("min_val", Json());
        const Json high = range.value("max_val", Json());
        if (!high.is_number() || high > limits::extent) return;
        // Export writes 2 where it means any size.
        const Symbol bounded{
            low.is_number() && low > 2 ? low.get<std::int64_t>() : 1, high, example,
            (whole + Size::number(-dimension.offset)) / Size::number(dimension.factor)};
        if (bounded.leastUsual() < bounded.greatest) symbol = bounded;
    }

    template <typename ValueOf>
    [[nodiscard]] InputShapes at(ValueOf valueOf) const {
        std::map<std::string, std::int64_t> values{{"", 0}};
        for (const auto& [name, symbol] : symbols_) values[name] = std::invoke(valueOf, symbol);
        return transformed<Shape>(dimensions_, [&](const std::vector<Dimension>& dimensions) {
            return transformed<std::int64_t>(dimensions, [&](const Dimension& each) {
                return each.factor * values.at(each.symbol) + each.offset;
            });
        });
    }

    /// The smallest come first, then the one below the greatest, and then a spread.
    void drawTrials() {
        constexpr std::int64_t smallCount = 16;
        constexpr std::int64_t count = 128;
        Hash draw = 0;
        for (std::int64_t i = 0; i < count; ++i) {
            std::int64_t nth = 0;
            shapes_.trials.push_back(at([&](const Symbol& symbol) {
                const std::int64_t low = symbol.leastUsual();
                const std::int64_t span = symbol.greatest - low + 1;
                if (i < smallCount) return low + (i * ++nth) % span;
                if (i == smallCount) return std::max(low, symbol.greatest - ++nth);
                draw = hashOf(draw);
                return low + static_cast<std::int64_t>(draw % static_cast<Hash>(span));
            }));
        }
        belowGreatest_ = shapes_.trials[smallCount];
    }

    void collectSizes() {
        const auto formulaOf = [&](const std::string& name) {
            return symbols_.contains(name) ? std::optional(symbols_.at(name).formula)
                                           : std::nullopt;
        };
        std::set<Hash> seen;
        std::set<Shape> distinct;
        const auto add = [&](const Size& size) {
            if (!seen.insert(size.hash()).second) return;
            const Shape values = transformed<std::int64_t>(
                shapes_.trials, [&](const InputShapes& each) { return size.at(each); });
            const auto [low, high] = std::ranges::minmax(values);
            if (high > size.at(shapes_.probes[DynamicShapes::greatest]))
                throw Refused(fail("one of its tensors is greatest for smaller inputs"));
            if (low == high) fixed_.insert(low);
            if (low != high && distinct.insert(values).second) shapes_.sizes.push_back(size);
        };
        for (const auto& [name, symbol] : symbols_) add(symbol.formula);
        for (const Json& tensor : tensors_) {
            for (const Json& size : tensor.at("sizes")) {
                if (const std::optional<Size> formula = parseSize(size, formulaOf)) add(*formula);
            }
        }
    }

    /// How many sizes equal another by chance, which may let a rewrite apply that does not
    /// elsewhere.
    [[nodiscard]] std::size_t coincidences(const InputShapes& shapes) const {
        constexpr std::size_t ofSpecialCase = 100;
        std::set<std::int64_t> taken = fixed_;
        std::size_t count = 0;
        for (const Size& size : shapes_.sizes) {
            const std::int64_t value = size.at(shapes);
            count +=
                value < 2 ? ofSpecialCase : static_cast<std::size_t>(!taken.insert(value).second);
        }
        return count;
    }

    /// How many different rows of values the sizes have at the probes, and at one more.
    [[nodiscard]] std::size_t toldApart(const InputShapes& extra) const {
        std::set<Shape> rows;
        for (const Size& size : shapes_.sizes) {
            Shape row{size.at(extra)};
            for (const InputShapes& probe : shapes_.probes) row.push_back(size.at(probe));
            if (std::ranges::count(row, row.front()) < std::ssize(row)) rows.insert(std::move(row));
        }
        return rows.size();
    }

    void addProbes() {
        constexpr std::size_t maxProbes = 8;
        std::vector<InputShapes>& probes = shapes_.probes;
        std::vector<InputShapes> ranked = shapes_.trials;
        std::ranges::stable_sort(ranked, {},
                                 [&](const InputShapes& each) { return coincidences(each); });
        for (const InputShapes& probe : {ranked.front(), belowGreatest_}) {
            if (!isAmong(probe, probes)) probes.push_back(probe);
        }
        for (const InputShapes& trial : ranked) {
            const std::size_t known = toldApart(probes.front());
            const bool isWanted =
                probes.size() < 4 + symbols_.size() / 2 || toldApart(trial) > known;
            if (isWanted && !isAmong(trial, probes)) probes.push_back(trial);
        }
        if (probes.size() > maxProbes) throw Refused(fail("its sizes are too intricate to follow"));
    }

    const Json& program_;
    const Json& tensors_;
    const std::vector<std::string>& inputs_;
    std::vector<std::vector<Dimension>> dimensions_;  // of each input
    std::map<std::string, Symbol> symbols_;
    std::set<std::int64_t> fixed_;  // the sizes that do not vary
    InputShapes belowGreatest_;     // odd where the greatest is even
    DynamicShapes shapes_;
};

}  // namespace

bool boundsSizes(const Json& program) {
    return std::ranges::any_of(program.at("range_constraints"), [](const Json& range) {
        return range.value("max_val", Json()).is_number();
    });
}

std::optional<DynamicShapes> chooseProbes(const Json& program,
                                          const std::vector<std::string>& inputs) {
    if (!boundsSizes(program)) return {};
    return Prober(program, inputs).run();
}

std::map<std::string, Shape> byName(const std::vector<std::string>& inputs,
                                    const InputShapes& shapes) {
    std::map<std::string, Shape> named;
    for (std::size_t i = 0; i < inputs.size(); ++i) named[inputs[i]] = shapes[i];
    return named;
}

}  // namespace lowerdeck::importing
