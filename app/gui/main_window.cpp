#include "app/gui/main_window.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>

#include "app/gui/devices/deploy_steps.h"
#include "app/gui/devices/device_manager.h"
#include "app/gui/edit_commands.h"
#include "app/gui/file_commands.h"
#include "app/gui/quantization_menu.h"
#include "app/gui/report_tabs.h"
#include "app/gui/workspace.h"
#include "views/graph/graph_view.h"
#include "views/style/icons.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::gui {
namespace {

using views::icon;
using views::Icon;
using views::text;

QString droppedFile(const QMimeData& data) {
    return data.urls().size() == 1 ? data.urls().constFirst().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow(Document& document)
    : document_(document),
      files_(new FileCommands(document, this)),
      edits_(new EditCommands(document, this)) {
    resize(QSize(1560, 960).boundedTo(screen()->availableSize()));
    setWindowIcon(icon(Icon::Logo, views::theme().accent));
    setAcceptDrops(true);
    workspace_ = new Workspace(document, *edits_, *this);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addModelMenu();
    addQuantizationMenu(*this, document, *edits_);
    addHelpMenu();
    addToolBar(new RecipeBar(document, *edits_, shared_));
    new DeploySteps(document.deployments(), centralWidget());

    connect(files_, &FileCommands::failed, workspace_, &Workspace::showFailure);
    connect(files_, &FileCommands::wrote, workspace_, &Workspace::showSaved);
    for (const auto signal : {&Document::opened, &Document::settingsChanged,
                              &Document::modifiedChanged, &Document::activityChanged}) {
        connect(&document, signal, this, &MainWindow::showState);
    }
    showState();
}

bool MainWindow::isSettled() const {
    return !document_.activity() && !workspace_->graph().isLayingOut();
}

QAction* MainWindow::enabledWhile(std::function<bool()> condition, QAction* action) {
    conditions_.emplace_back(action, std::move(condition));
    return action;
}

QAction* MainWindow::forModels(QAction* action) {
    return enabledWhile([this] { return document_.subject().kind == Subject::Kind::Model; },
                        action);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    shared_.open = menu->addAction(icon(Icon::Open), tr("&Open…"), QKeySequence::Open, files_,
                                   &FileCommands::chooseFile);
    shared_.open->setIconText(tr("Open"));
    menu->addAction(tr("Open by &Name…"), files_, &FileCommands::chooseHubModel);
    QMenu* examplesMenu = menu->addMenu(tr("&Examples"));
    examplesMenu->addAction(tr("Fashion-MNIST sample, with data"), files_,
                            &FileCommands::openSample);
    examplesMenu->addSeparator();
    for (const Example& example : examples()) {
        examplesMenu->addAction(text(example.title), this, [this, name = text(example.name)] {
            files_->open("example:" + name);
        });
    }
    const auto isExportedHere = [this] {
        const Path model = document_.project().model.location;
        return document_.subject().builder &&
               (!isModelFile(model.native()) || model.extension() == ".py");
    };
    enabledWhile(isExportedHere,
                 menu->addAction(tr("Load &Weights…"), files_, &FileCommands::chooseWeights));
    const auto isOpen = [this] { return document_.subject().kind != Subject::Kind::None; };
    enabledWhile(isOpen, menu->addAction(tr("&Reload"), Qt::Key_F5, &document_, &Document::reload));
    menu->addSeparator();
    enabledWhile(isOpen, menu->addAction(icon(Icon::Save), tr("&Save Project"), QKeySequence::Save,
                                         files_, &FileCommands::save));
    enabledWhile(isOpen, menu->addAction(tr("Save Project &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                         files_, &FileCommands::saveAs));
    menu->addSeparator();
    const auto canExport = [this] { return document_.canExport(); };
    enabledWhile(canExport, menu->addAction(tr("Export &Program…"), Qt::CTRL | Qt::Key_E, files_,
                                            &FileCommands::exportProgram));
    enabledWhile(canExport, menu->addAction(tr("Export In&termediates…"), files_,
                                            &FileCommands::exportIntermediates));
    enabledWhile(canExport, menu->addAction(tr("Export &Firmware Sources…"), files_,
                                            &FileCommands::exportFirmware));
    enabledWhile(canExport, menu->addAction(tr("Export for &Model Explorer…"), files_,
                                            &FileCommands::exportForModelExplorer));
    forModels(menu->addAction(tr("Export Re&cipe…"), files_, &FileCommands::exportRecipe));
    forModels(menu->addAction(tr("&Import Recipe…"), files_, &FileCommands::importRecipe));
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    shared_.undo = document_.undoStack().createUndoAction(this);
    shared_.undo->setShortcut(QKeySequence::Undo);
    shared_.undo->setIcon(icon(Icon::Undo));
    shared_.redo = document_.undoStack().createRedoAction(this);
    shared_.redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    shared_.redo->setIcon(icon(Icon::Redo));
    menu->addActions({shared_.undo, shared_.redo});
    menu->addSeparator();
    menu->addAction(tr("&Copy Names"), QKeySequence::Copy, workspace_, &Workspace::copyNames);
    menu->addAction(icon(Icon::Search), tr("&Find Layer"), QKeySequence::Find, workspace_,
                    &Workspace::findLayer);
    menu->addSeparator();
    enabledWhile([this] { return !document_.recipe().rules.empty(); },
                 menu->addAction(tr("Reset &Node Settings"), edits_, &EditCommands::clearRules));
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(workspace_->graph().actions());
    menu->addSeparator();
    for (const QDockWidget* dock : workspace_->docks()) menu->addAction(dock->toggleViewAction());
}

void MainWindow::addModelMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Model"));
    menu->setObjectName("modelMenu");
    shared_.deploy =
        enabledWhile([this] { return document_.canDeploy(); },
                     menu->addAction(icon(Icon::Play), tr("Deploy"), Qt::CTRL | Qt::Key_R, edits_,
                                     &EditCommands::deploy));
    enabledWhile(
        [this] { return document_.activity().has_value(); },
        menu->addAction(tr("Cancel"), Qt::CTRL | Qt::Key_Period, &document_, &Document::cancel));
    shared_.devices = menu->addAction(tr("&Devices…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, this,
                                      [this] { DeviceManager(document_, this).exec(); });
    menu->addSeparator();
    forModels(menu->addAction(tr("&Calibration Data…"), edits_, &EditCommands::chooseCalibration));
    enabledWhile([this] { return document_.subject().model != nullptr; },
                 menu->addAction(tr("&Test Data…"), edits_, &EditCommands::chooseTestData));
    const auto hasOptions = [this] {
        const Target* target = views::targetOf(document_.recipe());
        return document_.subject().builder && target != nullptr && !target->options.empty();
    };
    shared_.options =
        enabledWhile(hasOptions, menu->addAction(icon(Icon::Sliders), tr("Target &Options…"),
                                                 edits_, &EditCommands::chooseOptions));
    forModels(menu->addAction(tr("Input &Shapes…"), edits_, &EditCommands::pinShapes));

    QMenu* runtimes = menu->addMenu(tr("Oldest &Runtime"));
    forModels(runtimes->menuAction());
    auto* group = new QActionGroup(runtimes);
    for (const std::string& version : runtimeVersions()) {
        QAction* action = runtimes->addAction(tr("ExecuTorch %1").arg(text(version)), this,
                                              [this, version] { edits_->setRuntime(version); });
        action->setCheckable(true);
        group->addAction(action);
        connect(runtimes, &QMenu::aboutToShow, action, [this, action, version] {
            action->setChecked(document_.recipe().runtime == version);
        });
    }
    enabledWhile([this] { return document_.subject().kind == Subject::Kind::Trace; },
                 menu->addAction(tr("Trace Cloc&k…"), &workspace_->reports(),
                                 &ReportTabs::askForTraceClock));
    menu->addSeparator();
    menu->addAction(tr("Model &Properties"), Qt::CTRL | Qt::Key_Return, this,
                    [this] { document_.select({}); });
}

void MainWindow::addHelpMenu() {
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Lowerdeck"), this, [this] {
        QMessageBox::about(
            this, tr("About Lowerdeck"),
            tr("Lowerdeck %1 compiles PyTorch models into ExecuTorch programs.\n\nIt "
               "is free software under the GNU GPL, version 3, and is built on Qt, "
               "Graphviz, QCustomPlot and LibTorch.")
                .arg(QCoreApplication::applicationVersion()));
    });
}

void MainWindow::showState() {
    for (const auto& [action, condition] : conditions_) action->setEnabled(condition());
    const std::string& file = document_.file().native();
    const QString name = views::fileName(file.empty() ? document_.project().model.location : file);
    setWindowTitle(name.isEmpty() ? tr("Lowerdeck[*]") : tr("%1[*] – Lowerdeck").arg(name));
    setWindowModified(document_.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscard());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // Later, so that a question does not hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this, [this, path = droppedFile(*event->mimeData())] { files_->open(path); },
        Qt::QueuedConnection);
}

}  // namespace lowerdeck::gui
