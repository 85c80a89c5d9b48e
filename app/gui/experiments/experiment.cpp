#include "app/gui/experiments/experiment.h"

#include <QSplitter>
#include <QStackedWidget>

#include <QScrollBar>
#include "app/gui/common/controls.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

Experiment::Experiment(Session& owner, Analysis& experiment, const QString& name,
                       const Wording& words, const QString& hint)
    : AnalysisPage(owner, experiment, name, words, new QStackedWidget),
      body_(findChild<QStackedWidget*>()),
      parts_(new QSplitter),
      table_(withName(new views::TableView(words.title), name + "Table")),
      apply_(makeButton(name + "Apply", tr("Apply"), this, &Experiment::apply)) {
    apply_->setToolTip(tr("Changes the recipe to the marked row's. Undo takes it back."));
    parts_->setHandleWidth(1);
    parts_->addWidget(table_);
    body_->addWidget(new views::EmptyState(views::Icon::Search, words.title, hint));
    body_->addWidget(parts_);
    addControl(apply_);
    connect(table_, &views::TableView::chosen, this, &Experiment::choose);
    connect(table_, &views::TableView::reached, this, &Experiment::choose);
}

void Experiment::addChart(QWidget* chart) {
    parts_->insertWidget(0, chart);
    parts_->setSizes({3400, 6600});
}

std::optional<std::size_t> Experiment::markedRow() const {
    if (answers_.empty()) return std::nullopt;
    return analysis.chosenRow ? analysis.chosenRow : advised_;
}

QString Experiment::showReport() {
    answers_.clear();
    if (!analysis.started()) {
        table_->setTable({});
        body_->setCurrentIndex(0);
    }
    std::optional<Findings> found = findings();
    if (!found) return {};
    const int scrolled = table_->verticalScrollBar()->value();
    table_->setTable(std::move(found->section.table));
    answers_ = std::move(found->answers);
    advised_ = found->advised;
    body_->setCurrentWidget(parts_);
    table_->mark(markedRow());
    if (analysis.status()) {  // the user may be reading
        table_->doItemsLayout();
        table_->verticalScrollBar()->setValue(scrolled);
    }
    follow(markedRow());
    return views::localized(found->section.title);
}

void Experiment::choose(std::size_t row) {
    if (row >= answers_.size()) return;
    analysis.chosenRow = row;
    table_->mark(row);
    follow(row);
    showState();
    if (!answers_[row].nodes.empty()) document.select(answers_[row].nodes);
}

void Experiment::apply() {
    const Answer answer = answers_.at(markedRow().value());
    table_->setFocus();  // or a field would get it when Apply is disabled, and then take Ctrl+Z
    document.setRecipe(answer.edit(document.recipe()), answer.description);
}

void Experiment::showState() {
    AnalysisPage::showState();
    const std::optional<std::size_t> row = markedRow();
    apply_->setEnabled(row && *row < answers_.size() && answers_[*row].edit &&
                       answers_[*row].edit(document.recipe()) != document.recipe());
}

}  // namespace lowerdeck::gui
