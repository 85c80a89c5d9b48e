#include "app/gui/window/recipe_bar.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

#include "app/gui/common/controls.h"
#include "app/gui/devices/device_picker.h"
#include "app/workbench/recipes/rule_edits.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/boards/board.h"
#include "compiler_core/import/import.h"
#include "views/common/wording.h"
#include "views/models/target_choices.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::Choice;
using views::ChoiceBox;
using views::Icon;
using views::text;

constexpr int dataButtonWidth = 126;
constexpr const char* noBoard = "none";
constexpr const char* editBoard = "/edit";

QString nameOf(const BoardProfile& board) {
    return board.name.empty() ? "./" : text(board.name);
}

void showData(QPushButton& button, const std::optional<DataSource>& data) {
    const bool random = data && data->location == randomLocation;
    const QString name = data ? views::fileName(data->location) : views::Words::tr("Choose…");
    button.setText(views::withoutMnemonics(
        button.fontMetrics().elidedText(name, Qt::ElideLeft, dataButtonWidth - 38)));
    button.setIcon(random ? views::iconOf(Severity::Warning) : views::icon(Icon::Data));
    button.setToolTip(data ? views::plainTip(text(data->location)) : QString());
}

std::vector<Choice> methodChoices(const ProgramContents& contents) {
    std::vector<Choice> choices;
    for (const StoredMethod& method : contents.methods) {
        if (!method.isConstant()) choices.push_back({text(method.name), text(method.name)});
    }
    return choices;
}

/// `own` may come from a file, or have been edited.
std::vector<Choice> boardChoices(const std::vector<Board>& known,
                                 const std::optional<BoardProfile>& own) {
    using views::Words;
    std::vector<Choice> choices{{noBoard, Words::tr("None")}};
    if (own && !isAmong(own->name, known, &Board::name))
        choices.push_back({nameOf(*own), text(own->title)});
    choices.push_back({editBoard,
                       own ? Words::tr("Edit This Board…") : Words::tr("Describe Your Board…"),
                       Words::tr("its RAM, flash and clock")});
    for (const auto& [kind, group] :
         {std::pair(BoardKind::Microcontroller, Words::tr("Microcontrollers")),
          {BoardKind::Linux, Words::tr("Linux boards")},
          {BoardKind::Android, Words::tr("Phones")}}) {
        for (const Board& board : known) {
            const bool isOwn = own && own->name == board.name;
            // One with no targets is only there to be extended.
            if (board.kind != kind || (board.targets.empty() && board.builtIn && !isOwn)) continue;
            const Target* target = board.targets.empty()
                                       ? nullptr
                                       : report::targetOf({.target = board.targets.front()});
            choices.push_back(
                {text(board.name), text(isOwn ? own->title : board.title),
                 views::dotted({target != nullptr ? text(target->title) : QString(),
                                board.memory.ram > 0
                                    ? Words::tr("RAM %1").arg(views::bytesText(board.memory.ram))
                                    : QString()}),
                 group});
        }
    }
    return choices;
}

