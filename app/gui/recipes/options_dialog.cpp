#include "app/gui/recipes/options_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMetaProperty>
#include <QPushButton>

#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::text;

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

OptionsDialog::OptionsDialog(const Target& target, const Recipe& recipe, QWidget* parent)
    : QDialog(parent), target_(target) {
    setWindowTitle(tr("%1 Options").arg(text(target.title)));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(20, 16, 20, 16);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(3);
    grid->setColumnMinimumWidth(1, 440);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->addWidget(views::plainLabel(windowTitle(), "title"), 0, 0, 1, 2);
    const auto addGap = [&] { grid->setRowMinimumHeight(grid->rowCount(), 6); };
    for (const TargetOption& option : target.options) {
        QWidget* field = fields_[option.name] = fieldFor(option);
        field->setObjectName(text(option.name));
        field->setAccessibleName(views::phrase(option.title));
        field->setToolTip(views::plainTip(tr("In a recipe: %1").arg(text(option.name))));
        valueProperty(*field).write(field, text(optionOf(recipe, option.name)));
        addGap();
        const int row = grid->rowCount();
        if (!isSwitch(option))
            grid->addWidget(views::plainLabel(views::phrase(option.title)), row, 0);
        grid->addWidget(field, row, 1);
        grid->addWidget(views::paragraph(views::sentence(views::phrase(option.help)), "caption"),
                        row + 1, 1);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                         QDialogButtonBox::RestoreDefaults);
    addGap();
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 2);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QPushButton* defaults = buttons->button(QDialogButtonBox::RestoreDefaults);
    defaults->setObjectName("defaults");
    defaults->setAutoDefault(false);
    connect(defaults, &QPushButton::clicked, this, [this] {
        for (const TargetOption& option : target_.options) {
            QWidget* field = fields_.at(option.name);
            valueProperty(*field).write(field, text(option.fallback));
        }
    });
}

std::map<std::string, std::string> OptionsDialog::options() const {
    std::map<std::string, std::string> changed;
    for (const TargetOption& option : target_.options) {
        const QWidget* field = fields_.at(option.name);
        const std::string value =
            valueProperty(*field).read(field).toString().trimmed().toStdString();
        if (!value.empty() && value != option.fallback) changed[option.name] = value;
    }
    return changed;
}

}  // namespace lowerdeck::gui
