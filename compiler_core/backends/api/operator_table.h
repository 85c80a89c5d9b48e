#pragma once

#include <functional>
#include <map>
#include <stdexcept>

#include "compiler_core/backends/api/backend.h"

// A delegate is a table of the operators that it takes. Each lowering is local to the file that
// lists its row, so one that no row names is an unused function, which fails the build.

namespace lowerdeck {

/// A node whose types are not final yet.
struct Candidate {
    const Graph& graph;
    const Node& node;
    const Recipe& recipe;
};

/// `Builder` is the delegate's FragmentBuilder.
template <typename Builder>
struct OperatorRow {
    /// `rule` is the Traits, or makes them from the operator and, if it needs to, the Candidate.
    /// `lowering` refuses the node, or returns the value that holds its result. A row for Aten
    /// takes only the ATen operator that it names.
    template <typename Rule, typename Kind, typename Value>
    OperatorRow(Rule rule, Result<Value> (*lowering)(const Kind&, Builder&),
                std::string_view atenName = {})
        : key(Op(Kind{}).index(), atenName),
          traits([rule = std::move(rule)]([[maybe_unused]] const Candidate& candidate) -> Traits {
              if constexpr (std::is_same_v<Rule, Traits>)
                  return rule;
              else if constexpr (std::is_invocable_v<Rule, const Kind&>)
                  return rule(std::get<Kind>(candidate.node.op));
              else
                  return rule(std::get<Kind>(candidate.node.op), candidate);
          }),
          lower([lowering](Builder&& builder) -> Result<Lowered> {
              const Value value =
                  LD_TRY(lowering(std::get<Kind>(builder.context.node().op), builder));
              return std::move(builder).finish(value);
          }) {}

    std::pair<std::size_t, std::string_view> key;
    std::function<Traits(const Candidate&)> traits;
    std::function<Result<Lowered>(Builder&&)> lower;
};

template <typename Builder>
class OperatorTable {
public:
    using Row = OperatorRow<Builder>;

    OperatorTable(std::initializer_list<std::vector<Row>> groups) {
        for (const std::vector<Row>& rows : groups) {
            for (const Row& row : rows) {
                if (!rows_.emplace(row.key, row).second)
                    throw std::logic_error("an operator has two rows in a back end's table");
            }
        }
    }

    /// Null if the back end has no such operator.
    [[nodiscard]] const Row* find(const Node& node) const {
        const auto* generic = node.as<Aten>();
        const auto row =
            rows_.find({node.op.index(), generic != nullptr ? generic->op : std::string_view()});
        return row == rows_.end() ? nullptr : &row->second;
    }

    /// An operator with no row stays float, so that lowering gets to say why it is refused.
    [[nodiscard]] Traits traits(const Candidate& candidate) const {
        const Row* row = find(candidate.node);
        return row != nullptr ? row->traits(candidate) : Traits{};
    }

private:
    std::map<decltype(Row::key), Row> rows_;
};

}  // namespace lowerdeck
