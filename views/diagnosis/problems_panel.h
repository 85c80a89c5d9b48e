#pragma once

#include <QStackedWidget>
#include <vector>

#include "compiler_core/recipe/recipe.h"
#include "views/common/plan_index.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

class QLabel;

namespace lowerdeck::views {

/// What mends a problem. With no recipe, it is advice.
struct Cure {
    QString title;    // "use integer I/O"
    QString outcome;  // what it gave when it was tried
    std::optional<Recipe> recipe;
};

struct Problem {
    Severity severity = Severity::Note;
    QString topic;
    QString message;
    Selection target;
    std::optional<double> share;  // in percent
    QString shareOf;              // "of the time, measured"
    Cure cure;
};

Problem problemOf(Severity severity, const QString& topic, const Error& error);

/// Why nodes are not where, or what, the recipe prefers. Each exported node is in the row of its
/// first cause. The row with the most time comes first, or with the most work where no times were
/// taken.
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
    void cureChosen(const lowerdeck::views::Cure& cure);

private:
    void showWhole();

    TableView* table_;
    QLabel* whole_;
    std::vector<Problem> problems_;
};

}  // namespace lowerdeck::views
