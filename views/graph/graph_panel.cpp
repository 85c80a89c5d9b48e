#include "views/graph/graph_panel.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

#include <QLabel>
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

/// A plan with more operators opens as its modules.
constexpr std::size_t maxOpenedFlat = 150;

Folding foldingFor(Grouping grouping) {
    const bool byModule = grouping == Grouping::Module;
    return {.grouping = grouping, .collapsed = byModule, .outlined = byModule};
}

bool opensByModule(const Model& model, const PlanIndex& planIndex) {
    std::size_t operators = 0;
    for (ValueId id = 0; id < planIndex.graph().size(); ++id)
        operators += planIndex.isOperator(id) ? 1 : 0;
    return operators > maxOpenedFlat &&
           std::ranges::any_of(model.origins,
                               [](const OriginPtr& origin) { return !origin->module.empty(); });
}

template <typename Enum>
void check(const QActionGroup& group, Enum value) {
    group.actions().at(static_cast<int>(value))->setChecked(true);
}

}  // namespace

Result<Diagram> diagramFor(const Model& model, const PlanIndex& planIndex,
                           const NodeFigures& figures, const GraphLook& look) {
    Diagram diagram;
    Folding folding = look.folding;
    if (look.stage == Stage::Delegate) {
        diagram = LD_TRY(delegateDiagram(planIndex, look.partition));
        if (folding.grouping == Grouping::Partition) folding.setAll(false);
    } else {
        diagram = look.stage == Stage::Exported
                      ? exportedDiagram(model, planIndex, look.words)
                      : diagramOf(planIndex, model.origins, look.words, figures);
    }
    diagram = folded(std::move(diagram), folding);
    colour(diagram, look.colouring, planIndex, figures);
    for (DiagramNode& node : diagram.nodes) {
        if (node.kind != Kind::Group)
            node.fill = look.tints.value(node.target.origins.value(0), node.fill);
    }
    return diagram;
}

template <typename Choose>
QActionGroup* GraphPanel::addChoice(const QString& title, const QStringList& names,
                                    const Choose& choose) {
    auto* menu = new QMenu(title, this);
    auto* group = new QActionGroup(menu);
    for (const QString& name : names) {
        QAction* action =
            menu->addAction(name, this, [this, choose, index = group->actions().size()] {
                choose(index);
                redraw();
            });
        action->setCheckable(true);
        group->addAction(action);
    }
    menus_ << menu;
    return group;
}

GraphPanel::GraphPanel() : view_(new GraphView), crumbs_(new QHBoxLayout) {
    stages_ = addChoice(tr("Stage"), {tr("As Exported"), tr("As Compiled"), tr("Inside Delegate")},
                        [this](qsizetype index) {
                            look_.stage = static_cast<Stage>(index);
                            if (selection_.empty()) view_->refitNext();
                        });
    groupings_ = addChoice(tr("Group"), {tr("By Partition"), tr("By Module"), tr("Flat")},
                           [this](qsizetype index) {
                               Folding folding = foldingFor(static_cast<Grouping>(index));
                               folding.hidden = look_.folding.hidden;
                               look_.folding = std::move(folding);
                               view_->refitNext();
                           });
    QStringList colourings;
    for (int index = 0; index <= static_cast<int>(Colouring::Memory); ++index)
        colourings << titleOf(static_cast<Colouring>(index));
    colourings_ = addChoice(tr("Colour"), colourings, [this](qsizetype index) {
        look_.colouring = static_cast<Colouring>(index);
    });
    int key = Qt::Key_F6;
    for (QAction* stage : stages_->actions()) stage->setShortcut(key++);
    addFoldingActions();
    addSearchActions();
    arrangeBar();
    connect(view_, &GraphView::picked, this, &GraphPanel::picked);
    connect(view_, &GraphView::groupToggled, this, &GraphPanel::toggle);
    connect(view_, &GraphView::laidOut, this, &GraphPanel::showCrumbs);
    showLook();
}

