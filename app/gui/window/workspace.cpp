#include "app/gui/window/workspace.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QStackedWidget>

#include "app/gui/common/source_editor.h"
#include "app/gui/models/file_commands.h"
#include "app/gui/models/welcome_page.h"
#include "app/gui/pages/export_source.h"
#include "app/gui/pages/sections.h"
#include "app/gui/recipes/edit_commands.h"
#include "app/gui/recipes/edit_preview.h"
#include "app/gui/results/notices.h"
#include "app/gui/window/status_bar.h"
#include "compiler_core/base/file_system.h"
#include "views/common/search.h"
#include "views/common/wording.h"
#include "views/memory/program_outline.h"
#include "views/models/inspector.h"
#include "views/models/layers_panel.h"
#include "views/models/model_details.h"
#include "views/models/model_outline.h"

namespace lowerdeck::gui {

Workspace::Workspace(Session& session, EditCommands& commands, FileCommands& files,
                     QMainWindow& window)
    : QObject(&window),
      session_(session),
      document_(session.document),
      commands_(commands),
      index_(document_),
      pages_(new QStackedWidget),
      welcome_(makeWelcomePage(files)),
      comparison_(new RunComparison(document_)),
      graph_(new views::GraphPanel),
      layers_(new views::LayersPanel),
      inspector_(new views::Inspector),
      notices_(makeNotices(session, commands)),
      status_(new StatusBar(session.jobs)),
      reports_(new ReportPages(session, index_)) {
    connect(&document_, &Document::opened, this, &Workspace::showContent);
    connect(&document_, &Document::buildChanged, this, &Workspace::showBuild);
    connect(&document_, &Document::vendorChanged, this, [this] {
        showFigures();
        showSummary();
        showDetails();
    });
    connect(&session.runs, &RunHistory::changed, this, &Workspace::showFigures);
    connect(&session.analyses.layerErrors, &Analysis::reportChanged, this, &Workspace::showFigures);
    connect(&document_, &Document::selectionChanged, this, &Workspace::showSelection);
    connect(&session, &Session::saved, this, [this](const QString& path) {
        const bool hasGuide = isRegularFile(Path(path.toStdString()) / "README.md");
        showMessage(
            (hasGuide ? tr("Saved %1. Its README.md says what to do next.") : tr("Saved %1"))
                .arg(path));
    });
    // Most builds end within a frame or two, and showing the recipe first would only delay them.
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    delay->setInterval(80);
    connect(&document_, &Document::settingsChanged, delay, qOverload<>(&QTimer::start));
    connect(&document_, &Document::buildChanged, delay, &QTimer::stop);
    connect(delay, &QTimer::timeout, this, [this] {
        showLayers();
        showDetails();
    });
    connect(&commands, &EditCommands::declined, this, &Workspace::showDetails);
    addEditPreview(document_, commands, graph_->view());
    connect(inspector_, &views::Inspector::saveRequested, &files, &FileCommands::saveTensor);
    arrangePanels(window);
    connectPanels();
    showContent();
}

void Workspace::arrangePanels(QMainWindow& window) {
    for (QWidget* page : std::initializer_list<QWidget*>{graph_, comparison_, welcome_})
        pages_->addWidget(page);
    window.setCentralWidget(views::withHeader(new QWidget, notices_, pages_));
    window.setStatusBar(status_);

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
        return frame;
    };
    docks_.layers = dock("layersDock", tr("Layers"), layers_, Qt::LeftDockWidgetArea);
    docks_.inspector = dock("inspectorDock", tr("Inspector"), inspector_, Qt::RightDockWidgetArea);
    docks_.reports = dock("reportsDock", tr("Reports"), reports_, Qt::BottomDockWidgetArea);
    window.resizeDocks({docks_.layers, docks_.inspector}, {window.width() < 1500 ? 230 : 260, 290},
                       Qt::Horizontal);
    window.resizeDocks({docks_.reports}, {std::max(window.height() * 30 / 100, 232)}, Qt::Vertical);
    graph_->setFocus();
}

