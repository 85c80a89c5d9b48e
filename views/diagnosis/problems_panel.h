#pragma once

#include <QStackedWidget>
#include <vector>

#include "views/common/plan_index.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

struct Problem {
    Severity severity = Severity::Note;
    QString topic;
    QString message;
    Selection target;
    std::optional<double> share;  // in percent
    QString shareOf;              // "of the time, measured"
};

Problem problemOf(Severity severity, const QString& topic, const Error& error);

/// Why nodes are not where, or what, the recipe prefers. Nodes with one reason share a row. The
/// row with the most time comes first, or with the most work where no times were taken.
std::vector<Problem> refusalsOf(const PlanIndex& planIndex, const NodeFigures& figures = {});

report::Table tableOf(const std::vector<Problem>& problems);

class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    ProblemsPanel();

    /// Shown with the gravest first, and otherwise in this order.
    void setProblems(const std::vector<Problem>& problems);
    void setSelection(const Selection& selection);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

private:
    TableView* table_;
    std::vector<Problem> problems_;
};

}  // namespace lowerdeck::views
