#pragma once

#include "compiler_core/report/table.h"
#include "views/common/plan_index.h"

namespace lowerdeck::views {

/// A block is the first numbered module on a node's path, such as "encoder.layer.11".
enum class SumBy : std::uint8_t { Block, Module, Operator };

struct Totals {
    struct Part {
        QString name;
        Selection target;
        int operators = 0;
        std::optional<double> milliseconds;
        double work = 0;
        double parameters = 0;
        std::optional<double> worstSnrDb;
    };

    std::vector<Part> parts;  // the slowest first, or with no times that with the most work
    double milliseconds = 0;
    double work = 0;
};

Totals totalsOf(const PlanIndex& planIndex, const NodeFigures& figures, SumBy basis);
report::Table tableOf(const Totals& totals, const NodeFigures& figures, SumBy basis);

}  // namespace lowerdeck::views
