#include "app/gui/window/workspace.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QStackedWidget>

#include "app/gui/common/indexed.h"
#include "app/gui/diagnosis/diagnosis_tabs.h"
#include "app/gui/experiments/experiments_tab.h"
#include "app/gui/models/file_commands.h"
#include "app/gui/models/welcome_page.h"
#include "app/gui/recipes/edit_commands.h"
#include "app/gui/recipes/edit_preview.h"
#include "app/gui/results/export_source.h"
#include "app/gui/results/notices.h"
#include "app/gui/results/report_tabs.h"
#include "app/gui/results/run_comparison.h"
#include "app/gui/window/status_bar.h"
#include "compiler_core/inspect/plan_cost.h"
#include "views/common/differences.h"
#include "views/common/search.h"
#include "views/common/wording.h"
#include "views/memory/program_outline.h"
#include "views/models/inspector.h"
#include "views/models/layers_panel.h"
#include "views/models/model_details.h"
#include "views/models/model_outline.h"

namespace lowerdeck::gui {

using Kind = Subject::Kind;

Workspace::Workspace(Document& document, EditCommands& commands, FileCommands& files,
                     QMainWindow& window)
    : QObject(&window),
      document_(document),
      commands_(commands),
      pages_(new QStackedWidget),
      comparison_(new RunComparison(document)),
      graph_(new views::GraphPanel),
      layers_(new views::LayersPanel),
      inspector_(new views::Inspector),
      notices_(new Notices(document, commands)),
      status_(new StatusBar(document)) {
    connect(&document, &Document::opened, this, &Workspace::showSubject);
    connect(&document, &Document::buildChanged, this, &Workspace::showBuild);
    connect(&document, &Document::vendorChanged, this, [this] {
        indexPlan();
        if (compiled_) graph_->setFigures(figures());
        showSummary();
        showDetails();
    });
    connect(&document, &Document::runsChanged, this, [this] {
        if (compiled_) graph_->setFigures(figures());
    });
    connect(&document, &Document::selectionChanged, this, &Workspace::showSelection);
    connect(&document, &Document::failed, this, &Workspace::showFailure);
    // Most builds end within a frame or two, and showing the recipe first would only delay them.
    auto* patience = new QTimer(this);
    patience->setSingleShot(true);
    patience->setInterval(80);
    connect(&document, &Document::settingsChanged, patience, qOverload<>(&QTimer::start));
    connect(&document, &Document::buildChanged, patience, &QTimer::stop);
    connect(patience, &QTimer::timeout, this, [this] {
        showLayers();
        showDetails();
    });
    connect(&commands, &EditCommands::declined, this, &Workspace::showDetails);
    // Made last, so that `compiled_` is up to date by the time it hears of a change.
    reports_ = new ReportTabs(document, compiled_);
    diagnosis_ = new DiagnosisTabs(document, *reports_);
    connect(diagnosis_, &DiagnosisTabs::layerErrorsMeasured, this,
            [this](const LayerErrors& errors, const BuildPtr& build) {
                errorsAreOf_ = build;
                errors_ = views::errorsOf(errors, build->plan);
                if (compiled_) graph_->setFigures(figures());
            });
    experiments_ = new ExperimentsTab(document, *reports_);
    connect(experiments_, &ExperimentsTab::logged, reports_, &ReportTabs::log);
    new EditPreview(document, commands, graph_->view());
    connect(inspector_, &views::Inspector::saveRequested, &files, &FileCommands::saveTensor);
    arrangePanels(window, files);
    connectPanels();
    showSubject();
}

void Workspace::arrangePanels(QMainWindow& window, FileCommands& files) {
    welcome_ = new WelcomePage(files);
    for (QWidget* page : std::initializer_list<QWidget*>{graph_, comparison_, welcome_})
        pages_->addWidget(page);
    auto* center = new QWidget;
    auto* column = new QVBoxLayout(center);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notices_);
    column->addWidget(pages_, 1);
    window.setCentralWidget(center);
    window.setStatusBar(status_);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    const auto dock = [&](const char* name, const QString& title, QWidget* panel,
                          Qt::DockWidgetArea area) {
        auto* frame = new QDockWidget(title);
        frame->setObjectName(name);
        frame->setWidget(panel);
        auto* titleBar = new QWidget;
        auto* row = new QHBoxLayout(titleBar);
        row->setContentsMargins(0, 4, 0, 0);  // enough to drag it by
        if (panel != reports_) {              // whose tabs are its title
            row->setContentsMargins(12, 10, 12, 7);
            row->addWidget(views::plainLabel(title, "caption"));
        }
        frame->setTitleBarWidget(titleBar);
        frame->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        window.addDockWidget(area, frame);
        docks_ << frame;
    };
    dock("layersDock", tr("Layers"), layers_, Qt::LeftDockWidgetArea);
    dock("inspectorDock", tr("Inspector"), inspector_, Qt::RightDockWidgetArea);
    dock("reportsDock", tr("Reports"), reports_, Qt::BottomDockWidgetArea);
    window.resizeDocks({docks_[0], docks_[1]}, {270, 300}, Qt::Horizontal);
    window.resizeDocks({docks_[2]}, {std::max(window.height() * 29 / 100, 222)}, Qt::Vertical);
    graph_->setFocus();
}

