#include "app/gui/window/main_window.h"

#include <QActionGroup>
#include <QClipboard>
#include <QCloseEvent>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>

#include <QInputDialog>
#include "app/gui/common/command_palette.h"
#include "app/gui/common/preferences.h"
#include "app/gui/common/source_editor.h"
#include "app/gui/devices/deploy_steps.h"
#include "app/gui/devices/device_manager.h"
#include "app/gui/models/file_commands.h"
#include "app/gui/pages/verdict_bar.h"
#include "app/gui/recipes/edit_commands.h"
#include "app/gui/tuning/quantization_menu.h"
#include "app/gui/window/workspace.h"
#include "app/options/command_line.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/profile.h"
#include "views/common/wording.h"
#include "views/style/icons.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {
namespace {

using views::icon;
using views::Icon;
using views::text;

QStringList droppedFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) files << url.toLocalFile();
    }
    return files;
}

constexpr std::array graphSwitches{"sideways", "wheelZooms", "showNames", "showAttributes",
                                   "showWeights"};

}  // namespace

QSize usualWindowSize() {
    constexpr QSize frame(12, 44);  // whose real size is known only once the window is shown
    return QSize(1908, 1036).boundedTo(QGuiApplication::primaryScreen()->availableSize() - frame);
}

MainWindow::MainWindow(Session& session, QSize size)
    : session_(session),
      document_(session.document),
      files_(new FileCommands(session, this)),
      edits_(new EditCommands(session, this)) {
    resize(size.isValid() ? size : usualWindowSize());
    setWindowIcon(icon(Icon::Logo, views::theme().accent));
    setAcceptDrops(true);
    workspace_ = new Workspace(session, *edits_, *files_, *this);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addModelMenu();
    addQuantizationMenu(*this, document_);
    addHelpMenu();
    addToolBar(makeRecipeBar(session, *edits_, shared_,
                             makeVerdictBar(session, workspace_->reports(), this)));
    addDeploySteps(session.deployments, &workspace_->graph().view());

    for (const auto signal :
         {&Document::opened, &Document::settingsChanged, &Document::modifiedChanged}) {
        connect(&document_, signal, this, &MainWindow::showState);
    }
    connect(&session.runs, &RunHistory::changed, this, &MainWindow::showState);
    connect(&session.jobs, &JobRegistry::changed, this, &MainWindow::showState);
    connect(&document_, &Document::opened, this, &MainWindow::showPanels);
    connect(&document_, &Document::opened, this, &MainWindow::showRecent);
    usualPanels_ = saveState();
    showState();
    showPanels();
}

bool MainWindow::isSettled() const {
    return !session_.jobs.activity() && !workspace_->isDrawing();
}

QString MainWindow::name() const {
    const std::string& file = document_.file().native();
    const QString name = views::fileName(file.empty() ? document_.project().model.location : file);
    return name.isEmpty() ? tr("Welcome") : name;
}

QVariantMap MainWindow::layoutState() const {
    QVariantMap state{{"panels", panels_.isEmpty() ? saveState() : panels_}};
    for (const char* name : graphSwitches)
        state[name] = workspace_->graph().findChild<QAction*>(name)->isChecked();
    return state;
}

void MainWindow::restoreLayout(const QVariantMap& state) {
    if (state.isEmpty()) return;
    if (panels_.isEmpty()) {
        restoreState(state["panels"].toByteArray());
    } else if (state.contains("panels")) {
        panels_ = state["panels"].toByteArray();
    }
    for (const char* name : graphSwitches) {
        if (state.contains(name))
            workspace_->graph().findChild<QAction*>(name)->setChecked(state[name].toBool());
    }
}

void MainWindow::showPanels() {
    auto* toolbar = findChild<QToolBar*>("toolbar");
    if (document_.isEmpty()) {
        panels_ = saveState();
        toolbar->hide();
        for (QDockWidget* dock : workspace_->docks().all()) dock->hide();
    } else if (!panels_.isEmpty()) {
        if (!restoreState(std::exchange(panels_, {}))) restoreState(usualPanels_);
        toolbar->show();
        if (isVisible()) workspace_->graph().setFocus();
    }
}

