#include "app/gui/tools/install_dialog.h"

#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>

#include "app/gui/common/form_dialog.h"
#include "compiler_core/base/text.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

using views::text;
using views::Words;

bool agreesToInstall(const VendorTool& tool, QWidget* window) {
    FormDialog dialog(Words::tr("Install %1").arg(views::phrase(tool.title)), 540, window);
    dialog.addNote(Words::tr("pip downloads these into %1. You can go on working meanwhile.")
                       .arg(text(tool.folder.native())));
    dialog.form->addRow(views::paragraph(text(joined(tool.requirements, "\n")), "code"));

    // The notice is wrapped for a terminal.
    auto* notice = new views::Banner(Severity::Note);
    notice->setObjectName("licence");
    dialog.form->addRow(notice);
    notice->setMessage(text(tool.notice).replace(QRegularExpression(R"((?<=\S)\n(?=\S))"), " "));

    QDialogButtonBox* buttons = dialog.buttons;
    buttons->setStandardButtons(QDialogButtonBox::Cancel);
    QPushButton* install = buttons->addButton(
        tool.notice.empty() ? Words::tr("Install") : Words::tr("Accept and Install"),
        QDialogButtonBox::AcceptRole);
    // Enter must not accept a licence.
    QPushButton* preferred =
        tool.notice.empty() ? install : buttons->button(QDialogButtonBox::Cancel);
    buttons->setParent(&dialog);
    preferred->setDefault(true);
    preferred->setFocus();
    return dialog.run([] { return Result<void>(); });
}

}  // namespace lowerdeck::gui