void Workspace::connectPanels() {
    connect(comparison_, &RunComparison::closed, this, &Workspace::endComparison);
    connect(&document_, &Document::buildChanged, this, &Workspace::endComparison);
    // Two graphs need the room of Layers.
    connect(pages_, &QStackedWidget::currentChanged, this, [this] {
        QDockWidget& layers = *docks_.front();
        if (pages_->currentWidget() == comparison_) {
            layersGaveWay_ = layers.isVisible();
            layers.hide();
        } else if (std::exchange(layersGaveWay_, false)) {
            layers.show();
        }
    });
    connect(graph_, &views::GraphPanel::picked, &document_, &Document::select);
    connect(layers_, &views::LayersPanel::queryChanged, this, &Workspace::showHits);
    connect(&graph_->view(), &views::GraphView::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::picked, &document_, &Document::select);
    connect(layers_, &views::LayersPanel::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::delegationRequested, this,
            [this](const views::Selection& target, bool delegate) {
                commands_.setDelegate(target, delegate);
            });
    connect(inspector_, &views::Inspector::delegationRequested, this,
            [this](bool delegate) { commands_.setDelegate(document_.selection(), delegate); });
    connect(inspector_, &views::Inspector::precisionRequested, this, [this](QuantScheme precision) {
        commands_.setPrecisionOf(document_.selection(), precision);
    });
    connect(inspector_, &views::Inspector::rangeRequested, this, &Workspace::clip);

    const auto previewDelegate = [this](const views::Selection& target, bool delegate) {
        commands_.preview([&] { commands_.setDelegate(target, delegate); });
    };
    connect(layers_, &views::LayersPanel::delegationHovered, this, previewDelegate);
    connect(inspector_, &views::Inspector::delegationHovered, this,
            [this, previewDelegate](bool delegate) {
                previewDelegate(document_.selection(), delegate);
            });
    connect(inspector_, &views::Inspector::precisionHovered, this, [this](QuantScheme precision) {
        commands_.preview([&] { commands_.setPrecisionOf(document_.selection(), precision); });
    });
    connect(layers_, &views::LayersPanel::hoverEnded, &commands_, &EditCommands::previewEnded);
    connect(inspector_, &views::Inspector::hoverEnded, &commands_, &EditCommands::previewEnded);
}

bool Workspace::isDrawing() const {
    return graph_->view().isLayingOut() || comparison_->isBusy() || listing_.running();
}

views::NodeFigures Workspace::figures() const {
    views::NodeFigures figures = timesFor(document_, *compiled_);
    const BuildPtr& build = document_.build();
    if (build && errorsAreOf_ && errorsAreOf_->recipe == build->recipe &&
        errorsAreOf_->model == build->model) {
        figures.snrDb = errors_.snrDb;
        figures.errorSource = errors_.errorSource;
    }
    return figures;
}

