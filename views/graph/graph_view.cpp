#include "views/graph/graph_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QRubberBand>
#include <QToolTip>

#include "views/common/wording.h"
#include "views/graph/legend_box.h"
#include "views/graph/minimap.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

constexpr int overlayMargin = 10;
/// A larger graph shows its beginning first, and is not wrapped: columns of it could not be read.
constexpr std::size_t manyNodes = 1000;
constexpr std::size_t firstNodes = 150;

/// Where the nodes lie, by key and by the origins that they hold.
QHash<QString, QPointF> placesIn(const Scene& scene) {
    QHash<QString, QPointF> places;
    for (std::size_t index = scene.diagram.nodes.size(); index-- > 0;) {
        const Selection& target = scene.diagram.nodes[index].target;
        const QPointF center = scene.arrangement.nodes[index].center();
        places.insert(target.node, center);
        for (const QString& origin : target.origins) places.insert(origin, center);
    }
    return places;
}

}  // namespace

GraphView::GraphView()
    : minimap_(new Minimap(this)),
      legend_(new LegendBox(this)),
      zoomBar_(new QWidget(this)),
      band_(new QRubberBand(QRubberBand::Rectangle, this)) {
    setObjectName("graph");
    setAccessibleName(tr("Graph"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 140);
    band_->hide();
    addViewActions();
    connect(minimap_, &Minimap::centerRequested, this,
            [this](QPointF inScene) { pan(room().center() - camera_.toView(inScene)); });
    placeOverlays();
}

void GraphView::setDiagram(Maker make) {
    make_ = make;
    if (scene_->diagram.nodes.empty() || refits_) wrapRoom_ = freeRoom().size();
    if (wanted_) wrapRoom_ = wanted_->wrapRoom;
    layOut(std::move(make), scene_->diagram.nodes.empty());
}

void GraphView::setSideways(bool sideways) {
    if (std::exchange(sideways_, sideways) == sideways || !make_) return;
    refitNext();
    setDiagram(make_);
}

void GraphView::layOut(Maker make, bool inTwoSteps) {
    auto whole = std::make_shared<std::optional<Diagram>>();
    const auto work = [make = std::move(make), whole, inTwoSteps, earlier = scene_,
                       sideways = sideways_,
                       wrapRoom = wrapRoom_](const Progress& progress) -> Result<ScenePtr> {
        Diagram diagram = LD_TRY(make());
        const bool isLarge = diagram.nodes.size() > manyNodes;
        if (inTwoSteps && isLarge)
            diagram = beginningOf(whole->emplace(std::move(diagram)), firstNodes);
        return sceneOf(std::move(diagram), sideways, isLarge ? QSizeF() : wrapRoom, earlier.get(),
                       progress.stop);
    };
    job_.start({}, work, [this, whole](const Result<ScenePtr>& scene) {
        adopt(scene);
        if (scene && *whole) layOut([whole] { return std::move(whole->value()); }, false);
        if (!isLayingOut()) Q_EMIT laidOut();
    });
    if (scene_->diagram.nodes.empty()) update();
}

void GraphView::clear(const QString& headline, const QString& hint) {
    job_.cancel();
    make_ = nullptr;
    scene_ = std::make_shared<const Scene>();
    bookmarks_.clear();
    isFitted_ = false;
    headline_ = headline;
    hint_ = hint;
    highlight();
}

void GraphView::adopt(const Result<ScenePtr>& scene) {
    if (!scene) {
        clear(sentence(scene.error()));
        return;
    }
    const bool isFirst = scene_->diagram.nodes.empty();
    const Camera steady = scene_->liesLike(**scene) ? camera_ : steadyCamera(**scene);
    const bool wasFitted = isFitted_;
    scene_ = *scene;
    highlights_.hovered.reset();
    highlight();
    const bool opens = (std::exchange(refits_, false) || isFirst) && !scene_->diagram.nodes.empty();
    setCamera(opens ? openingCamera() : steady);
    isFitted_ = opens ? camera_.scale == fittedCamera().scale : wasFitted;
    if (wanted_) {
        setCamera(std::exchange(wanted_, {})->camera);
    } else if (opens) {
        wrapAgain();
    } else if (isFitted_ && selection_.empty() &&
               !QRectF(rect()).contains(camera_.transform().mapRect(scene_->arrangement.bounds))) {
        fit();
    }
}

std::optional<GraphView::Viewpoint> GraphView::viewpoint() const {
    if (isFitted_ || scene_->diagram.nodes.empty()) return std::nullopt;
    return Viewpoint{camera_, wrapRoom_};
}

Camera GraphView::fittedCamera() const {
    return Camera::fitting(scene_->arrangement.bounds.adjusted(-16, -8, 16, 8), freeRoom());
}

void GraphView::fit() {
    setCamera(fittedCamera());
    isFitted_ = true;
    wrapAgain();
}

/// Once the view has quite another shape than the columns were made for. A banner is not enough.
void GraphView::wrapAgain() {
    if (!isFitted_ || !make_ || scene_->room.isEmpty() || freeRoom().isEmpty()) return;
    const auto differs = [](double now, double then) { return std::abs(now - then) > then / 6; };
    if (!differs(freeRoom().width(), wrapRoom_.width()) &&
        !differs(freeRoom().height(), wrapRoom_.height()))
        return;
    refitNext();
    setDiagram(make_);
}

/// The whole graph if its words can be read that way, and otherwise its beginning.
Camera GraphView::openingCamera() const {
    Camera camera = fittedCamera();
    if (camera.scale >= smallestScaleWithWords && !scene_->room.isEmpty()) return camera;
    camera.scale = 0.9;
    // Across the flow: the middle of the graph, as far as that keeps the first node in sight.
    const QRectF& first = scene_->arrangement.nodes.front();
    const QPointF slack = (room().bottomRight() - room().topLeft()) / camera.scale / 4;
    const QPointF away = scene_->arrangement.bounds.center() - first.center();
    const QPointF middle = first.center() + QPointF(std::clamp(away.x(), -slack.x(), slack.x()),
                                                    std::clamp(away.y(), -slack.y(), slack.y()));
    if (sideways_) {
        camera.place({first.left(), middle.y()}, {room().left(), room().center().y()});
    } else {
        camera.place({middle.x(), first.top()}, {room().center().x(), room().top()});
    }
    return camera;
}

Camera GraphView::steadyCamera(const Scene& next) const {
    const QHash<QString, QPointF> places = placesIn(next);
    Camera camera = camera_;
    const bool turns = next.arrangement.sideways != scene_->arrangement.sideways;
    std::optional<std::pair<bool, double>> best;
    for (std::size_t index = 0; index < scene_->diagram.nodes.size(); ++index) {
        const Selection& target = scene_->diagram.nodes[index].target;
        const QString& key = places.contains(target.node) || target.origins.isEmpty()
                                 ? target.node
                                 : target.origins.front();
        if (!places.contains(key)) continue;
        const QPointF inView = camera_.toView(scene_->arrangement.nodes[index].center());
        const bool watched = highlights_.selected[index] && QRectF(rect()).contains(inView);
        const std::pair rank{!watched, QLineF(inView, room().center()).length()};
        if (best && *best <= rank) continue;
        best = rank;
        camera.place(places.value(key), turns ? room().center() : inView);
    }
    return camera;
}

void GraphView::follow(const GraphView& other) {
    setCamera(scene_->liesLike(*other.scene_) ? other.camera_ : other.steadyCamera(*scene_));
}

void GraphView::setSelection(const Selection& selection) {
    selection_ = selection;
    highlight();
    std::optional<QPointF> first;
    for (std::size_t index = 0; index < highlights_.selected.size(); ++index) {
        const auto isPicked = [&](const Conversion& each) {
            return each.target.node == selection.node;
        };
        if (!highlights_.selected[index] &&
            std::ranges::none_of(scene_->diagram.nodes[index].conversions, isPicked))
            continue;
        const QPointF center = camera_.toView(scene_->arrangement.nodes[index].center());
        if (QRectF(rect()).contains(center)) return;
        if (!first) first = center;
    }
    if (first) pan(room().center() - *first);
}

void GraphView::setHits(std::optional<QSet<QString>> origins) {
    if (hits_ == origins) return;
    hits_ = std::move(origins);
    highlight();
}

void GraphView::setMarks(QHash<QString, QString> marks) {
    if (marks_ == marks) return;
    marks_ = std::move(marks);
    highlight();
}

void GraphView::highlight() {
    const Diagram& diagram = scene_->diagram;
    const SelectionIndex picked(selection_);
    highlights_ = {.picked = selection_.node, .hovered = highlights_.hovered};
    for (const DiagramNode& node : diagram.nodes) {
        const QStringList& origins = node.target.origins;
        highlights_.selected.push_back(picked.touches(node.target));
        highlights_.faded.push_back(
            hits_ && std::ranges::none_of(
                         origins, [&](const QString& name) { return hits_->contains(name); }));
        if (marks_.isEmpty()) continue;
        const auto marked = std::ranges::find_if(
            origins, [&](const QString& name) { return marks_.contains(name); });
        highlights_.marks.push_back(marked == origins.end() ? QString() : marks_.value(*marked));
    }
    if (tracing_ && isAmong(true, highlights_.selected)) {
        const std::vector<bool> before = withKin(diagram, highlights_.selected, Kin::Ancestors);
        const std::vector<bool> after = withKin(diagram, highlights_.selected, Kin::Descendants);
        for (std::size_t index = 0; index < before.size(); ++index)
            highlights_.faded[index] =
                highlights_.faded[index] || (!before[index] && !after[index]);
    }
    placeOverlays();
    update();
}

QRectF GraphView::room() const {
    constexpr double margin = 18;
    return QRectF(rect()).adjusted(margin, margin, -margin, -margin);
}

QRectF GraphView::freeRoom() const {
    constexpr double overlays = 112;  // and the first cluster's label
    return QRectF(rect()).adjusted(overlays + overlayMargin, 6, -6, -6);
}

Scene::Hit GraphView::hitAt(QPointF inView) const {
    return scene_->hitAt(camera_.toScene(inView));
}

void GraphView::setCamera(const Camera& camera) {
    camera_ = camera;
    isFitted_ = false;
    // Some of the graph always stays in sight.
    const QRectF shown = camera_.transform().mapRect(scene_->arrangement.bounds);
    const QRectF within = room();
    camera_.offset += QPointF(
        std::max(within.left() - shown.right(), 0.0) - std::max(shown.left() - within.right(), 0.0),
        std::max(within.top() - shown.bottom(), 0.0) -
            std::max(shown.top() - within.bottom(), 0.0));
    const QRectF inSight = camera_.transform().inverted().mapRect(QRectF(rect()));
    minimap_->setFrame(inSight);
    minimap_->setVisible(!scene_->diagram.nodes.empty() &&
                         !inSight.contains(scene_->arrangement.bounds));
    update();
}

void GraphView::placeOverlays() {
    const bool drawn = !scene_->diagram.nodes.empty();
    if (!drawn) minimap_->hide();
    zoomBar_->setVisible(drawn);
    minimap_->setScene(*scene_, highlights_,
                       {std::min(width() / 6, 180), std::min(height() / 2, 240)});
    minimap_->move(width() - minimap_->width() - overlayMargin,
                   height() - minimap_->height() - overlayMargin);
    zoomBar_->adjustSize();
    zoomBar_->move(overlayMargin, height() - zoomBar_->height() - overlayMargin);
    legend_->setLegend(scene_->diagram.legend);
    legend_->move(overlayMargin, zoomBar_->y() - legend_->height() - 6);
}

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(hitAt(help->pos()).tip), this);
    return true;
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!scene_->diagram.nodes.empty()) {
        paintScene(painter, *scene_, rect(), camera_.transform(), highlights_);
    } else if (isLayingOut()) {
        paintEmptyState(painter, rect(), Icon::Logo, tr("Laying out the graph…"), {});
    } else {
        paintEmptyState(painter, rect(), Icon::Logo, headline_, hint_);
    }
}

void GraphView::resizeEvent(QResizeEvent* event) {
    placeOverlays();
    if (isFitted_) {
        fit();
        return;
    }
    const double grown = event->oldSize().isValid() ? width() - event->oldSize().width() : 0;
    setCamera({camera_.scale, camera_.offset + QPointF(grown / 2, 0)});
}

}  // namespace lowerdeck::views
