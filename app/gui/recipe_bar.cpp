#include "app/gui/recipe_bar.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/edit_commands.h"
#include "app/workbench/document/rule_edits.h"
#include "views/panels/widgets.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::gui {
namespace {

using views::Icon;
using views::text;

constexpr int dataButtonWidth = 136;

void showData(QPushButton& button, const std::optional<DataSource>& data) {
    const bool random = data && data->location == randomLocation;
    const QString name = data ? views::fileName(data->location) : RecipeBar::tr("Choose…");
    button.setText(views::withoutMnemonics(
        button.fontMetrics().elidedText(name, Qt::ElideMiddle, dataButtonWidth - 38)));
    button.setIcon(random ? views::iconOf(views::Severity::Warning) : views::icon(Icon::Data));
    button.setToolTip(data ? views::plainTip(text(data->location)) : QString());
}

/// Selects the item that holds `name`, and adds one if the project names something unknown.
void showNamed(QComboBox& box, const std::string& name) {
    if (box.findData(text(name)) < 0) box.addItem(text(name), text(name));
    box.setCurrentIndex(box.findData(text(name)));
}

std::string chosenName(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

}  // namespace

template <typename Control>
Control* RecipeBar::add(const char* name, const QString& caption, Control* control) {
    control->setObjectName(name);
    control->setAccessibleName(caption);
    control->setFixedHeight(28);
    control->setFocusPolicy(Qt::TabFocus);  // Space should still fit the graph after a click here
    auto* field = new QWidget;
    auto* column = new QVBoxLayout(field);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(views::plainLabel(caption, "caption"));
    column->addWidget(control);
    row_->addWidget(field);
    return control;
}

void RecipeBar::addDivider() {
    auto* line = new QWidget;
    line->setFixedSize(1, 28);
    line->setAutoFillBackground(true);
    line->setPalette(views::theme().border);
    row_->addSpacing(3);
    row_->addWidget(line, 0, Qt::AlignBottom);
    row_->addSpacing(3);
}

RecipeBar::RecipeBar(Document& document, EditCommands& commands, const Actions& actions)
    : QToolBar(tr("Toolbar")), document_(document) {
    setObjectName("toolbar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    auto* contents = new QWidget;
    row_ = new QHBoxLayout(contents);
    row_->setContentsMargins(6, 0, 8, 6);
    row_->setSpacing(8);
    addWidget(contents);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    for (QAction* action : {actions.open, actions.undo, actions.redo}) {
        QToolButton* button = views::toolButton(action);
        if (action == actions.open) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        buttons->addWidget(button, 0, Qt::AlignBottom);
    }
    row_->addLayout(buttons);
    addDivider();
    target_ = add("target", tr("Target"), new QComboBox);
    precision_ = add("precision", tr("Precision"), new QComboBox);
    dimOrder_ = add("dimOrder", tr("Dim order"), new QComboBox);
    integerIo_ = add("integerIo", tr("Inputs, outputs"), new QCheckBox(tr("Integer")));
    method_ = add("method", tr("Method"), new QComboBox);
    addDivider();
    calibration_ = add("calibration", tr("Calibration data"), new QPushButton);
    testData_ = add("testData", tr("Test data"), new QPushButton);
    row_->addStretch();
    device_ = add("device", tr("Device"), new QComboBox);

    auto* deploy =
        new QPushButton(views::icon(Icon::Play, views::theme().surface), actions.deploy->text());
    deploy->setObjectName("deploy");
    deploy->setProperty("role", "primary");
    deploy->setFocusPolicy(Qt::TabFocus);
    deploy->setToolTip(tr("Run on the device, and measure accuracy and latency (%1)")
                           .arg(actions.deploy->shortcut().toString(QKeySequence::NativeText)));
    deploy->setEnabled(actions.deploy->isEnabled());
    row_->addWidget(deploy, 0, Qt::AlignBottom);
    connect(deploy, &QPushButton::clicked, actions.deploy, &QAction::trigger);
    connect(actions.deploy, &QAction::enabledChanged, deploy, &QWidget::setEnabled);

    for (const Target& target : targets()) target_->addItem(text(target.title), text(target.name));
    for (const Precision precision : {Precision::Float, Precision::Int8}) {
        precision_->addItem(text(toString(precision)));
    }
    for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
        dimOrder_->addItem(views::dimOrderText(order));
    }
    dimOrder_->setToolTip(
        tr("Of the program's 4-D inputs and outputs: contiguous or channels-last"));
    integerIo_->setToolTip(
        tr("Take and return int8, with no conversion at either end. Needs int8."));
    device_->addItem(views::icon(Icon::Chip), tr("This computer"), "local");
    method_->setFixedWidth(200);
    calibration_->setFixedWidth(dataButtonWidth);
    testData_->setFixedWidth(dataButtonWidth);

    connectControls(commands);
    connect(&document, &Document::opened, this, &RecipeBar::showDocument);
    connect(&document, &Document::settingsChanged, this, &RecipeBar::showDocument);
    connect(&commands, &EditCommands::declined, this, &RecipeBar::showDocument);
    showDocument();
}

void RecipeBar::connectControls(EditCommands& commands) {
    connect(target_, &QComboBox::activated, this,
            [this, &commands] { commands.setTarget(chosenName(target_)); });
    connect(precision_, &QComboBox::activated, this,
            [&commands](int index) { commands.setPrecision(static_cast<Precision>(index)); });
    connect(dimOrder_, &QComboBox::activated, this,
            [&commands](int index) { commands.setDimOrder(static_cast<DimOrder>(index)); });
    connect(integerIo_, &QCheckBox::clicked, &commands, &EditCommands::setIntegerIo);
    connect(calibration_, &QPushButton::clicked, &commands, &EditCommands::chooseCalibration);
    connect(testData_, &QPushButton::clicked, &commands, &EditCommands::chooseTestData);
    connect(method_, &QComboBox::activated, this,
            [this] { document_.setMethod(chosenName(method_)); });
    connect(device_, &QComboBox::activated, this,
            [this] { document_.setDevice(chosenName(device_)); });
}

void RecipeBar::showDocument() {
    const Subject& subject = document_.subject();
    const Recipe& recipe = document_.recipe();
    const bool isProgram = subject.kind == Subject::Kind::Program;
    for (QWidget* control : std::initializer_list<QWidget*>{target_, precision_, dimOrder_,
                                                            integerIo_, calibration_}) {
        control->parentWidget()->setVisible(!isProgram);
        control->setEnabled(subject.kind == Subject::Kind::Model);
    }
    if (!quantizes(recipe) && !recipe.integerIo) integerIo_->setEnabled(false);
    testData_->setEnabled(subject.model != nullptr);
    method_->parentWidget()->setVisible(isProgram);
    method_->clear();
    if (isProgram) {
        for (const StoredMethod& method : subject.contents->methods) {
            if (!method.isConstant()) method_->addItem(text(method.name), text(method.name));
        }
        showNamed(*method_, subject.method);
    }

    showNamed(*target_, recipe.target);
    showNamed(*device_, document_.project().device);
    precision_->setCurrentIndex(static_cast<int>(recipe.precision));
    dimOrder_->setCurrentIndex(static_cast<int>(recipe.dimOrder));
    integerIo_->setChecked(recipe.integerIo);
    showData(*calibration_, recipe.calibration);
    showData(*testData_, document_.project().data);
}

}  // namespace lowerdeck::gui
