#include "views/graph/minimap.h"

#include <QMouseEvent>
#include <QPainter>

#include "views/style/flat_style.h"
#include "views/style/theme.h"

namespace lowerdeck::views {

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
    setObjectName("minimap");
    setAccessibleName(tr("Minimap"));
    setCursor(Qt::PointingHandCursor);
}

void Minimap::setScene(const Scene& scene, const Highlights& highlights, QSize room) {
    const QRectF& bounds = scene.arrangement.bounds;
    if (bounds.isEmpty()) return;
    // A deep network would be a hairline in true proportion, so the short side is stretched.
    constexpr int margin = 7;
    constexpr double shortestSide = 44;
    const QSizeF inner =
        bounds.size().scaled(room, Qt::KeepAspectRatio).expandedTo({shortestSide, shortestSide});
    resize(inner.toSize() + QSize(2 * margin, 2 * margin));
    toMap_ = QTransform::fromTranslate(margin, margin)
                 .scale(inner.width() / bounds.width(), inner.height() / bounds.height())
                 .translate(-bounds.left(), -bounds.top());

    picture_ = QPixmap(size() * devicePixelRatioF());
    picture_.setDevicePixelRatio(devicePixelRatioF());
    picture_.fill(Qt::transparent);
    QPainter painter(&picture_);
    drawBox(painter, rect(), theme().surface, theme().line);
    paintOverview(painter, scene, rect().adjusted(2, 2, -2, -2), toMap_, highlights);
    update();
}

void Minimap::setFrame(const QRectF& inScene) {
    frame_ = inScene;
    update();
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor veil = theme().accent;
    veil.setAlphaF(0.07F);
    painter.setPen(QPen(theme().accent, 1.2));
    painter.setBrush(veil);
    painter.drawRoundedRect(toMap_.mapRect(frame_) & QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5),
                            3, 3);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    Q_EMIT centerRequested(toMap_.inverted().map(event->position()));
}

}  // namespace lowerdeck::views
