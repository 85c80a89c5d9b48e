#pragma once

#include <functional>

#include "app/gui/common/analysis_page.h"
#include "views/widgets/table.h"

class QSplitter;
class QStackedWidget;

namespace lowerdeck::gui {

/// The page of an experiment: a table of answers, and Apply.
class Experiment : public AnalysisPage {
    Q_OBJECT

protected:
    /// What a row of the table stands for.
    struct Answer {
        views::Selection nodes;
        std::function<Recipe(const Recipe& current)> edit;  // none if it cannot be applied
        QString description;                                // for Undo
    };
    struct Findings {
        report::Section section;
        std::vector<Answer> answers;
        std::optional<std::size_t>
            advised;  // the row that Apply takes until the user picks another
    };

    /// The widgets are called `name` followed by "Start", "Apply", "Table" and so on. The hint
    /// shows while there is no table.
    Experiment(Session& owner, Analysis& experiment, const QString& name, const Wording& words,
               const QString& hint);

    /// None while there is no report.
    virtual std::optional<Findings> findings() = 0;
    /// The row that Apply takes has changed.
    virtual void follow(std::optional<std::size_t> /*row*/) {}

    QString showReport() override;
    void showState() override;
    void choose(std::size_t row);
    /// To the left of the table.
    void addChart(QWidget* chart);

private:
    [[nodiscard]] std::optional<std::size_t> markedRow() const;
    void apply();

    QStackedWidget* body_;
    QSplitter* parts_;
    views::TableView* table_;
    QPushButton* apply_;
    std::vector<Answer> answers_;
    std::optional<std::size_t> advised_;
};

Experiment* makeRemediesPage(Session& session);
Experiment* makeSearchPage(Session& session);
Experiment* makeBisectPage(Session& session);
Experiment* makeTargetsPage(Session& session);

}  // namespace lowerdeck::gui
