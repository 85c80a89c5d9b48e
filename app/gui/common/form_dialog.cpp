#include "app/gui/common/form_dialog.h"

#include <QLabel>

#include "app/gui/common/controls.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

FormDialog::FormDialog(const QString& title, int width, QWidget* parent)
    : QDialog(parent),
      form(new QFormLayout(this)),
      buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(title);
    setMinimumWidth(width);
    form->setContentsMargins(20, 16, 20, 16);
    form->addRow(views::plainLabel(title, "title"));
}

void FormDialog::addHeading(const QString& words) const {
    form->addRow(views::plainLabel(words, "heading"));
}

void FormDialog::addNote(const QString& words) const {
    form->addRow(views::paragraph(words, "muted"));
}

QLineEdit* FormDialog::addField(const QString& name, const QString& title, const QString& contents,
                                const QString& placeholder) const {
    auto* field = withName(new QLineEdit(contents), name, title);
    field->setPlaceholderText(placeholder);
    form->addRow(views::plainLabel(title), field);
    return field;
}

bool FormDialog::run(const std::function<Result<void>()>& read) {
    auto* error = withName(new views::Banner(Severity::Error), "formError");
    form->addRow(error);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [&] {
        const Result<void> taken = read();
        taken ? accept() : error->setMessage(views::sentence(taken.error()));
        resize(width(), heightForWidth(width()));
    });
    resize(minimumWidth(), heightForWidth(minimumWidth()));
    return exec() == Accepted;
}

}  // namespace lowerdeck::gui
