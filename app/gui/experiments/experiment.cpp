#include "app/gui/experiments/experiment.h"

#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

#include "views/panels/report_page.h"
#include "views/panels/widgets.h"
#include "views/wording.h"

namespace lowerdeck::gui {

Experiment::Experiment(Document& document, const QString& name, Wording words, QObject* parent)
    : QObject(parent),
      document(document),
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
    connect(page_, &views::ReportPage::stopRequested, &job_, &LatestJob::cancel);
    connect(apply_, &QPushButton::clicked, this, &Experiment::apply);
    connect(table_, &views::TableView::chosen, this, &Experiment::choose);
    connect(&job_, &LatestJob::statusChanged, this, &Experiment::showState);
    connect(&document, &Document::opened, this, &Experiment::reset);
    connect(&document, &Document::settingsChanged, this, &Experiment::showState);
    connect(&document, &Document::buildChanged, this, &Experiment::showState);
    connect(table_, &views::TableView::reached, this, &Experiment::choose);
    apply_->setEnabled(false);
    document.watchOver(job_);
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

Document::DeviceSource Experiment::deviceSource() const {
    if (document.project().device != libTorchDevice) return document.deviceSource();
    return []() -> Result<std::shared_ptr<Device>> { return std::shared_ptr<Device>(); };
}

bool Experiment::isOutdated() const {
    return startedOn_ && *startedOn_ != std::tie(document.recipe(), document.subject().model,
                                                 document.project().data);
}

void Experiment::begin() {
    startedOn_.emplace(document.recipe(), document.subject().model, document.project().data);
    answers_.clear();  // the rows stay until the first new ones come, so that nothing flickers
    chosen_ = advised_ = std::nullopt;
    caption_.clear();
    finished_ = false;
    page_->setError({});
    page_->setWarnings({});
}

void Experiment::reset() {
    job_.cancel();
    begin();
    startedOn_.reset();
    table_->setTable({});
    body_->setCurrentIndex(0);
    forget();
    showState();
}

void Experiment::show(views::Table table, std::vector<Answer> answers,
                      std::optional<std::size_t> advised, const QString& caption) {
    table_->setTable(std::move(table));
    answers_ = std::move(answers);
    if (!running()) chosen_.reset();  // the finished list may be in another order
    advised_ = advised;
    caption_ = caption;
    body_->setCurrentWidget(parts_);
    table_->mark(chosen_ ? chosen_ : advised_);
    follow(chosen_ ? chosen_ : advised_);
    showState();
}

void Experiment::finish(const std::vector<Error>& warnings) {
    finished_ = true;
    Q_EMIT logged(words_.title + ": " + caption_);
    QStringList sentences;
    for (const Error& warning : warnings) {
        sentences << views::sentence(warning);
        Q_EMIT logged(sentences.back());
    }
    page_->setWarnings(sentences);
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
    page_->setRunning(running());
    if (running()) {
        page_->setProgress(*job_.status());
    } else {
        page_->setStatus(views::dotted({startedOn_ && !finished_ ? tr("Unfinished") : "",
                                        isOutdated() ? tr("Of an earlier build") : "", caption_}));
    }
}

}  // namespace lowerdeck::gui
