#include "app/gui/devices/overwrite_question.h"

#include <QMessageBox>
#include <QPushButton>

#include "app/workbench/devices/overwriting.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::Words;

bool agreesToOverwrite(Deployments& deployments, const std::vector<std::string>& names,
                       QWidget* parent) {
    for (const std::string& name : names) {
        const Result<DeviceSettings> settings = findDevice(name);
        if (!settings || !awaitsAgreement(*settings)) continue;
        const Result<DeviceSettings> agreed = withOverwritingAgreed(*settings);
        if (!agreed) continue;  // the run says why it cannot go on
        QMessageBox question(
            QMessageBox::Warning, Words::tr("Overwrite Firmware"),
            Words::tr("Runs on %1 replace the firmware on its board, and Lowerdeck "
                      "keeps no copy. You are asked once for this device.")
                .arg(views::text(name)),
            QMessageBox::Cancel, parent);
        question.setTextFormat(Qt::PlainText);
        const QPushButton* yes =
            question.addButton(Words::tr("Overwrite"), QMessageBox::DestructiveRole);
        question.exec();
        if (question.clickedButton() != yes) return false;
        if (const Result<void> saved = deployments.save(*agreed, name); !saved) {
            Q_EMIT deployments.failed(saved.error());
            return false;
        }
    }
    return true;
}

}  // namespace lowerdeck::gui
