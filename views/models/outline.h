#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <vector>

#include "views/values/selection.h"

namespace lowerdeck::views {

/// The Layers tree as a value: modules and operators, or methods and instructions.
struct Outline {
    struct Row {
        std::optional<std::size_t> parent;  // an earlier row
        QString label;
        QString detail;
        QString badge;  // where it runs
        QColor hue;     // of the badge; none for a grey one
        QString tip;
        Selection target;
        std::optional<Qt::CheckState> delegated;  // none where there is no choice

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> rows;
};

}  // namespace lowerdeck::views