std::optional<views::Export> Workspace::report() const {
    std::optional<views::Export> source = exportOf(document_);
    if (!source) return source;
    source->figures = figures();
    source->look = graph_->look();
    source->sideways = graph_->view().scene().arrangement.sideways;
    return source;
}

void Workspace::endComparison() {
    if (pages_->currentWidget() != comparison_) return;
    pages_->setCurrentWidget(graph_);
    graph_->setFocus();
}

void Workspace::compareRuns() {
    pages_->setCurrentWidget(comparison_);
    comparison_->start();
}

void Workspace::showMessage(const QString& words) {
    constexpr int milliseconds = 3000;
    status_->showMessage(words, milliseconds);
    reports_->log(words);
}

void Workspace::showFailure(const Error& error) {
    notices_->showFailure(error);
    reports_->log(views::sentence(error));
}

void Workspace::showSaved(const QString& path) {
    notices_->dismissFailure();
    showMessage(tr("Saved %1").arg(path));
}

void Workspace::findLayer() {
    docks_.front()->show();
    layers_->focusSearch();
}

void Workspace::copyNames() const {
    const QStringList& names = document_.selection().origins;
    if (!names.isEmpty()) QGuiApplication::clipboard()->setText(names.join('\n'));
}

void Workspace::showSubject() {
    const Kind kind = document_.subject().kind;
    pages_->setCurrentWidget(kind == Kind::None ? welcome_ : graph_);
    if (kind == Kind::Trace) {
        graph_->clear(tr("A trace holds times, but no graph"),
                      tr("They are under Profile. To see times on the graph, open the model or "
                         "its .pte and press Deploy."));
    } else {
        graph_->clear(tr("Compiling…"));
    }
    errorsAreOf_.reset();
    layers_->setOutline({});
    showBuild();
    showSelection();
}

void Workspace::indexPlan() {
    compiled_.reset();
    clipTargets_.clear();
    if (const BuildPtr& build = document_.build()) {
        compiled_ = indexed(build);
    } else if (const auto plan = document_.plan()) {
        compiled_.emplace(plan, std::make_shared<const Statistics>());
    }
}

void Workspace::showBuild() {
    indexPlan();
    if (compiled_) {
        const BuildPtr& build = document_.build();
        graph_->setBuild(build ? build->model : document_.subject().model, *compiled_, figures(),
                         !build);
    } else if (document_.buildError()) {
        graph_->clear(tr("No graph yet"), tr("It appears once a recipe builds. Change the settings "
                                             "in the toolbar or in Layers."));
    }
    showSummary();
    showLayers();
    showHits();
    showDetails();
}

void Workspace::showSummary() {
    const std::optional<Error>& error = document_.stages().vendorError();
    status_->setSummary(summary(), error ? views::sentence(*error) : QString());
}

QString Workspace::programText() const {
    const BuildPtr& build = document_.build();
    const Program& program = build ? build->program : document_.subject().program;
    if (!program.pieces.empty()) return tr("program %1").arg(views::bytesText(program.size()));
    const QString vendor = views::text(document_.stages().vendorTitle());
    const std::optional<Error>& error = document_.stages().vendorError();
    if (!error) return tr("waiting for %1").arg(vendor);
    return error->kind == ErrorKind::MissingTool ? tr("no program without %1").arg(vendor)
                                                 : tr("no program");
}

QString Workspace::summary() const {
    const Subject& subject = document_.subject();
    if (subject.kind == Kind::Trace) return tr("Inferences traced: %1").arg(subject.trace.runs);
    if (document_.buildError()) return tr("Not built");
    if (!compiled_) return {};
    const BuildPtr& build = document_.build();
    QStringList parts{compiled_->coverage(), programText(),
                      tr("arena %1").arg(views::bytesText(compiled_->plan().memory.arenaSize))};
    if (const auto cost = costOf(compiled_->plan()); cost && cost->milliseconds() > 0) {
        parts << tr("%1 on the NPU, estimated").arg(views::millisecondsText(cost->milliseconds()));
    }
    if (build) {
        const std::chrono::duration<double, std::milli> time =
            build->compileTime + build->vendorTime;
        parts << tr("rebuilt in %1, measured").arg(views::millisecondsText(time.count()));
    }
    return views::dotted(parts);
}

