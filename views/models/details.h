#pragma once

#include <QString>
#include <optional>
#include <utility>
#include <vector>

#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/origin.h"
#include "compiler_core/recipe/recipe.h"
#include "views/charts/histogram_view.h"
#include "views/widgets/choice_box.h"

namespace lowerdeck::views {

/// What the inspector says about a selection.
struct Details {
    struct Section {
        QString title;
        std::vector<std::pair<QString, QString>> rows;
        QString code;                          // a line of source, below the rows
        std::shared_ptr<const Origin> source;  // whose file a link opens
    };
    /// Each setting is absent where the selected nodes disagree.
    struct Controls {
        QString backend;  // what Delegate hands the nodes to; empty if the target has no delegate
        std::optional<bool> delegate;
        std::optional<QuantScheme> precision;
        std::vector<Choice> precisions;  // that it may have
    };
    struct Values {
        ValueId node = 0;  // in the plan
        Distribution distribution;
        QString caption;
    };
    struct Weights {
        std::vector<std::pair<QString, Tensor>> tensors;  // each constant, the largest first
        Distribution distribution;                        // of the first
        QString caption;
    };

    QString title;
    QString subtitle;
    QStringList reasons;     // why it is not where, or what, the recipe prefers
    bool isRefused = false;  // by the target's first back end
    std::optional<Controls> controls;
    std::vector<Section> sections;
    std::optional<Values> values;
    std::optional<Weights> weights;
    QString hint;  // what to do next
};

}  // namespace lowerdeck::views