class RecipeBar final : public QToolBar {
public:
    RecipeBar(Session& session, EditCommands& commands, const ToolbarActions& actions,
              QWidget* verdict)
        : QToolBar(tr("Toolbar")), document_(session.document) {
        setObjectName("toolbar");
        setMovable(false);
        toggleViewAction()->setVisible(false);
        auto* contents = new QWidget;
        row_ = new QHBoxLayout(contents);
        row_->setContentsMargins(6, 0, 8, 5);
        row_->setSpacing(8);
        addWidget(views::withHeader(new QWidget, contents, verdict));

        auto* buttons = new QHBoxLayout;
        buttons->setSpacing(0);
        for (QAction* action : {actions.open, actions.undo, actions.redo}) {
            QToolButton* button = views::toolButton(action);
            if (action == actions.open) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            buttons->addWidget(button, 0, Qt::AlignBottom);
        }
        row_->addLayout(buttons);
        addDivider();
        board_ = add("board", tr("Board"), new ChoiceBox);

        target_ = add("target", tr("Target"), new ChoiceBox);
        options_ = views::toolButton(actions.options);
        options_->setObjectName("options");
        row_->addWidget(options_, 0, Qt::AlignBottom);
        precision_ = add("precision", tr("Precision"), new ChoiceBox);
        dimOrder_ = add("dimOrder", tr("Dim order"), new ChoiceBox);
        integerIo_ = add("integerIo", tr("Inputs, outputs"), new QCheckBox(tr("Integer")));
        method_ = add("method", tr("Method"), new ChoiceBox);
        addDivider();
        calibration_ = add("calibration", tr("Calibration data"), new QPushButton);
        testData_ = add("testData", tr("Test data"), new QPushButton);
        row_->addStretch(1);
        row_->addWidget(makeDevicePicker(session, actions.devices));

        auto* deploy = new QPushButton(views::icon(Icon::Play, views::theme().surface),
                                       actions.deploy->text());
        deploy->setObjectName("deploy");
        deploy->setProperty("role", "primary");
        deploy->setFocusPolicy(Qt::TabFocus);
        deploy->setToolTip(tr("Run the test data on the device, and chart the result (%1)")
                               .arg(actions.deploy->shortcut().toString(QKeySequence::NativeText)));
        deploy->setEnabled(actions.deploy->isEnabled());
        row_->addWidget(deploy, 0, Qt::AlignBottom);
        connect(deploy, &QPushButton::clicked, actions.deploy, &QAction::trigger);
        connect(actions.deploy, &QAction::enabledChanged, deploy, &QWidget::setEnabled);

        dimOrder_->setToolTip(
            tr("Of the program's 4-D inputs and outputs: contiguous or channels-last"));
        integerIo_->setToolTip(
            tr("Take and return integers, with no conversion at either end. Needs a quantized "
               "model."));
        for (const auto& [box, narrowest] : {std::pair(board_, 124), {target_, 136}}) {
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            box->parentWidget()->setMinimumWidth(narrowest);
            box->parentWidget()->setMaximumWidth(230);
            row_->setStretchFactor(box->parentWidget(), 4);
        }
        precision_->setFixedWidth(86);
        dimOrder_->setMinimumWidth(80);
        method_->setFixedWidth(200);
        calibration_->setFixedWidth(dataButtonWidth);
        testData_->setFixedWidth(dataButtonWidth);

        connectControls(commands);
        connect(&document_, &Document::opened, this, &RecipeBar::showDocument);
        connect(&document_, &Document::settingsChanged, this, &RecipeBar::showDocument);
        connect(&commands, &EditCommands::declined, this, &RecipeBar::showDocument);
        showDocument();
    }

private:
    void connectControls(EditCommands& commands) {
        const auto editsWith = [&](ChoiceBox* box,
                                   const std::function<void(const std::string&)>& edit) {
            connect(box, &ChoiceBox::chosen, this, edit);
            connect(box, &ChoiceBox::hovered, this, [&commands, edit](const std::string& name) {
                commands.preview([&] { edit(name); });
            });
            connect(box, &ChoiceBox::hoverEnded, &commands, &EditCommands::previewEnded);
        };
        editsWith(board_, [&commands](const std::string& name) {
            if (name != editBoard) commands.setBoard(name == noBoard ? "" : name);
        });
        const auto editIfAsked = [this, &commands](const std::string& name) {
            if (name != editBoard) return;
            showDocument();
            commands.editBoard();
        };
        connect(board_, &ChoiceBox::chosen, this, editIfAsked, Qt::QueuedConnection);
        editsWith(target_, [&commands](const std::string& name) { commands.setTarget(name); });
        editsWith(precision_, [&commands](const std::string& name) {
            commands.setPrecision(*schemeNamed(name));
        });
        editsWith(dimOrder_, [&commands](const std::string& name) {
            commands.setDimOrder(name == "nhwc" ? DimOrder::ChannelsLast : DimOrder::Contiguous);
        });
        connect(integerIo_, &QCheckBox::clicked, &commands, &EditCommands::setIntegerIo);
        views::onHover(*integerIo_, [this, &commands](bool over) {
            if (over && integerIo_->isEnabled()) {
                commands.preview([&] { commands.setIntegerIo(!integerIo_->isChecked()); });
            } else {
                Q_EMIT commands.previewEnded();
            }
        });
        connect(calibration_, &QPushButton::clicked, &commands, &EditCommands::chooseCalibration);
        connect(testData_, &QPushButton::clicked, &commands, &EditCommands::chooseTestData);
        connect(method_, &ChoiceBox::chosen, &document_, &Document::setMethod);
    }

