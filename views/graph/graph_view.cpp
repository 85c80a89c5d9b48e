#include "views/graph/graph_view.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>
#include <cmath>

#include "views/graph/minimap.h"
#include "views/panels/widgets.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

constexpr double zoomStep = 1.25;
constexpr double smallestReadableScale = 0.7;
constexpr int overlayMargin = 10;

}  // namespace

GraphView::GraphView(QWidget* parent)
    : QWidget(parent), minimap_(new Minimap(this)), zoomBar_(new QWidget(this)) {
    setObjectName("graph");
    setAccessibleName(tr("Graph"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(280, 160);
    worker_.setMaxThreadCount(1);
    worker_.setStackSize(256U << 20U);  // dot recurses once for each node of a chain
    addViewActions();
    connect(minimap_, &Minimap::centerRequested, this,
            [this](QPointF inScene) { pan(room().center() - camera_.toView(inScene)); });
    placeOverlays();
}

GraphView::~GraphView() {
    worker_.clear();
    worker_.waitForDone();
}

void GraphView::addViewActions() {
    zoomBar_->setObjectName("zoomBar");
    auto* buttons = new QHBoxLayout(zoomBar_);
    buttons->setContentsMargins(1, 1, 1, 1);
    buttons->setSpacing(0);
    const auto add = [&](const QString& name, const QList<QKeySequence>& keys, auto perform) {
        QAction* action = addAction(name, this, perform);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    const auto withButton = [&](Icon picture, QAction* action) {
        action->setIcon(icon(picture));
        buttons->addWidget(toolButton(action));
    };
    withButton(
        Icon::Plus,
        add(tr("Zoom In"), {Qt::SHIFT | Qt::Key_Up, Qt::CTRL | Qt::Key_Equal, QKeySequence::ZoomIn},
            [this] { zoomTo(camera_.scale * zoomStep, room().center()); }));
    withButton(Icon::Minus, add(tr("Zoom Out"), {Qt::SHIFT | Qt::Key_Down, QKeySequence::ZoomOut},
                                [this] { zoomTo(camera_.scale / zoomStep, room().center()); }));
    add(tr("Actual Size"), {Qt::SHIFT | Qt::Key_Backspace}, [this] { zoomTo(1, room().center()); });
    withButton(Icon::Fit, add(tr("Fit Graph"), {Qt::Key_Space}, [this] {
                   setCamera(Camera::fitting(scene_.arrangement.bounds, room()));
               }));
    QAction* turn = add(tr("Sideways"), {Qt::CTRL | Qt::Key_K}, [this](bool on) {
        sideways_ = on;
        setDiagram(pending_.value_or(scene_.diagram));
    });
    QAction* swap =
        add(tr("Wheel Zooms"), {Qt::CTRL | Qt::Key_M}, [this](bool on) { wheelZooms_ = on; });
    for (QAction* setting : {turn, swap}) {
        setting->setCheckable(true);
        setting->setShortcutContext(Qt::WindowShortcut);
    }
}

void GraphView::setDiagram(Diagram diagram) {
    LayoutRequest request = layoutRequestFor(diagram, sideways_);
    pending_ = std::move(diagram);
    const int generation = ++generation_;
    worker_.clear();
    if (request == arranged_) {
        adopt(scene_.arrangement, std::move(request));
        return;
    }
    worker_.start([this, generation, request = std::move(request)] {
        QMetaObject::invokeMethod(this, [this, generation, request, answer = arrange(request)] {
            if (generation == generation_) adopt(answer, request);
        });
    });
    update();
}

void GraphView::clear(const QString& headline, const QString& hint) {
    ++generation_;
    pending_.reset();
    scene_ = {};
    arranged_ = {};
    highlights_ = {};
    headline_ = headline;
    hint_ = hint;
    placeOverlays();
    update();
}

void GraphView::adopt(Result<Arrangement> arrangement, LayoutRequest request) {
    if (!arrangement) {
        clear(sentence(arrangement.error()));
    } else {
        Scene next{*std::exchange(pending_, std::nullopt), *std::move(arrangement)};
        const bool isFirst = scene_.diagram.nodes.empty();
        const Camera steady = steadyCamera(next);
        scene_ = std::move(next);
        arranged_ = std::move(request);
        highlights_.hovered.reset();
        markSelection();
        setCamera(isFirst ? openingCamera() : steady);
    }
    Q_EMIT laidOut();
}

/// The whole graph if its words can be read that way, and otherwise its beginning.
Camera GraphView::openingCamera() const {
    Camera camera = Camera::fitting(scene_.arrangement.bounds, room());
    if (camera.scale >= smallestReadableScale) return camera;
    camera.scale = 0.9;
    // Across the flow: the middle of the graph, as far as that keeps the first node in sight.
    const QRectF& first = scene_.arrangement.nodes.front();
    const QPointF slack = (room().bottomRight() - room().topLeft()) / camera.scale / 4;
    const QPointF away = scene_.arrangement.bounds.center() - first.center();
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
    QHash<QString, QPointF> centers;
    for (std::size_t index = 0; index < next.diagram.nodes.size(); ++index) {
        centers.insert(next.diagram.nodes[index].target.node,
                       next.arrangement.nodes[index].center());
    }
    Camera camera = camera_;
    std::optional<std::pair<bool, double>> best;
    for (std::size_t index = 0; index < scene_.diagram.nodes.size(); ++index) {
        const DiagramNode& node = scene_.diagram.nodes[index];
        if (!centers.contains(node.target.node)) continue;
        const QPointF inView = camera_.toView(scene_.arrangement.nodes[index].center());
        const bool watched = highlights_.selected[index] && QRectF(rect()).contains(inView);
        const std::pair rank{!watched, QLineF(inView, room().center()).length()};
        if (best && *best <= rank) continue;
        best = rank;
        camera.place(centers.value(node.target.node), inView);
    }
    return camera;
}

void GraphView::setSelection(const Selection& selection) {
    selection_ = selection;
    markSelection();
    std::optional<QRectF> first;
    for (std::size_t index = 0; index < highlights_.selected.size(); ++index) {
        if (!highlights_.selected[index]) continue;
        const QRectF box = camera_.transform().mapRect(scene_.arrangement.nodes[index]);
        if (QRectF(rect()).contains(box.center())) return;
        if (!first) first = box;
    }
    if (first) pan(room().center() - first->center());
}

void GraphView::markSelection() {
    highlights_.selected.clear();
    for (const DiagramNode& node : scene_.diagram.nodes) {
        highlights_.selected.push_back(selection_.touches(node.target));
    }
    placeOverlays();
    update();
}

QRectF GraphView::room() const {
    constexpr double margin = 18;
    return QRectF(rect()).adjusted(margin, margin, -margin, -margin);
}

std::optional<std::size_t> GraphView::nodeUnder(QPointF inView) const {
    return scene_.nodeAt(camera_.toScene(inView));
}

void GraphView::setCamera(const Camera& camera) {
    camera_ = camera;
    // Some of the graph always stays in sight.
    const QRectF shown = camera_.transform().mapRect(scene_.arrangement.bounds);
    const QRectF within = room();
    camera_.offset += QPointF(
        std::max(within.left() - shown.right(), 0.0) - std::max(shown.left() - within.right(), 0.0),
        std::max(within.top() - shown.bottom(), 0.0) -
            std::max(shown.top() - within.bottom(), 0.0));
    minimap_->setFrame(camera_.transform().inverted().mapRect(QRectF(rect())));
    update();
}

void GraphView::pan(QPointF by) {
    setCamera({camera_.scale, camera_.offset + by});
}

void GraphView::zoomTo(double scale, QPointF fixedInView) {
    Camera camera = camera_;
    camera.zoomTo(scale, fixedInView);
    setCamera(camera);
}

void GraphView::step(int by) {
    const std::vector<DiagramNode>& nodes = scene_.diagram.nodes;
    if (nodes.empty()) return;
    const auto firstSelected = std::ranges::find(highlights_.selected, true);
    const auto current = static_cast<std::ptrdiff_t>(
        scene_.nodeWithKey(selection_.node).value_or(firstSelected - highlights_.selected.begin()));
    const std::ptrdiff_t last = std::ssize(nodes) - 1;
    Q_EMIT picked(
        nodes[current > last ? 0 : std::clamp<std::ptrdiff_t>(current + by, 0, last)].target);
}

void GraphView::placeOverlays() {
    const bool drawn = !scene_.diagram.nodes.empty();
    minimap_->setVisible(drawn);
    zoomBar_->setVisible(drawn);
    minimap_->setScene(scene_, highlights_,
                       {std::min(width() / 3, 220), std::min(height() * 3 / 5, 240)});
    minimap_->move(width() - minimap_->width() - overlayMargin,
                   height() - minimap_->height() - overlayMargin);
    zoomBar_->adjustSize();
    zoomBar_->move(overlayMargin, height() - zoomBar_->height() - overlayMargin);
}

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto node = nodeUnder(help->pos());
    QToolTip::showText(help->globalPos(),
                       node ? plainTip(scene_.diagram.nodes[*node].tip) : QString(), this);
    return true;
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!scene_.diagram.nodes.empty()) {
        scene_.paint(painter, rect(), camera_.transform(), highlights_);
        if (!pending_) return;
        painter.setPen(theme().muted);
        painter.setFont(views::font(TextStyle::Small));
        painter.drawText(room(), Qt::AlignRight | Qt::AlignTop, tr("Laying out…"));
    } else if (pending_) {
        paintEmptyState(painter, rect(), Icon::Logo, tr("Laying out the graph…"), {});
    } else {
        paintEmptyState(painter, rect(), Icon::Logo, headline_, hint_);
    }
}

void GraphView::resizeEvent(QResizeEvent* event) {
    placeOverlays();
    const bool hadSize = event->oldSize().isValid();
    pan({hadSize ? (width() - event->oldSize().width()) / 2.0 : 0, 0});
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton) pressedAt_ = event->position();
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        const auto hovered = nodeUnder(event->position());
        if (std::exchange(highlights_.hovered, hovered) != hovered) update();
        return;
    }
    const QPointF moved = event->position() - *pressedAt_;
    if (!dragging_ && moved.manhattanLength() < QApplication::startDragDistance()) return;
    dragging_ = true;
    setCursor(Qt::ClosedHandCursor);
    pressedAt_ = event->position();
    pan(moved);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    const bool clicked = pressedAt_ && !dragging_ && event->button() == Qt::LeftButton;
    pressedAt_.reset();
    dragging_ = false;
    unsetCursor();
    if (!clicked) return;
    const auto node = nodeUnder(event->position());
    Q_EMIT picked(node ? scene_.diagram.nodes[*node].target : Selection{});
}