void Workspace::showLayers() {
    const Subject& subject = document_.subject();
    const auto list = [model = subject.kind == Kind::Model ? subject.model : nullptr,
                       recipe = document_.recipe(),
                       compiled = compiled_](const Progress&) -> Result<views::Outline> {
        if (model) return views::outlineOf(*model, recipe, compiled ? &*compiled : nullptr);
        return compiled ? views::instructionsOf(*compiled) : views::Outline{};
    };
    listing_.start({}, list, [this](const Result<views::Outline>& outline) {
        layers_->setOutline(outline ? *outline : views::Outline());
        layers_->setSelection(document_.selection());
    });
}

void Workspace::showHits() {
    std::optional<QSet<QString>> hits;
    if (const auto& model = document_.subject().model; model && !layers_->query().isEmpty())
        hits = views::search(layers_->query(), *model, compiled_ ? &*compiled_ : nullptr);
    graph_->setHits(hits);
    layers_->setHits(std::move(hits));
}

void Workspace::showSelection() {
    graph_->setSelection(document_.selection());
    layers_->setSelection(document_.selection());
    showDetails();
}

void Workspace::showDetails() {
    const Subject& subject = document_.subject();
    if (!subject.model) {
        inspector_->setDetails({.title = tr("Nothing to inspect"),
                                .subtitle = tr("Open a model, then select one of its nodes.")});
        return;
    }
    views::Details details =
        subject.kind == Kind::Model
            ? views::detailsOf(*subject.model, document_.recipe(),
                               compiled_ ? &*compiled_ : nullptr, document_.selection())
            : views::detailsOf(**subject.contents->method(subject.method), *compiled_,
                               document_.selection());
    offerClipping(details);
    inspector_->setDetails(details);
}

void Workspace::offerClipping(views::Details& details) {
    shownClip_ = {};
    if (!details.values || !details.values->distribution.representable) return;
    if (clipTargets_.empty()) {
        Result<std::vector<ClipTarget>> targets = clipTargets(*document_.build());
        if (!targets) return;
        clipTargets_ = *std::move(targets);
    }
    auto& [node, distribution, caption] = *details.values;
    shownClip_ = clipTargets_[node];
    distribution.adjustable = !shownClip_.name.empty();
    distribution.chosen = shownClip_.rangeIn(document_.recipe());
    caption += ' ' + (distribution.adjustable
                          ? tr("Drag an end to clip %1.").arg(views::text(shownClip_.name))
                          : tr("The back end fixes this range."));
}

void Workspace::clip(std::optional<Interval> range) {
    if (shownClip_.name.empty()) return;
    const QString name = views::withoutMnemonics(views::text(shownClip_.name));
    document_.setRecipe(withClip(document_.recipe(), shownClip_, range),
                        (range ? tr("Clip %1") : tr("Reset Range of %1")).arg(name));
}

void Workspace::showMenu(QPoint onScreen) {
    if (document_.selection().origins.isEmpty()) return;
    auto* menu = new QMenu(graph_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    commands_.addRuleActions(*menu);
    for (ValueId id = 0; compiled_ && document_.build() && id < compiled_->graph().size(); ++id) {
        if (!compiled_->plan().placements[id].refusals.empty() &&
            document_.selection().origins.contains(compiled_->selectionOf(id).origins.value(0)))
            menu->addAction(experiments_->findRemedies());
    }
    menu->addAction(tr("Copy Names"), this, &Workspace::copyNames);
    menu->popup(onScreen);
}

}  // namespace lowerdeck::gui
