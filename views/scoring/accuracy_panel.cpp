#include "views/scoring/accuracy_panel.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

#include "compiler_core/base/text.h"
#include "compiler_core/report/score_tables.h"
#include "views/charts/confusion_matrix.h"
#include "views/charts/roc_chart.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

AccuracyPanel::AccuracyPanel()
    : title_(plainLabel()),
      baselines_(new ChoiceBox),
      runFloat_(new QPushButton),
      useAdvice_(new QPushButton),
      status_(plainLabel({}, "caption")),
      pageButtons_(new QButtonGroup(this)),
      body_(new QStackedWidget),
      empty_(new EmptyState(Icon::Check, {}, {})),
      scores_(new TableView(tr("Scores"))),
      pages_(new QStackedWidget),
      gallery_(new Gallery),
      matrix_(new ConfusionMatrix),
      classes_(new TableView(tr("Classes"))),
      roc_(new RocChart) {
    setObjectName("accuracy");
    scores_->setObjectName("scores");
    matrix_->setObjectName("confusion");
    classes_->setObjectName("classScores");
    for (QWidget* page : std::initializer_list<QWidget*>{gallery_, matrix_, classes_, roc_}) {
        pages_->addWidget(page);
    }
    body_->addWidget(empty_);
    body_->addWidget(sideBySide({scores_, pages_}, {5400, 4600}));
    body_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    withHeader(this, makeHeader(), body_);

    connect(baselines_, &ChoiceBox::chosen, this, &AccuracyPanel::baselineChosen);
    connect(runFloat_, &QPushButton::clicked, this, &AccuracyPanel::floatClicked);
    connect(useAdvice_, &QPushButton::clicked, this, &AccuracyPanel::adviceClicked);
    connect(pageButtons_, &QButtonGroup::idClicked, this, [this](int id) {
        preferred_ = static_cast<Page>(id);
        showPage(*preferred_);
    });
    connect(matrix_, &ConfusionMatrix::chosen, this,
            [this](std::int32_t label, std::int32_t answer) {
                pageButtons_->setExclusive(false);
                pageButtons_->button(static_cast<int>(Page::Matrix))->setChecked(false);
                pageButtons_->setExclusive(true);
                showCards(cellPage(review_, label, answer));
            });
}

QWidget* AccuracyPanel::makeHeader() {
    baselines_->setObjectName("baseline");
    baselines_->setAccessibleName(tr("Baseline"));
    baselines_->setFixedSize(124, 24);
    runFloat_->setObjectName("runFloat");
    runFloat_->setFixedHeight(24);
    useAdvice_->setObjectName("useAdvice");
    useAdvice_->setText(tr("Mend the Data Settings"));
    useAdvice_->setProperty("role", "primary");
    useAdvice_->setFixedHeight(24);
    status_->setObjectName("accuracyStatus");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    controls_ = new QWidget;
    auto* row = new QHBoxLayout(controls_);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QWidget* part :
         std::initializer_list<QWidget*>{title_, baselines_, runFloat_, useAdvice_}) {
        row->addWidget(part);
        row->addSpacing(6);
    }
    row->addWidget(status_, 1);
    for (QToolButton* button :
         {segment("changedPage", tr("Changed")), segment("worstPage", tr("Worst")),
          segment("matrixPage", tr("Confusion")), segment("classesPage", tr("Classes")),
          segment("rocPage", tr("ROC"))}) {
        button->setCheckable(true);
        pageButtons_->addButton(button, static_cast<int>(pageButtons_->buttons().size()));
        row->addWidget(button);
    }

    QToolButton* options = segment("scoringOptions", tr("Scoring…"));
    options->setIcon(icon(Icon::Sliders));
    options->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(options, &QToolButton::clicked, this, &AccuracyPanel::optionsClicked);
    auto* header = new QWidget;
    auto* whole = new QHBoxLayout(header);
    whole->setContentsMargins(10, 4, 10, 2);
    whole->addWidget(controls_, 1);
    whole->addWidget(options, 0, Qt::AlignRight);
    return header;
}