void GraphView::leaveEvent(QEvent* /*event*/) {
    highlights_.hovered.reset();
    update();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    constexpr double anglePerNotch = 120;
    const bool modified = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (modified != wheelZooms_) {
        const double notches = (event->angleDelta().y() + event->angleDelta().x()) / anglePerNotch;
        zoomTo(camera_.scale * std::pow(zoomStep, notches), event->position());
        return;
    }
    const QPointF by = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) * 0.75
                                                    : QPointF(event->pixelDelta());
    pan(sideways_ && by.x() == 0 ? by.transposed() : by);
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    constexpr double nudge = 60;
    const auto move = [&](bool alongTheFlow, int by, QPointF across) {
        alongTheFlow ? step(by) : pan(across * nudge);
    };
    const QPointF page = sideways_ ? QPointF(room().width(), 0) : QPointF(0, room().height());
    switch (event->key()) {
        case Qt::Key_Up: move(!sideways_, -1, {0, 1}); break;
        case Qt::Key_Down: move(!sideways_, 1, {0, -1}); break;
        case Qt::Key_Left: move(sideways_, -1, {1, 0}); break;
        case Qt::Key_Right: move(sideways_, 1, {-1, 0}); break;
        case Qt::Key_PageUp: pan(page); break;
        case Qt::Key_PageDown: pan(-page); break;
        case Qt::Key_Escape: Q_EMIT picked({}); break;
        default: QWidget::keyPressEvent(event);
    }
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse) {
        const auto node = nodeUnder(event->pos());
        if (!node) return;
        Q_EMIT picked(scene_.diagram.nodes[*node].target);
    }
    Q_EMIT menuRequested(event->globalPos());
}

}  // namespace lowerdeck::views
