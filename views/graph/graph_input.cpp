// What the mouse and the keys do in a GraphView.

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QRubberBand>
#include <QToolButton>
#include <cmath>

#include "views/graph/graph_view.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

constexpr double zoomStep = 1.25;

}  // namespace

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
                   fit();
                   Q_EMIT moved();
               }));
    const auto addSetting = [&](const char* name, const QString& title, const QKeySequence& key,
                                auto perform) {
        QAction* action = addAction(title, key);
        action->setObjectName(name);
        action->setCheckable(true);
        connect(action, &QAction::toggled, this, perform);
    };
    addSetting("sideways", tr("Sideways"), Qt::CTRL | Qt::Key_K, &GraphView::setSideways);
    addSetting("wheelZooms", tr("Wheel Zooms"), Qt::CTRL | Qt::Key_M,
               [this](bool on) { wheelZooms_ = on; });
    addSetting("trace", tr("Trace Selection"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, [this](bool on) {
        tracing_ = on;
        highlight();
    });
    const auto selectKin = [this](Kin kin) {
        Q_EMIT picked(
            selectionOf(scene_->diagram, withKin(scene_->diagram, highlights_.selected, kin)));
    };
    add(tr("Select Ancestors"), {Qt::ALT | Qt::Key_Up}, [=] { selectKin(Kin::Ancestors); });
    add(tr("Select Descendants"), {Qt::ALT | Qt::Key_Down}, [=] { selectKin(Kin::Descendants); });
}

void GraphView::pan(QPointF by) {
    setCamera({camera_.scale, camera_.offset + by});
    Q_EMIT moved();
}

void GraphView::zoomTo(double scale, QPointF fixedInView) {
    Camera camera = camera_;
    camera.zoomTo(scale, fixedInView);
    setCamera(camera);
    Q_EMIT moved();
}

void GraphView::step(int by) {
    std::vector<const Selection*> stops;
    for (const DiagramNode& node : scene_->diagram.nodes) {
        for (const Conversion& conversion : node.conversions) stops.push_back(&conversion.target);
        stops.push_back(&node.target);
    }
    if (stops.empty()) return;
    const SelectionIndex selected(selection_);
    auto current = std::ranges::find(stops, selection_.node, &Selection::node);
    if (current == stops.end())
        current = std::ranges::find_if(
            stops, [&](const Selection* stop) { return selected.touches(*stop); });
    const std::ptrdiff_t next = current == stops.end() ? 0 : current - stops.begin() + by;
    Q_EMIT picked(*stops[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(stops) - 1)]);
}

void GraphView::useBookmark(int digit, bool store) {
    if (store) bookmarks_[digit] = camera_;
    if (!bookmarks_.contains(digit)) return;
    setCamera(bookmarks_[digit]);
    Q_EMIT moved();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton) pressedAt_ = event->position();
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        const auto hovered = hitAt(event->position()).node;
        if (std::exchange(highlights_.hovered, hovered) != hovered) update();
        return;
    }
    const QPointF distance = event->position() - *pressedAt_;
    if (!dragging_ && distance.manhattanLength() < QApplication::startDragDistance()) return;
    if (!std::exchange(dragging_, true))
        band_->setVisible(event->modifiers().testFlag(Qt::ShiftModifier));
    if (band_->isVisible()) {
        band_->setGeometry(QRectF(*pressedAt_, event->position()).normalized().toRect());
        return;
    }
    setCursor(Qt::ClosedHandCursor);
    pressedAt_ = event->position();
    pan(distance);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    const bool clicked = pressedAt_ && !dragging_ && event->button() == Qt::LeftButton;
    pressedAt_.reset();
    dragging_ = false;
    unsetCursor();
    if (band_->isVisible()) {
        band_->hide();
        const QRectF area = camera_.transform().inverted().mapRect(QRectF(band_->geometry()));
        std::vector<bool> caught;
        for (const QRectF& box : scene_->arrangement.nodes) caught.push_back(area.intersects(box));
        Q_EMIT picked(selectionOf(scene_->diagram, caught));
    } else if (clicked) {
        const Selection target = hitAt(event->position()).target;
        const bool adds = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
        Q_EMIT picked(adds ? selection_.toggled(target) : target);
    }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QString group = hitAt(event->position()).group;
    if (group.isEmpty() || event->button() != Qt::LeftButton) {
        mousePressEvent(event);
    } else {
        Q_EMIT groupToggled(group, event->modifiers().testFlag(Qt::AltModifier));
    }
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
    const bool withAlt = event->modifiers().testFlag(Qt::AltModifier);
    if (event->key() >= Qt::Key_1 && event->key() <= Qt::Key_9 &&
        !event->modifiers().testFlag(Qt::ControlModifier)) {
        useBookmark(event->key() - Qt::Key_0, withAlt);
        return;
    }
    switch (event->key()) {
        case Qt::Key_Up: move(!sideways_, -1, {0, 1}); break;
        case Qt::Key_Down: move(!sideways_, 1, {0, -1}); break;
        case Qt::Key_Left: move(sideways_, -1, {1, 0}); break;
        case Qt::Key_Right: move(sideways_, 1, {-1, 0}); break;
        case Qt::Key_PageUp: pan(page); break;
        case Qt::Key_PageDown: pan(-page); break;
        case Qt::Key_Escape: Q_EMIT picked({}); break;
        case Qt::Key_Return:
        case Qt::Key_Enter:
            if (const auto node = scene_->nodeWithKey(selection_.node);
                node && scene_->diagram.nodes[*node].kind == DiagramNode::Kind::Group)
                Q_EMIT groupToggled(selection_.node, withAlt);
            break;
        default: QWidget::keyPressEvent(event);
    }
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Scene::Hit hit = hitAt(event->pos());
        if (hit.target.empty()) return;
        const bool isOneOfSeveral =
            selection_.several && hit.node && highlights_.selected[*hit.node];
        if (!isOneOfSeveral) Q_EMIT picked(hit.target);
    }
    Q_EMIT menuRequested(event->globalPos());
}

}  // namespace lowerdeck::views
