#pragma once

#include <QWidget>
#include <array>

#include "app/workbench/document/document.h"

class QLabel;

namespace lowerdeck::views {
class ChoiceBox;
class GraphView;
class TableView;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// How two runs differ in their figures and their recipes, beside their graphs. They move together,
/// and nodes that differ are flagged.
class RunComparison : public QWidget {
    Q_OBJECT

public:
    explicit RunComparison(Document& document);

    /// Whether the document has two runs of a model.
    static bool isPossible(const Document& document);
    using Runs = std::array<std::size_t, 2>;

    void start(Runs runs);
    [[nodiscard]] Runs runs() const { return {sides_[0].run, sides_[1].run}; }
    [[nodiscard]] bool isBusy() const;

Q_SIGNALS:
    void closed();

private:
    struct Side {
        views::ChoiceBox* choice;
        views::GraphView* graph;
        std::size_t run = 0;
    };

    void showChoices();
    void build();
    QWidget* makeFindings();
    void compareFigures();
    void showBuilds(const std::array<BuildPtr, 2>& builds);

    Document& document_;
    std::array<Side, 2> sides_;
    QLabel* summary_;
    QLabel* headline_;
    views::TableView* figures_;
    views::TableView* recipes_;
    LatestJob comparing_;
    LatestJob job_;
};

}  // namespace lowerdeck::gui
