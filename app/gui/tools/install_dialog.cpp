#include "app/gui/tools/install_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>

#include "compiler_core/base/text.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

using views::text;
using views::Words;

bool agreesToInstall(const VendorTool& tool, QWidget* window) {
    QDialog dialog(window);
    dialog.setWindowTitle(Words::tr("Install %1").arg(views::phrase(tool.title)));
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(500);
    column->addWidget(views::paragraph(dialog.windowTitle(), "title"));
    column->addWidget(
        views::paragraph(Words::tr("pip downloads these into %1. You can go on working meanwhile.")
                             .arg(text(tool.folder.native())),
                         "muted"));
    column->addWidget(views::paragraph(text(joined(tool.requirements, "\n")), "code"));

    // The notice is wrapped for a terminal.
    auto* notice = new views::Banner(Severity::Note);
    notice->setObjectName("licence");
    column->addWidget(notice);
    notice->setMessage(text(tool.notice).replace(QRegularExpression(R"((?<=\S)\n(?=\S))"), " "));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* install = buttons->addButton(
        tool.notice.empty() ? Words::tr("Install") : Words::tr("Accept and Install"),
        QDialogButtonBox::AcceptRole);
    column->addWidget(buttons);
    // Enter must not accept a licence.
    QPushButton* preferred =
        tool.notice.empty() ? install : buttons->button(QDialogButtonBox::Cancel);
    preferred->setDefault(true);
    preferred->setFocus();
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted;
}

}  // namespace lowerdeck::gui