void GraphPanel::addFoldingActions() {
    QMenu* groups = menus_[1];
    groups->addSeparator();
    const auto setAll = [this](bool collapse) {
        look_.folding.setAll(collapse);
        view_->refitNext();
        redraw();
    };
    groups->addAction(tr("Expand All"), Qt::CTRL | Qt::SHIFT | Qt::Key_Down, this,
                      [=] { setAll(false); });
    groups->addAction(tr("Collapse All"), Qt::CTRL | Qt::SHIFT | Qt::Key_Up, this,
                      [=] { setAll(true); });
    QAction* up = groups->addAction(tr("Collapse Around Selection"), Qt::Key_Backspace, this,
                                    &GraphPanel::collapseAroundSelection);
    up->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(up);

    const auto addWords = [this](const char* name, const QString& title, Qt::Key key,
                                 bool NodeWords::*shown) {
        auto* action = new QAction(title, this);
        action->setObjectName(name);
        action->setShortcut(Qt::CTRL | key);
        action->setCheckable(true);
        action->setChecked(look_.words.*shown);
        connect(action, &QAction::toggled, this, [this, shown](bool on) {
            look_.words.*shown = on;
            redraw();
        });
        commands_ << action;
    };
    addWords("showNames", tr("Show Names"), Qt::Key_U, &NodeWords::names);
    addWords("showAttributes", tr("Show Attributes"), Qt::Key_D, &NodeWords::attributes);
    addWords("showWeights", tr("Show Weights"), Qt::Key_I, &NodeWords::weights);
}

void GraphPanel::addSearchActions() {
    auto* menu = new QMenu(tr("Search Hits"), this);
    menus_ << menu;
    forHits_ << menu->addAction(tr("Select Hits"), this, [this] {
        Selection all{.several = true};
        for (const OriginPtr& origin : model_->origins) {
            if (hits_.contains(text(origin->name))) all.origins << text(origin->name);
        }
        Q_EMIT picked(all);
    });
    forHits_ << menu->addAction(tr("Hide Hits"), this, [this] {
        look_.folding.hidden += hits_;
        redraw();
    });
    forHits_ << menu->addAction(tr("Tint Hits"), this, [this] {
        QSet<QRgb> used;
        for (const QColor& tint : std::as_const(look_.tints)) used << tint.rgb();
        const QColor tint = theme().wash(theme().partition(used.size() + 1, used.size() / 4), 0.4F);
        for (const QString& name : std::as_const(hits_)) look_.tints[name] = tint;
        redraw();
    });
    menu->addAction(tr("Reset Hidden and Tinted Nodes"), this, [this] {
        look_.folding.hidden.clear();
        look_.tints.clear();
        redraw();
    });
    setHits({});
}

void GraphPanel::arrangeBar() {
    auto* bar = new QWidget;
    bar->setObjectName("graphBar");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(6, 3, 6, 4);
    row->setSpacing(2);
    for (QAction* stage : stages_->actions()) row->addWidget(segment(stage));
    auto* crumbs = new QWidget;
    crumbs->setObjectName("crumbs");
    crumbs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    crumbs->setLayout(crumbs_);
    crumbs_->setContentsMargins(10, 0, 6, 0);
    crumbs_->setSpacing(0);
    row->addWidget(crumbs, 1);
    for (QMenu* menu : {menus_[1], menus_[2]}) {
        QToolButton* button = segment(new QAction(menu->title() + " ▾", this));
        button->setObjectName(menu == menus_[1] ? "grouping" : "colouring");
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
        row->addWidget(button);
    }
    withHeader(this, bar, view_);
    setFocusProxy(view_);
}

void GraphPanel::addActionsTo(QMenu& menu) const {
    for (QMenu* choices : menus_) menu.addMenu(choices);
    menu.addActions(commands_);
    menu.addSeparator();
    menu.addActions(view_->actions());
}

void GraphPanel::setLook(GraphLook look) {
    look_ = std::move(look);
    isFresh_ = false;
    redraw();
}

void GraphPanel::setBuild(std::shared_ptr<const Model> model, const PlanIndex& planIndex,
                          NodeFigures figures, bool isFinishedProgram) {
    model_ = std::move(model);
    planIndex_ = planIndex;
    figures_ = std::move(figures);
    isFinishedProgram_ = isFinishedProgram;
    if (std::exchange(isFresh_, false) && !isFinishedProgram && opensByModule(*model_, planIndex))
        look_.folding = foldingFor(Grouping::Module);
    redraw();
}

void GraphPanel::setFigures(NodeFigures figures) {
    if (std::exchange(figures_, std::move(figures)) != figures_) redraw();
}

void GraphPanel::clear(const QString& headline, const QString& hint) {
    model_.reset();
    planIndex_.reset();
    look_ = {.colouring = look_.colouring, .words = look_.words};
    isFresh_ = true;
    view_->clear(headline, hint);
    showLook();
    showCrumbs();
}

void GraphPanel::setSelection(const Selection& selection) {
    selection_ = selection;
    view_->setSelection(selection);
    reveal();
    showCrumbs();
}

