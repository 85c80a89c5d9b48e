#pragma once

#include <QPixmap>
#include <QWidget>

#include "views/graph/scene_painter.h"

namespace lowerdeck::views {

/// The whole scene in a corner, with a frame around what the view shows. A press goes there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(QWidget* parent);

    /// Takes a size that suits the scene and fits into `room`.
    void setScene(const Scene& scene, const Highlights& highlights, QSize room);
    void setFrame(const QRectF& inScene);

Q_SIGNALS:
    void centerRequested(QPointF inScene);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QPixmap picture_;
    QTransform toMap_;
    QRectF frame_;
};

}  // namespace lowerdeck::views