    void showDocument() {
        const Recipe& recipe = document_.recipe();
        const bool isProgram = document_.program() != nullptr;
        for (QWidget* control : std::initializer_list<QWidget*>{target_, precision_, dimOrder_,
                                                                integerIo_, calibration_}) {
            control->parentWidget()->setVisible(!isProgram);
            control->setEnabled(document_.isModel());
        }
        const bool hasIntegers =
            quantizes(recipe) || (document_.isModel() && isAlreadyQuantized(*document_.model()));
        if (!hasIntegers && !recipe.integerIo) integerIo_->setEnabled(false);
        testData_->setEnabled(document_.model() != nullptr);
        const std::vector<std::string> methods = document_.methods();
        method_->parentWidget()->setVisible(isProgram || methods.size() > 1);
        if (isProgram) {
            method_->setChoices(methodChoices(*document_.program()->contents),
                                text(document_.project().method));
        } else if (methods.size() > 1) {
            method_->setChoices(transformed<Choice>(methods,
                                                    [](const std::string& name) {
                                                        return Choice{text(name), text(name)};
                                                    }),
                                text(document_.model()->method));
        }

        board_->setEnabled(document_.model() != nullptr);
        board_->setChoices(boardChoices(boards_, recipe.board),
                           recipe.board ? nameOf(*recipe.board) : noBoard);
        board_->setToolTip(views::plainTip(board_->currentText()));
        target_->setChoices(views::targetChoices(), text(recipe.target));
        target_->setToolTip(views::plainTip(target_->currentText()));
        const QStringList options = views::localized(report::optionTexts(recipe));
        options_->setVisible(!isProgram);
        options_->defaultAction()->setIcon(
            views::icon(Icon::Sliders, options.isEmpty() ? QColor() : views::theme().accent));
        options_->defaultAction()->setToolTip(
            views::plainTip((QStringList(tr("Target options")) << options).join('\n')));
        auto precisions = views::precisionChoices(views::modelPrecisions(recipe), recipe);
        for (views::Choice& each : precisions) {
            if (each.name == "float" && document_.model() && isQuantized(*document_.model()))
                each = {each.name, tr("own"), tr("as the model was quantized")};
        }
        precision_->setChoices(precisions, text(toString(recipe.precision)));
        dimOrder_->setChoices({{"nchw", views::dimOrderText(DimOrder::Contiguous)},
                               {"nhwc", views::dimOrderText(DimOrder::ChannelsLast)}},
                              recipe.dimOrder == DimOrder::ChannelsLast ? "nhwc" : "nchw");
        integerIo_->setChecked(recipe.integerIo);
        showData(*calibration_, document_.recipeOfShownMethod().calibration);
        showData(*testData_, document_.project().data);
    }

    template <typename Control>
    Control* add(const char* name, const QString& caption, Control* control) {
        control->setFixedHeight(28);
        control->setFocusPolicy(
            Qt::TabFocus);  // Space should still fit the graph after a click here
        auto* field = new QWidget;
        auto* column = new QVBoxLayout(field);
        column->setContentsMargins({});
        column->setSpacing(2);
        column->addWidget(views::plainLabel(caption, "caption"));
        column->addWidget(withName(control, name, caption));
        row_->addWidget(field);
        return control;
    }

    void addDivider() {
        auto* line = new QWidget;
        line->setFixedSize(1, 28);
        line->setAutoFillBackground(true);
        line->setPalette(views::theme().border);
        row_->addSpacing(3);
        row_->addWidget(line, 0, Qt::AlignBottom);
        row_->addSpacing(3);
    }

    Document& document_;
    QHBoxLayout* row_;
    std::vector<Board> boards_ = listBoards().boards;
    views::ChoiceBox* board_;
    views::ChoiceBox* target_;
    QToolButton* options_;
    views::ChoiceBox* precision_;
    views::ChoiceBox* dimOrder_;
    QCheckBox* integerIo_;
    views::ChoiceBox* method_;
    QPushButton* calibration_;
    QPushButton* testData_;
};

}  // namespace

QToolBar* makeRecipeBar(Session& session, EditCommands& commands, const ToolbarActions& actions,
                        QWidget* verdict) {
    return new RecipeBar(session, commands, actions, verdict);
}

}  // namespace lowerdeck::gui