void GraphPanel::reveal() {
    const ValueIds nodes = planIndex_ ? planIndex_->nodesOf(selection_) : ValueIds();
    if (nodes.empty() || selection_.several || !selection_.module.isEmpty()) return;
    const auto partition = planIndex_->plan().placements[nodes.front()].partition;
    if (look_.stage == Stage::Delegate && partition && *partition != look_.partition) {
        redraw();
        return;
    }
    const SelectionIndex picked(selection_);
    for (const DiagramNode& node : view_->scene().diagram.nodes) {
        const QString& key = node.target.node;
        if (node.kind != Kind::Group || !picked.touches(node.target) ||
            !look_.folding.chosen.value(key, true))
            continue;
        look_.folding.expand(key);
        redraw();
        // The next level shows once this one is laid out.
        connect(
            view_, &GraphView::laidOut, this, [this] { setSelection(selection_); },
            Qt::SingleShotConnection);
        return;
    }
}

void GraphPanel::setHits(const std::optional<QSet<QString>>& origins) {
    hits_ = origins.value_or(QSet<QString>());
    for (QAction* action : forHits_) action->setEnabled(model_ && !hits_.isEmpty());
    view_->setHits(origins);
}

void GraphPanel::toggle(const QString& key, bool withInner) {
    if (view_->scene().nodeWithKey(key)) {
        look_.folding.expand(key, withInner);
    } else {
        look_.folding.chosen[key] = true;
    }
    redraw();
}

void GraphPanel::collapseAroundSelection() {
    const Diagram& diagram = view_->scene().diagram;
    const std::vector<bool>& selected = view_->highlights().selected;
    const std::size_t index = std::ranges::find(selected, true) - selected.begin();
    if (index == selected.size()) return;
    const DiagramNode& node = diagram.nodes[index];
    if (node.group) toggle(diagram.groups[*node.group].target.node, false);
    if (node.cluster && look_.stage != Stage::Delegate)
        toggle(keyOfPartition(*node.cluster), false);
}

void GraphPanel::redraw() {
    if (planIndex_) {
        const Plan& plan = planIndex_->plan();
        for (const ValueId id : planIndex_->nodesOf(selection_)) {
            if (!plan.placements[id].partition) continue;
            look_.partition = *plan.placements[id].partition;
            break;
        }
        if (look_.partition >= plan.partitions.size()) look_.partition = 0;
        if (isFinishedProgram_ || (look_.stage == Stage::Delegate && plan.partitions.empty()))
            look_.stage = Stage::Compiled;
        view_->setDiagram([model = model_, planIndex = *planIndex_, figures = figures_,
                           look = look_] { return diagramFor(*model, planIndex, figures, look); });
    }
    showLook();
}

void GraphPanel::showLook() {
    check(*stages_, look_.stage);
    check(*groupings_, look_.folding.grouping);
    check(*colourings_, look_.colouring);
    const bool hasStages = planIndex_ && !isFinishedProgram_;
    stages_->actions()[0]->setEnabled(hasStages);
    stages_->actions()[2]->setEnabled(hasStages && !planIndex_->plan().partitions.empty());
}

/// The way down to the selection. A click on a step selects all of it.
void GraphPanel::showCrumbs() {
    while (QLayoutItem* item = crumbs_->takeAt(0)) {
        if (QWidget* crumb = item->widget()) {
            crumb->hide();
            crumb->deleteLater();
        }
        delete item;
    }
    const ValueIds nodes = planIndex_ ? planIndex_->nodesOf(selection_) : ValueIds();
    QString path = selection_.module;
    if (path.isEmpty() && !selection_.several && !nodes.empty()) {
        const Origins& origins = planIndex_->graph()[nodes.front()].origins;
        if (!origins.empty()) path = text(origins.front()->module);
    }
    const QStringList steps =
        isFinishedProgram_ ? QStringList() : path.split('.', Qt::SkipEmptyParts);
    if (!steps.isEmpty()) crumbs_->addWidget(plainLabel(tr("Selected in"), "caption"));
    for (qsizetype depth = 0; depth < steps.size(); ++depth) {
        const QString module = steps.mid(0, depth + 1).join('.');
        QToolButton* crumb = segment({}, "› " + withoutMnemonics(steps[depth]));
        crumb->setToolTip(plainTip(module));
        connect(crumb, &QToolButton::clicked, this, [this, module] {
            Selection whole{.module = module};
            for (const OriginPtr& origin : model_->origins) {
                if (matches("module:" + module.toStdString(), *origin))
                    whole.origins << text(origin->name);
            }
            Q_EMIT picked(whole);
        });
        crumbs_->addWidget(crumb);
    }
    crumbs_->addStretch();
}

}  // namespace lowerdeck::views
