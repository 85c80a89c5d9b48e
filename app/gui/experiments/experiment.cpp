#include "app/gui/experiments/experiment.h"

#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

#include "views/common/wording.h"
#include "views/widgets/report_page.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

Experiment::Experiment(Document& document, ExperimentJob& job, const QString& name, Wording words,
                       QObject* parent)
    : QObject(parent),
      document(document),
      job_(job),
      words_(std::move(words)),
      body_(new QStackedWidget),
      parts_(new QSplitter),
      table_(new views::TableView(words_.title)),
      page_(new views::ReportPage(name, words_.verb, body_)),
      apply_(new QPushButton(tr("Apply"))) {
    table_->setObjectName(name + "Table");
    apply_->setObjectName(name + "Apply");
    apply_->setToolTip(tr("Changes the recipe to the marked row's. Undo takes it back."));
    parts_->setHandleWidth(1);
    parts_->addWidget(table_);
    body_->addWidget(new views::EmptyState(views::Icon::Search, words_.title, words_.hint));
    body_->addWidget(parts_);
    page_->addControl(apply_);
    connect(page_, &views::ReportPage::startRequested, this, &Experiment::start);
    connect(page_, &views::ReportPage::stopRequested, &job, &ExperimentJob::stop);
    connect(apply_, &QPushButton::clicked, this, &Experiment::apply);
    connect(table_, &views::TableView::chosen, this, &Experiment::choose);
    connect(&job, &ExperimentJob::statusChanged, this, &Experiment::showState);
    connect(&job, &ExperimentJob::reportChanged, this, &Experiment::showJob);
    connect(&job, &ExperimentJob::ended, this, &Experiment::showOutcome);
    connect(&job, &ExperimentJob::ended, this, &Experiment::logOutcome);
    connect(&document, &Document::opened, this, &Experiment::showJob);
    connect(&document, &Document::settingsChanged, this, &Experiment::showState);
    connect(&document, &Document::buildChanged, this, &Experiment::showState);
    connect(table_, &views::TableView::reached, this, &Experiment::choose);
    apply_->setEnabled(false);
}

QWidget* Experiment::page() const {
    return page_;
}

void Experiment::addControl(QWidget* control) {
    page_->addControl(control);
}

void Experiment::addChart(QWidget* chart) {
    parts_->insertWidget(0, chart);
    parts_->setSizes({2600, 7400});
}

void Experiment::showJob() {
    if (!showReport()) {
        answers_.clear();  // the rows stay until the first new ones come, so that nothing flickers
        chosen_ = advised_ = std::nullopt;
        caption_.clear();
    }
    if (!job_.started()) {
        table_->setTable({});
        body_->setCurrentIndex(0);
    }
    showOutcome();
    showState();
}

void Experiment::show(report::Section section, std::vector<Answer> answers,
                      std::optional<std::size_t> advised) {
    table_->setTable(std::move(section.table));
    answers_ = std::move(answers);
    if (!job_.status()) chosen_.reset();  // the finished list may be in another order
    advised_ = advised;
    caption_ = views::localized(section.title);
    body_->setCurrentWidget(parts_);
    table_->mark(chosen_ ? chosen_ : advised_);
    follow(chosen_ ? chosen_ : advised_);
    showState();
}

void Experiment::showOutcome() {
    const std::optional<Error> error = trouble();
    page_->setError(error ? views::sentence(*error) : QString());
    QStringList warnings;
    for (const Message& warning : job_.warnings()) warnings << views::sentence(warning);
    page_->setWarnings(warnings);
}

void Experiment::logOutcome() {
    if (const std::optional<Error> error = trouble()) Q_EMIT logged(views::sentence(*error));
    if (job_.finished()) Q_EMIT logged(words_.title + ": " + caption_);
    for (const Message& warning : job_.warnings()) Q_EMIT logged(views::sentence(warning));
}

void Experiment::showError(const Error& error) {
    page_->setError(views::sentence(error));
    Q_EMIT logged(views::sentence(error));
}

void Experiment::choose(std::size_t row) {
    if (row >= answers_.size()) return;
    chosen_ = row;
    table_->mark(row);
    follow(row);
    showState();
    if (!answers_[row].nodes.empty()) document.select(answers_[row].nodes);
}

void Experiment::apply() {
    const Answer answer = answers_.at(chosen_ ? *chosen_ : advised_.value());
    table_->setFocus();  // or a field would get it when Apply is disabled, and then take Ctrl+Z
    document.setRecipe(answer.edit(document.recipe()), answer.description);
}

void Experiment::showState() {
    const std::optional<std::size_t> row = chosen_ ? chosen_ : advised_;
    apply_->setEnabled(row && *row < answers_.size() && answers_[*row].edit &&
                       answers_[*row].edit(document.recipe()) != document.recipe());
    page_->setRunning(job_.status().has_value());
    if (job_.status()) {
        page_->setProgress(*job_.status());
    } else {
        page_->setStatus(
            views::dotted({job_.started() && !job_.finished() ? tr("Unfinished") : "",
                           job_.isOutdated() ? tr("Of an earlier build") : "", caption_}));
    }
}

}  // namespace lowerdeck::gui