void MainWindow::showRecent() {
    for (QAction* action : recent_->actions()) {
        recent_->removeAction(action);
        action->deleteLater();
    }
    int key = Qt::Key_1;
    for (const QString& file : recentFiles()) {
        recent_->addAction(views::withoutMnemonics(file), Qt::CTRL | static_cast<Qt::Key>(key++),
                           this, [this, file] { files_->open(file); });
    }
    recent_->setEnabled(!recent_->isEmpty());
}

void MainWindow::exportReport(const QString& title, const QString& filter, const QString& suffix) {
    const Path file = files_->askWhereToSave(title, filter, suffix);
    const std::optional<views::Export> report = workspace_->report();
    if (file.empty() || !report) return;
    const bool isImage = file.extension() == ".png";
    session_.exporter.writeInBackground(
        {file, isImage ? FileContent::Image : FileContent::Other},
        std::bind_front(views::writeReport, views::withCharts(*report, file)));
}

void MainWindow::copyCommandLine() {
    const Project& project = document_.project();
    const Result<std::string> line = commandLineFor(
        {project.model, document_.isModel() ? std::optional(project.recipe) : std::nullopt,
         project.method, project.data, project.scoring, project.devices(), project.splitData});
    if (!line) {
        session_.reportFailure(line.error());
        return;
    }
    QGuiApplication::clipboard()->setText(text(*line));
    workspace_->showMessage(tr("Copied: %1").arg(text(*line)));
}

QAction* MainWindow::enabledWhile(std::function<bool()> condition, QAction* action) {
    conditions_.emplace_back(action, std::move(condition));
    return action;
}