void AccuracyPanel::showNothing(const QString& headline, const QString& hint) {
    review_ = {};
    controls_->hide();
    empty_->setWords(headline, hint);
    body_->setCurrentWidget(empty_);
}

void AccuracyPanel::setReview(Review review, std::vector<Choice> baselines,
                              const QString& baseline) {
    review_ = std::move(review);
    controls_->show();
    body_->setCurrentIndex(1);
    title_->setText(baselines.empty() ? review_.run : tr("%1 against").arg(review_.run));
    useAdvice_->setVisible(!review_.accuracy.advice.empty());
    useAdvice_->setToolTip(plainTip(tr("This scored far better when it was tried: %1")
                                        .arg(text(joined(review_.accuracy.advice, " ")))));
    baselines_->setVisible(!baselines.empty());
    baselines_->setChoices(std::move(baselines), baseline);
    scores_->setTable(
        report::scoreTable(review_.accuracy, review_.pairing ? &*review_.pairing : nullptr,
                           review_.run.toStdString(), review_.baseline.toStdString()));
    offerPages();
}

void AccuracyPanel::setStatus(const QString& words, FloatRun floatRun) {
    status_->setText(words);
    status_->setToolTip(plainTip(words));
    runFloat_->setVisible(floatRun != FloatRun::NotNeeded);
    runFloat_->setEnabled(floatRun != FloatRun::Blocked);
    runFloat_->setText(floatRun == FloatRun::Running ? tr("Cancel") : tr("Run Float Model"));
}

void AccuracyPanel::offerPages() {
    const std::optional<Answers>& answers = review_.answers;
    const bool labelled = answers && answers->labelled;
    const bool anomalies = answers && answers->task == Task::Reconstruction;
    const bool detects = answers && answers->task == Task::Detection;
    const bool hasAnswers = answers && answers->givesAnswers() && (labelled || !anomalies);
    pageButtons_->button(static_cast<int>(Page::Roc))->setText(detects ? tr("Curve") : tr("ROC"));
    std::optional<Page> shown;
    for (const auto& [page, offered] :
         {std::pair{Page::Changed, review_.pairing && hasAnswers},
          {Page::Worst, labelled && detects},
          {Page::Roc, labelled && (anomalies || detects)},
          {Page::Matrix, labelled && hasAnswers && !detects},
          {Page::Classes, labelled && hasAnswers && !anomalies},
          {Page::Worst, labelled || (answers && answers->besideFloat)}}) {
        pageButtons_->button(static_cast<int>(page))->setVisible(offered);
        if (offered && (!shown || page == preferred_)) shown = page;
    }
    shown ? showPage(*shown) : showCards({});
}

void AccuracyPanel::showPage(Page page) {
    pageButtons_->button(static_cast<int>(page))->setChecked(true);
    const Answers& answers = *review_.answers;
    if (page == Page::Changed || page == Page::Worst) {
        showCards(page == Page::Changed ? changedPage(review_) : worstPage(review_));
    } else if (page == Page::Matrix) {
        matrix_->setAnswers(answers);
        pages_->setCurrentWidget(matrix_);
    } else if (page == Page::Classes) {
        classes_->setTable(report::classTable(answers, review_.baselineAnswers()));
        pages_->setCurrentWidget(classes_);
    } else {
        roc_->setAnswers(answers, review_.baselineAnswers(),
                         review_.pairing
                             ? tr("Solid: %1. Dashed: %2").arg(review_.run, review_.baseline)
                             : review_.run);
        pages_->setCurrentWidget(roc_);
    }
}

void AccuracyPanel::showCards(GalleryPage cards) {
    gallery_->setPage(std::move(cards));
    pages_->setCurrentWidget(gallery_);
    Q_EMIT galleryChanged();
}

}  // namespace lowerdeck::views
