#include "app/gui/scoring/scoring_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "app/gui/common/number_lists.h"
#include "app/workbench/scoring/own_scorer.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

using views::text;

ScoringDialog::ScoringDialog(const ScoringOptions& initial, const Path& folder, bool hasFloatModel,
                             QWidget* parent)
    : QDialog(parent),
      task_(new QComboBox),
      topK_(new QLineEdit(listText(initial.topK))),
      againstFloat_(new QCheckBox(tr("Run the float model with every deployment"))),
      scorer_(new QLineEdit(text(initial.scorer))),
      folder_(new QLineEdit(
          QDir(text(initial.scorerFolder.empty() ? folder.native() : initial.scorerFolder))
              .absolutePath())) {
    setWindowTitle(tr("Scoring"));
    setMinimumWidth(520);
    task_->setObjectName("task");
    task_->addItems({tr("Tell from the output and the labels"), tr("Classification"),
                     tr("Segmentation"), tr("Anomaly detection by reconstruction"),
                     tr("Other: do not score by the labels")});
    task_->setCurrentIndex(static_cast<int>(initial.task));
    topK_->setObjectName("topK");
    topK_->setPlaceholderText(tr("besides 1 and 5, such as 2, 3"));
    againstFloat_->setObjectName("againstFloat");
    againstFloat_->setChecked(initial.againstFloat && hasFloatModel);
    againstFloat_->setEnabled(hasFloatModel);
    scorer_->setObjectName("scorer");
    scorer_->setPlaceholderText(tr("such as: python3 mean_ap.py --iou 0.5"));
    folder_->setObjectName("scorerFolder");

    auto* error = new views::Banner(Severity::Error);
    error->setObjectName("scoringError");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->addRow(views::plainLabel(windowTitle(), "title"));
    form->addRow(views::paragraph(tr("These apply from the next deployment on."), "muted"));
    form->addRow(tr("Task"), task_);
    form->addRow(tr("Top-k"), topK_);
    form->addRow(againstFloat_);
    form->addRow(views::paragraph(
        tr("That is slower, and adds SNR, cosine and absolute errors to a run with labels."),
        "muted"));
    form->addRow(views::plainLabel(tr("Your own scorer"), "heading"));
    form->addRow(views::paragraph(
        tr("Its last argument is a folder with outputs.npz, labels.npy and names.txt. It prints "
           "its figures as lines such as \"mAP: 0.42\", or as a JSON object."),
        "muted"));
    form->addRow(tr("Command"), scorer_);
    form->addRow(tr("Runs in"), folder_);
    form->addRow(error);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, error] {
        const Result<ScoringOptions> typed = options();
        typed ? accept() : error->setMessage(views::sentence(typed.error()));
        resize(width(), heightForWidth(width()));
    });
}

Result<ScoringOptions> ScoringDialog::options() const {
    ScoringOptions typed{.task = static_cast<TaskChoice>(task_->currentIndex()),
                         .againstFloat = againstFloat_->isChecked(),
                         .scorer = scorer_->text().trimmed().toStdString()};
    typed.topK = LD_TRY(parseWholeNumbers(topK_->text(), tr("top-k")));
    if (typed.scorer.empty()) return typed;
    typed.scorerFolder = QDir(folder_->text().trimmed()).absolutePath().toStdString();
    LD_TRY(scorerCommand(typed));
    return typed;
}

}  // namespace lowerdeck::gui
