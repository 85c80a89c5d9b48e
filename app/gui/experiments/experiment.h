#pragma once

#include <functional>

#include "app/workbench/document/document.h"
#include "views/panels/table.h"

class QPushButton;
class QSplitter;
class QStackedWidget;

namespace lowerdeck::views {
class ReportPage;
}

namespace lowerdeck::gui {

/// What the experiments share: a page with Start and Stop, a table of answers, and Apply.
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
    Experiment(Document& document, const QString& name, Wording words, QObject* parent);

    /// `work` takes a Progress and returns a Result of what `show` takes.
    template <typename Work, typename Show>
    void run(const Work& work, const Show& show) {
        begin();
        job_.start(tr("starting"), work, [this, show](const auto& made) {
            if (made) show(*made);
            made ? finish(made->warnings) : showError(made.error());
        });
    }
    /// For the working thread: has `show` see a copy of the report so far.
    template <typename Report, typename Show>
    std::function<void(const Report&)> observer(const Progress& progress, const Show& show) {
        return [this, show, stop = progress.stop](const Report& soFar) {
            job_.post(stop, [show, soFar] { show(soFar); });
        };
    }

    /// `advised` is the row that Apply takes until the user picks another.
    void show(views::Table table, std::vector<Answer> answers, std::optional<std::size_t> advised,
              const QString& caption);
    void showError(const Error& error);
    void choose(std::size_t row);
    void addControl(QWidget* control);
    /// To the left of the table.
    void addChart(QWidget* chart);
    /// Whether the recipe, the model or the test data has changed since the last start.
    [[nodiscard]] bool isOutdated() const;
    [[nodiscard]] bool running() const { return job_.running(); }
    /// The project's device for a worker thread; it yields null for the simulation in LibTorch.
    [[nodiscard]] Document::DeviceSource deviceSource() const;

    /// Another model has been opened.
    virtual void forget() {}
    /// The row that Apply takes has changed.
    virtual void follow(std::optional<std::size_t> /*row*/) {}

    Document& document;

private:
    void begin();
    void finish(const std::vector<Error>& warnings);
    void reset();
    void apply();
    void showState();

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
    bool finished_ = false;
    std::optional<std::tuple<Recipe, std::shared_ptr<const Model>, std::optional<DataSource>>>
        startedOn_;
    LatestJob job_;  // last, so that its work ends before the rest goes
};

}  // namespace lowerdeck::gui
