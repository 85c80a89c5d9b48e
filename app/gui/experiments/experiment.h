#pragma once

#include <functional>

#include "app/workbench/document/document.h"
#include "app/workbench/document/experiments.h"
#include "views/widgets/table.h"

class QPushButton;
class QSplitter;
class QStackedWidget;

namespace lowerdeck::views {
class ReportPage;
}

namespace lowerdeck::gui {

/// Presents one of the document's experiments: Start and Stop, a table of answers, and Apply.
class Experiment : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] QWidget* page() const;
    [[nodiscard]] const QString& title() const { return words_.title; }
    virtual void start() = 0;

Q_SIGNALS:
    void logged(const QString& line);

protected:
    struct Wording {
        QString title;
        QString verb;
        QString hint;  // while there is no table
    };

    /// What a row of the table stands for.
    struct Answer {
        views::Selection nodes;
        std::function<Recipe(const Recipe& current)> edit;  // none if it cannot be applied
        QString description;                                // for Undo
    };

    /// The widgets are called `name` followed by "Start", "Apply", "Table" and so on.
    Experiment(Document& document, ExperimentJob& job, const QString& name, Wording words,
               QObject* parent);

    /// Hands the job's report to `show`. False if there is none.
    virtual bool showReport() = 0;
    /// The job's error, unless the page finds fault with a whole report too.
    [[nodiscard]] virtual std::optional<Error> trouble() const { return job_.error(); }
    /// `advised` is the row that Apply takes until the user picks another.
    void show(report::Section section, std::vector<Answer> answers,
              std::optional<std::size_t> advised);
    void showError(const Error& error);
    void choose(std::size_t row);
    void addControl(QWidget* control);
    /// To the left of the table.
    void addChart(QWidget* chart);

    /// The row that Apply takes has changed.
    virtual void follow(std::optional<std::size_t> /*row*/) {}

    Document& document;

private:
    void showJob();
    void showOutcome();
    void logOutcome();
    void apply();
    void showState();

    ExperimentJob& job_;
    Wording words_;
    QStackedWidget* body_;
    QSplitter* parts_;
    views::TableView* table_;
    views::ReportPage* page_;
    QPushButton* apply_;
    std::vector<Answer> answers_;
    std::optional<std::size_t> advised_;
    std::optional<std::size_t> chosen_;
    QString caption_;
};

}  // namespace lowerdeck::gui
