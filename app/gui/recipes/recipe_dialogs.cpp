#include "app/gui/recipes/recipe_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMetaProperty>
#include <QPushButton>

#include "app/gui/common/form_dialog.h"
#include "app/gui/common/number_lists.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

using views::text;
using views::Words;

bool isSwitch(const TargetOption& option) {
    return std::ranges::is_permutation(option.choices, std::vector<std::string>{"false", "true"});
}

QWidget* fieldFor(const TargetOption& option) {
    if (isSwitch(option))
        return new QCheckBox(views::withoutMnemonics(views::phrase(option.title)));
    if (option.choices.empty()) return new QLineEdit;
    auto* box = new QComboBox;
    for (const std::string& choice : option.choices) box->addItem(text(choice));
    return box;
}

/// Each kind of field names the property that holds its value, and a switch reads "true" or
/// "false".
QMetaProperty valueProperty(const QWidget& field) {
    return field.metaObject()->userProperty();
}

}  // namespace

bool editTargetOptions(const Target& target, Recipe& recipe, QWidget* parent) {
    FormDialog dialog(Words::tr("%1 Options").arg(text(target.title)), 520, parent);
    QPushButton* defaults = dialog.buttons->addButton(QDialogButtonBox::RestoreDefaults);
    defaults->setObjectName("defaults");
    defaults->setAutoDefault(false);
    std::map<std::string, QWidget*> fields;
    for (const TargetOption& option : target.options) {
        QWidget* field = fields[option.name] = fieldFor(option);
        field->setObjectName(text(option.name));
        field->setAccessibleName(views::phrase(option.title));
        field->setToolTip(views::plainTip(Words::tr("In a recipe: %1").arg(text(option.name))));
        valueProperty(*field).write(field, text(optionOf(recipe, option.name)));
        QObject::connect(defaults, &QPushButton::clicked, field, [field, &option] {
            valueProperty(*field).write(field, text(option.fallback));
        });
        if (!isSwitch(option)) dialog.addHeading(views::phrase(option.title));
        dialog.form->addRow(field);
        dialog.addNote(views::sentence(views::phrase(option.help)));
    }
    return dialog.run([&]() -> Result<void> {
        recipe.options.clear();
        for (const TargetOption& option : target.options) {
            const QWidget* field = fields.at(option.name);
            const std::string value =
                valueProperty(*field).read(field).toString().trimmed().toStdString();
            if (!value.empty() && value != option.fallback) recipe.options[option.name] = value;
        }
        return {};
    });
}

bool editShapes(const Model& model, Recipe& recipe, QWidget* parent) {
    FormDialog dialog(Words::tr("Input Shapes"), 460, parent);
    dialog.addNote(Words::tr(
        "A program has fixed shapes. A dimension that was exported as dynamic takes the size "
        "given here, or else that of the export's example. No other dimension can change."));
    std::map<std::string, QLineEdit*> fields;
    for (const TensorSpec& input : inputSpecs(model.graph)) {
        const auto given = recipe.shapes.find(input.name);
        const bool isPinned = given != recipe.shapes.end();
        fields[input.name] =
            dialog.addField({}, text(input.name), isPinned ? listText(given->second) : QString(),
                            isPinned ? Words::tr("as exported") : listText(input.shape));
    }
    return dialog.run([&]() -> Result<void> {
        std::map<std::string, Shape> typed;
        for (const auto& [name, field] : fields) {
            Shape shape = LD_TRY(
                parseWholeNumbers(field->text(), Words::tr("the shape of %1").arg(text(name))));
            if (!shape.empty()) typed[name] = std::move(shape);
        }
        recipe.shapes = std::move(typed);
        return {};
    });
}

}  // namespace lowerdeck::gui