void Workspace::connectPanels() {
    connect(comparison_, &RunComparison::closed, this, &Workspace::endComparison);
    connect(&document_, &Document::buildChanged, this, &Workspace::endComparison);
    // Two graphs and their figures need the whole width.
    connect(pages_, &QStackedWidget::currentChanged, this, [this] {
        for (QDockWidget* dock : std::exchange(gaveWay_, {})) dock->show();
        for (QDockWidget* dock : {docks_.layers, docks_.inspector}) {
            if (pages_->currentWidget() != comparison_ || dock->isHidden()) continue;
            gaveWay_ << dock;
            dock->hide();
        }
    });
    connect(&reports_->runs(), &RunsSection::comparisonRequested, this, &Workspace::compareRuns);
    connect(inspector_, &views::Inspector::remedyRequested, this,
            [this] { reports_->commandOf(Section::Remedies)->trigger(); });
    connect(inspector_, &views::Inspector::sourceRequested, this,
            [this](const QString& file, int line) {
                if (const Result<void> opened = openInEditor(file, line); !opened)
                    session_.reportFailure(opened.error());
            });
    connect(graph_, &views::GraphPanel::picked, &document_, &Document::select);
    connect(layers_, &views::LayersPanel::queryChanged, this, &Workspace::showHits);
    connect(&graph_->view(), &views::GraphView::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::picked, &document_, &Document::select);
    connect(layers_, &views::LayersPanel::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::delegationRequested, &commands_,
            &EditCommands::setDelegate);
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

Workspace::ViewState Workspace::viewState() const {
    ViewState state{.look = graph_->look(),
                    .query = layers_->findChild<QLineEdit*>()->text(),
                    .section = reports_->current(),
                    .axes = reports_->runs().axes()};
    state.viewpoint = graph_->view().viewpoint();
    if (pages_->currentWidget() == comparison_) state.compared = comparison_->runs();
    return state;
}

void Workspace::restore(const ViewState& state) {
    layers_->findChild<QLineEdit*>()->setText(state.query);
    reports_->setCurrent(state.section);
    reports_->runs().setAxes(state.axes);
    if (state.compared) compareRuns(*state.compared);
    if (state.viewpoint) graph_->view().setViewpoint(*state.viewpoint);
    if (document_.plan()) graph_->setLook(state.look);
}

void Workspace::showFigures() {
    if (document_.plan()) graph_->setFigures(figuresFor(session_, *index_.get()));
}

std::optional<views::Export> Workspace::report() const {
    std::optional<views::Export> source = exportOf(session_);
    if (!source) return source;

    source->look = graph_->look();
    source->sideways = graph_->view().scene().arrangement.sideways;
    return source;
}

void Workspace::endComparison() {
    if (pages_->currentWidget() != comparison_) return;
    pages_->setCurrentWidget(graph_);
    graph_->setFocus();
}

void Workspace::compareRuns(RunComparison::Runs runs) {
    pages_->setCurrentWidget(comparison_);
    comparison_->start(runs);
}

void Workspace::showMessage(const QString& words) {
    constexpr int milliseconds = 12000;
    status_->showMessage(words, milliseconds);
    session_.log(words);
}

void Workspace::findLayer() {
    docks_.layers->show();
    layers_->focusSearch();
}

void Workspace::copyNames() const {
    const QStringList& names = document_.selection().origins;
    if (!names.isEmpty()) QGuiApplication::clipboard()->setText(names.join('\n'));
}

void Workspace::showContent() {
    pages_->setCurrentWidget(document_.isEmpty() ? welcome_ : graph_);
    if (document_.trace() != nullptr) {
        graph_->clear(tr("A trace holds times, but no graph"),
                      tr("They are under Speed. To see times on the graph, open the model or "
                         "its .pte and press Deploy."));
    } else {
        graph_->clear(tr("Compiling…"));
    }
    layers_->setOutline({});
    showBuild();
    showSelection();
}

void Workspace::showBuild() {
    clipTargets_.clear();
    if (const views::PlanIndex* planIndex = index_.get()) {
        const BuildPtr& build = document_.build();
        graph_->setBuild(build ? build->model : document_.model(), *planIndex,
                         figuresFor(session_, *planIndex), !build);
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
    status_->clearMessage();
    const std::optional<Error>& error = document_.stages().vendorError();
    status_->setSummary(summary(), error ? views::sentence(*error) : QString());
}

QString Workspace::summary() const {
    if (const OpenedTrace* trace = document_.trace())
        return tr("Inferences traced: %1").arg(trace->summary.runs);
    if (document_.buildError()) return tr("Not built");
    const views::PlanIndex* planIndex = index_.get();
    if (planIndex == nullptr) return {};
    const BuildPtr& build = document_.build();
    QStringList parts{planIndex->coverage()};
    if (!build) return parts.front();
    if (build->program.pieces.empty()) {
        const QString vendor = views::text(document_.stages().vendorTitle());
        const std::optional<Error>& error = document_.stages().vendorError();
        const QString failed = error && error->kind == ErrorKind::MissingTool
                                   ? tr("no program without %1").arg(vendor)
                                   : tr("no program");
        parts << (error ? failed : tr("waiting for %1").arg(vendor));
    }
    const std::chrono::duration<double, std::milli> time = build->compileTime + build->vendorTime;
    parts << tr("compiling took %1").arg(views::millisecondsText(time.count()));
    return views::dotted(parts);
}

void Workspace::showLayers() {
    const auto list = [model = document_.isModel() ? document_.model() : nullptr,
                       recipe = document_.recipe(),
                       planIndex = document_.plan() ? std::optional(*index_.get()) : std::nullopt](
                          const Progress&) -> Result<views::Outline> {
        if (model) return views::outlineOf(*model, recipe, planIndex ? &*planIndex : nullptr);
        return planIndex ? views::instructionsOf(*planIndex) : views::Outline{};
    };
    listing_.start({}, list, [this](const Result<views::Outline>& outline) {
        layers_->setOutline(outline ? *outline : views::Outline());
        layers_->setSelection(document_.selection());
    });
}

void Workspace::showHits() {
    std::optional<QSet<QString>> hits;
    if (const auto& model = document_.model(); model && !layers_->query().isEmpty())
        hits = views::search(layers_->query(), *model, index_.get());
    graph_->setHits(hits);
    layers_->setHits(std::move(hits));
}

void Workspace::showSelection() {
    graph_->setSelection(document_.selection());
    layers_->setSelection(document_.selection());
    showDetails();
}

void Workspace::showDetails() {
    if (!document_.model()) {
        inspector_->setDetails({.title = tr("Nothing to inspect"),
                                .subtitle = tr("Open a model, then select one of its nodes.")});
        return;
    }
    views::Details details =
        document_.isModel()
            ? views::detailsOf(*document_.model(), document_.effectiveRecipe(), index_.get(),
                               document_.selection())
            : views::detailsOf(*document_.program()->method, *index_.get(), document_.selection());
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
    const bool isOwn = document_.selection().origins.contains(views::text(shownClip_.name));
    const QString words = isOwn ? tr("Drag an end to clip %1.")
                                : tr("It shares its range with %1. Drag an end to clip both.");
    caption += ' ' + (distribution.adjustable ? words.arg(views::text(shownClip_.name))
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
    const views::PlanIndex* planIndex = index_.get();
    for (ValueId id = 0; document_.build() && id < planIndex->graph().size(); ++id) {
        if (!planIndex->plan().placements[id].refusals.empty() &&
            document_.selection().origins.contains(planIndex->selectionOf(id).origins.value(0)))
            menu->addAction(reports_->commandOf(Section::Remedies));
    }
    menu->addAction(tr("Copy Names"), this, &Workspace::copyNames);
    menu->popup(onScreen);
}

}  // namespace lowerdeck::gui