QAction* MainWindow::forModels(QAction* action) {
    return enabledWhile([this] { return document_.isModel(); }, action);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->setObjectName("fileMenu");
    shared_.open = menu->addAction(icon(Icon::Open), tr("&Open…"), QKeySequence::Open, files_,
                                   &FileCommands::chooseFile);
    shared_.open->setIconText(tr("Open"));
    menu->addAction(tr("Open &by Name…"), files_, &FileCommands::chooseHubModel);
    recent_ = menu->addMenu(tr("Open Rece&nt"));
    connect(menu, &QMenu::aboutToShow, this, &MainWindow::showRecent);
    showRecent();
    QMenu* examplesMenu = menu->addMenu(tr("&Examples"));
    for (const auto& [title, which] :
         {std::pair(tr("Fashion-MNIST sample, with data"), SampleModel::Classifier),
          {tr("Shape detector, with data"), SampleModel::Detector},
          {tr("Keyword spotter, with data"), SampleModel::KeywordSpotter}})
        examplesMenu->addAction(title, files_,
                                std::bind_front(&FileCommands::openSample, files_, which));
    examplesMenu->addSeparator();
    for (const Example& example : examples()) {
        examplesMenu->addAction(
            views::phrase(example.title), this,
            [this, name = text(example.name)] { files_->open("example:" + name); });
    }
    const auto isExportedHere = [this] {
        const Path model = document_.project().model.location;
        return document_.isModel() && (!isModelFile(model.native()) || model.extension() == ".py");
    };
    enabledWhile(isExportedHere,
                 menu->addAction(tr("Load &Weights…"), files_, &FileCommands::chooseWeights));
    const auto isOpen = [this] { return !document_.isEmpty(); };
    enabledWhile(isOpen, menu->addAction(tr("&Reload"), Qt::Key_F5, &document_, &Document::reload));
    menu->addSeparator();
    enabledWhile(isOpen, menu->addAction(icon(Icon::Save), tr("&Save Project"), QKeySequence::Save,
                                         files_, &FileCommands::save));
    enabledWhile(isOpen, menu->addAction(tr("Save Project &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                         files_, &FileCommands::saveAs));
    menu->addSeparator();
    addExportMenu(*menu);
    const auto canExport = [this] { return session_.exporter.canExportBuild(); };
    enabledWhile(canExport, menu->addAction(tr("Export &Program…"), Qt::CTRL | Qt::Key_E, files_,
                                            [this] { files_->exportProgram(false); }));
    enabledWhile(canExport, menu->addAction(tr("Export Program and &Weights…"), files_,
                                            [this] { files_->exportProgram(true); }));
    enabledWhile(canExport, menu->addAction(tr("Export In&termediates…"), files_,
                                            &FileCommands::exportIntermediates));
    enabledWhile(canExport, menu->addAction(tr("Export &Firmware Sources…"), files_,
                                            &FileCommands::exportFirmware));
    enabledWhile(canExport, menu->addAction(tr("Export for &Model Explorer…"), files_,
                                            &FileCommands::exportForModelExplorer));
    forModels(menu->addAction(tr("Export Re&cipe…"), files_, &FileCommands::exportRecipe));
    forModels(menu->addAction(tr("&Import Recipe…"), files_, &FileCommands::importRecipe));
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, [this] { window()->close(); });
}

void MainWindow::addExportMenu(QMenu& file) {
    QMenu* menu = file.addMenu(tr("Export &View"));
    const auto add = [&](const QString& title, const QString& filter, const QString& suffix,
                         const QKeySequence& key = {}) {
        enabledWhile([this] { return document_.plan() && !session_.exporter.running(); },
                     menu->addAction(title + "…", key, this, [=, this] {
                         exportReport(title, filter + " (*" + suffix + ')', suffix);
                     }));
    };
    add(tr("Report as HTML"), "HTML", ".html");
    add(tr("Graph as PNG"), "PNG", ".png", Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    add(tr("Graph as SVG"), "SVG", ".svg", Qt::CTRL | Qt::ALT | Qt::Key_E);
    add(tr("Graph as DOT"), "DOT", ".dot");
    add(tr("Nodes as CSV"), "CSV", ".csv");
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    shared_.undo = document_.undoStack().createUndoAction(this);
    shared_.undo->setShortcut(QKeySequence::Undo);
    shared_.undo->setIcon(icon(Icon::Undo));
    shared_.undo->setToolTip(tr("Undo"));
    shared_.redo = document_.undoStack().createRedoAction(this);
    shared_.redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    shared_.redo->setIcon(icon(Icon::Redo));
    shared_.redo->setToolTip(tr("Redo"));
    menu->addActions({shared_.undo, shared_.redo});
    menu->addSeparator();
    menu->addAction(tr("&Copy Names"), QKeySequence::Copy, workspace_, &Workspace::copyNames);
    enabledWhile([this] { return document_.isModel() || document_.program() != nullptr; },
                 menu->addAction(tr("Copy as Command &Line"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                                 this, &MainWindow::copyCommandLine));
    menu->addAction(icon(Icon::Search), tr("&Find Layer"), QKeySequence::Find, workspace_,
                    &Workspace::findLayer);
    menu->addSeparator();
    enabledWhile(
        [this] {
            return !document_.recipe().rules.empty() || !document_.recipe().rewrites.empty();
        },
        menu->addAction(tr("Reset &Node Settings"), edits_, &EditCommands::clearRules));
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->setObjectName("viewMenu");
    menu->addAction(tr("Command &Palette…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, this,
                    [this] { runCommandPalette(*menuBar()); });
    menu->addSeparator();
    workspace_->graph().addActionsTo(*menu);
    menu->addSeparator();
    QMenu* panels = menu->addMenu(tr("Pa&nels"));
    enabledWhile([this] { return !document_.isEmpty(); }, panels->menuAction());
    for (const QDockWidget* dock : workspace_->docks().all())
        panels->addAction(dock->toggleViewAction());
    panels->addAction(tr("&Reset Layout"), this, [this] { restoreState(usualPanels_); });
    panels->addSeparator();
    panels->addAction(tr("Go to the Graph"), Qt::CTRL | Qt::Key_G, this,
                      [this] { workspace_->graph().setFocus(); });
    const auto goTo = [&](const QString& title, Qt::Key key, QDockWidget* dock) {
        panels->addAction(title, Qt::CTRL | key, dock, [dock] {
            dock->show();
            dock->widget()->setFocus(Qt::ShortcutFocusReason);
        });
    };
    goTo(tr("Go to the Inspector"), Qt::Key_L, workspace_->docks().inspector);
    goTo(tr("Go to the Reports"), Qt::Key_J, workspace_->docks().reports);
    menu->addAction(tr("Source &Editor…"), this, [this] { chooseEditor(this); });
}

void MainWindow::addModelMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Model"));
    shared_.deploy =
        enabledWhile([this] { return session_.deployments.canDeploy(); },
                     menu->addAction(icon(Icon::Play), tr("Deploy"), Qt::CTRL | Qt::Key_R, edits_,
                                     &EditCommands::deploy));
    enabledWhile([this] { return session_.jobs.activity().has_value(); },
                 menu->addAction(tr("Cancel"), Qt::CTRL | Qt::Key_Period, &session_.jobs,
                                 &JobRegistry::cancel));
    shared_.devices = menu->addAction(tr("&Devices…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, this,
                                      [this] { runDeviceManager(session_, this); });
    menu->addSeparator();
    forModels(menu->addAction(tr("&Calibration Data…"), edits_, &EditCommands::chooseCalibration));
    enabledWhile([this] { return document_.model() != nullptr; },
                 menu->addAction(tr("&Test Data…"), edits_, &EditCommands::chooseTestData));
    const auto hasOptions = [this] {
        const Target* target = report::targetOf(document_.recipe());
        return document_.isModel() && target != nullptr && !target->options.empty();
    };
    enabledWhile([this] { return document_.model() != nullptr; },
                 menu->addAction(tr("&Board…"), edits_, &EditCommands::editBoard));
    shared_.options =
        enabledWhile(hasOptions, menu->addAction(icon(Icon::Sliders), tr("Target &Options…"),
                                                 edits_, &EditCommands::chooseOptions));
    forModels(menu->addAction(tr("Input &Shapes…"), edits_, &EditCommands::pinShapes));
    forModels(menu->addAction(tr("Add a Model as a Method…"), edits_, &EditCommands::addMethod));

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
    enabledWhile([this] { return document_.trace() != nullptr; },
                 menu->addAction(tr("Trace Cloc&k…"), this, &MainWindow::askForTraceClock));
    menu->addSeparator();
    menu->addAction(tr("Model &Properties"), Qt::CTRL | Qt::Key_Return, this,
                    [this] { document_.select({}); });
    menu->addSeparator();
    ReportPages& reports = workspace_->reports();
    reports.addAnalysisCommands(*menu);
    menu->addSeparator();
    menu->addActions(reports.runs().commands());
}

void MainWindow::askForTraceClock() {
    constexpr double mega = 1e6;
    bool accepted = false;
    const double megahertz = QInputDialog::getDouble(
        this, tr("Trace Clock"), tr("Ticks on the device, in MHz:"),
        document_.trace()->clockHz.value_or(nanosecondClockHz) / mega, 0.001, mega, 3, &accepted);
    if (accepted) document_.setTraceClock(megahertz * mega);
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
    setWindowTitle(name() + "[*] – Lowerdeck");
    setWindowModified(document_.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscard());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFiles(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // Later, so that a question does not hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this,
        [this, paths = droppedFiles(*event->mimeData())] {
            for (const QString& path : paths) files_->open(path);
        },
        Qt::QueuedConnection);
}

}  // namespace lowerdeck::gui
