#include "app/gui/workspace.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>

#include "app/gui/diagnosis_tabs.h"
#include "app/gui/edit_commands.h"
#include "app/gui/notices.h"
#include "app/gui/report_tabs.h"
#include "app/gui/status_bar.h"
#include "compiler_core/metrics/plan_cost.h"
#include "views/graph/graph_view.h"
#include "views/graph/plan_diagram.h"
#include "views/panels/inspector.h"
#include "views/panels/layers_panel.h"
#include "views/panels/model_details.h"
#include "views/panels/model_outline.h"
#include "views/panels/program_tables.h"
#include "views/wording.h"

namespace lowerdeck::gui {

using Kind = Subject::Kind;

Workspace::Workspace(Document& document, EditCommands& commands, QMainWindow& window)
    : QObject(&window),
      document_(document),
      commands_(commands),
      graph_(new views::GraphView),
      layers_(new views::LayersPanel),
      inspector_(new views::Inspector),
      notices_(new Notices(document, commands)),
      status_(new StatusBar(document)) {
    connect(&document, &Document::opened, this, &Workspace::showSubject);
    connect(&document, &Document::buildChanged, this, &Workspace::showBuild);
    connect(&document, &Document::vendorChanged, this, [this] {
        indexPlan();
        showSummary();
        showDetails();
    });
    connect(&document, &Document::selectionChanged, this, &Workspace::showSelection);
    connect(&document, &Document::failed, this, &Workspace::showFailure);
    connect(&document, &Document::settingsChanged, this, [this] {
        showLayers();
        showDetails();
    });
    connect(&commands, &EditCommands::declined, this, &Workspace::showDetails);
    // Made last, so that `compiled_` is up to date by the time it hears of a change.
    reports_ = new ReportTabs(document, compiled_);
    auto* diagnosis = new DiagnosisTabs(document, *reports_);
    // The window makes its menus after its workspace.
    QMetaObject::invokeMethod(
        diagnosis,
        [diagnosis, &window] { diagnosis->addActions(*window.findChild<QMenu*>("modelMenu")); },
        Qt::QueuedConnection);
    arrangePanels(window);
    connectPanels();
    showSubject();
}

void Workspace::arrangePanels(QMainWindow& window) {
    auto* center = new QWidget;
    auto* column = new QVBoxLayout(center);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notices_);
    column->addWidget(graph_, 1);
    window.setCentralWidget(center);
    window.setStatusBar(status_);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    const auto dock = [&](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* frame = new QDockWidget(title);
        frame->setWidget(panel);
        auto* titleBar = new QWidget;
        auto* row = new QHBoxLayout(titleBar);
        row->setContentsMargins({});
        if (panel != reports_) {  // whose tabs are its title
            row->setContentsMargins(12, 10, 12, 7);
            row->addWidget(views::plainLabel(title, "caption"));
        }
        frame->setTitleBarWidget(titleBar);
        frame->setFeatures(QDockWidget::DockWidgetClosable);
        window.addDockWidget(area, frame);
        docks_ << frame;
    };
    dock(tr("Layers"), layers_, Qt::LeftDockWidgetArea);
    dock(tr("Inspector"), inspector_, Qt::RightDockWidgetArea);
    dock(tr("Reports"), reports_, Qt::BottomDockWidgetArea);
    window.resizeDocks({docks_[0], docks_[1]}, {270, 300}, Qt::Horizontal);
    window.resizeDocks({docks_[2]}, {std::max(window.height() * 29 / 100, 222)}, Qt::Vertical);
    graph_->setFocus();
}

void Workspace::connectPanels() {
    connect(graph_, &views::GraphView::picked, &document_, &Document::select);
    connect(graph_, &views::GraphView::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::picked, &document_, &Document::select);
    connect(layers_, &views::LayersPanel::menuRequested, this, &Workspace::showMenu);
    connect(layers_, &views::LayersPanel::delegationRequested, this,
            [this](const views::Selection& target, bool delegate) {
                commands_.setDelegate(target, delegate);
            });
    connect(inspector_, &views::Inspector::delegationRequested, this,
            [this](bool delegate) { commands_.setDelegate(document_.selection(), delegate); });
    connect(inspector_, &views::Inspector::precisionRequested, this, [this](Precision precision) {
        commands_.setPrecisionOf(document_.selection(), precision);
    });
    connect(inspector_, &views::Inspector::rangeRequested, this, &Workspace::clip);
}

void Workspace::showFailure(const Error& error) {
    notices_->showFailure(error);
    reports_->log(views::sentence(error));
}

void Workspace::showSaved(const QString& path) {
    constexpr int milliseconds = 3000;
    notices_->dismissFailure();
    status_->showMessage(tr("Saved %1").arg(path), milliseconds);
    reports_->log(tr("Saved %1").arg(path));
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
    switch (document_.subject().kind) {
        case Kind::None:
            graph_->clear(
                tr("Open a model"),
                tr("Drop a .pt2 file here, or choose one with Open. A .py model, a "
                   "finished .pte and an .etdp trace open too; File > Examples has more."));
            break;
        case Kind::Trace:
            graph_->clear(tr("A trace holds times, but no graph"),
                          tr("They are under Profile. To see times on the graph, open the model or "
                             "its .pte and press Deploy."));
            break;
        default: graph_->clear(tr("Compiling…"));
    }
    showBuild();
    showSelection();
}

void Workspace::indexPlan() {
    compiled_.reset();
    clipTargets_.clear();
    if (const BuildPtr& build = document_.build()) {
        compiled_.emplace(document_.plan(), build->statistics, views::targetOf(build->recipe));
    } else if (const auto plan = document_.plan()) {
        compiled_.emplace(plan, std::make_shared<const Statistics>());
    }
}

void Workspace::showBuild() {
    indexPlan();
    if (compiled_) {
        graph_->setDiagram(views::diagramOf(*compiled_));
    } else if (document_.buildError()) {
        graph_->clear(tr("No graph yet"), tr("It appears once a recipe builds. Change the settings "
                                             "in the toolbar or in Layers."));
    }
    showSummary();
    showLayers();
    layers_->setSelection(document_.selection());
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
    if (subject.kind == Kind::Model) {
        layers_->setOutline(views::outlineOf(*subject.model, document_.recipe(),
                                             compiled_ ? &*compiled_ : nullptr));
    } else {
        layers_->setOutline(compiled_ ? views::instructionsOf(*compiled_) : views::Outline{});
    }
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
    menu->addAction(tr("Copy Names"), this, &Workspace::copyNames);
    menu->popup(onScreen);
}

}  // namespace lowerdeck::gui
