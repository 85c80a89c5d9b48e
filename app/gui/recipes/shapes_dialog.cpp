#include "app/gui/recipes/shapes_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "app/gui/common/number_lists.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

ShapesDialog::ShapesDialog(const Model& model, const Shapes& pinned, QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(tr("Input Shapes"));
    setMinimumWidth(460);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->addRow(views::plainLabel(windowTitle(), "title"));
    form->addRow(views::paragraph(
        tr("A program has fixed shapes. A dimension that was exported as dynamic takes the size "
           "given here, or else that of the export's example. No other dimension can change."),
        "muted"));
    for (const TensorSpec& input : inputSpecs(model.graph)) {
        const auto given = pinned.find(input.name);
        auto* field = new QLineEdit(given == pinned.end() ? QString() : listText(given->second));
        field->setPlaceholderText(given == pinned.end() ? listText(input.shape)
                                                        : tr("as exported"));
        field->setAccessibleName(views::text(input.name));
        form->addRow(views::plainLabel(views::text(input.name)), field);
        fields_[input.name] = field;
    }
    if (!fields_.empty()) fields_.begin()->second->setFocus();

    auto* error = new views::Banner(Severity::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(error);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, error] {
        const Result<Shapes> typed = shapes();
        typed ? accept() : error->setMessage(views::sentence(typed.error()));
    });
}

Result<ShapesDialog::Shapes> ShapesDialog::shapes() const {
    Shapes typed;
    for (const auto& [name, field] : fields_) {
        const QString title = tr("the shape of %1").arg(views::text(name));
        Shape shape = LD_TRY(parseWholeNumbers(field->text(), title));
        if (!shape.empty()) typed[name] = std::move(shape);
    }
    return typed;
}

}  // namespace lowerdeck::gui
