#include "app/gui/scoring/scoring_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>

#include "app/gui/common/form_dialog.h"
#include "app/gui/common/number_lists.h"
#include "app/workbench/scoring/own_scorer.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::text;
using views::Words;

bool editScoring(ScoringOptions& options, const Path& folder, bool hasFloatModel, QWidget* parent) {
    FormDialog dialog(Words::tr("Scoring"), 520, parent);
    dialog.addNote(Words::tr("These apply from the next deployment on."));
    auto* task = new QComboBox;
    task->setObjectName("task");
    task->addItems({Words::tr("Tell from the output and the labels"), Words::tr("Classification"),
                    Words::tr("Segmentation"), Words::tr("Anomaly detection by reconstruction"),
                    Words::tr("Other: do not score by the labels"), Words::tr("Object detection"),
                    Words::tr("Keyword spotting"), Words::tr("Enhancement of sound"),
                    Words::tr("A picture"), Words::tr("An embedding"), Words::tr("Regression")});
    task->setCurrentIndex(static_cast<int>(options.task));
    dialog.form->addRow(Words::tr("Task"), task);
    auto* topK = dialog.addField("topK", Words::tr("Top-k"), listText(options.topK),
                                 Words::tr("besides 1 and 5, such as 2, 3"));
    auto* againstFloat = new QCheckBox(Words::tr("Run the float model with every deployment"));
    againstFloat->setObjectName("againstFloat");
    againstFloat->setChecked(options.againstFloat && hasFloatModel);
    againstFloat->setEnabled(hasFloatModel);
    dialog.form->addRow(againstFloat);
    dialog.addNote(Words::tr(
        "That is slower, and adds SNR, cosine and absolute errors to a run with labels."));
    dialog.addHeading(Words::tr("Your own scorer"));
    dialog.addNote(Words::tr(
        "Its last argument is a folder with outputs.npz, labels.npy and names.txt. It prints "
        "its figures as lines such as \"mAP: 0.42\", or as a JSON object."));
    auto* scorer = dialog.addField("scorer", Words::tr("Command"), text(options.scorer),
                                   Words::tr("such as: python3 mean_ap.py --iou 0.5"));
    const QDir start(text(options.scorerFolder.empty() ? folder.native() : options.scorerFolder));
    auto* runsIn = dialog.addField("scorerFolder", Words::tr("Runs in"), start.absolutePath());
    return dialog.run([&]() -> Result<void> {
        ScoringOptions typed{.task = static_cast<TaskChoice>(task->currentIndex()),
                             .againstFloat = againstFloat->isChecked(),
                             .scorer = scorer->text().trimmed().toStdString()};
        typed.topK = LD_TRY(parseWholeNumbers(topK->text(), Words::tr("top-k")));
        if (!typed.scorer.empty()) {
            typed.scorerFolder = QDir(runsIn->text().trimmed()).absolutePath().toStdString();
            LD_TRY(scorerCommand(typed));
        }
        options = std::move(typed);
        return {};
    });
}

}  // namespace lowerdeck::gui
