#pragma once

#include <QThreadPool>
#include <QWidget>

#include "views/graph/camera.h"
#include "views/graph/scene.h"

namespace lowerdeck::views {

class Minimap;

/// Shows a diagram, laid out in the background. Its `actions()` are the view commands and keys.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);
    ~GraphView() override;

    /// The old picture stays until the new one is laid out. The selected node, or else the one
    /// nearest to the middle, then keeps its place on the screen.
    void setDiagram(Diagram diagram);
    /// Forgets the picture and the camera, and shows these words in their place.
    void clear(const QString& headline, const QString& hint = {});
    /// Pans to the selection if none of it is in sight.
    void setSelection(const Selection& selection);

    [[nodiscard]] bool isLayingOut() const { return pending_.has_value(); }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);
    void menuRequested(QPoint onScreen);
    void laidOut();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void addViewActions();
    void adopt(Result<Arrangement> arrangement, LayoutRequest request);
    [[nodiscard]] Camera openingCamera() const;
    [[nodiscard]] Camera steadyCamera(const Scene& next) const;
    [[nodiscard]] QRectF room() const;
    [[nodiscard]] std::optional<std::size_t> nodeUnder(QPointF inView) const;
    void setCamera(const Camera& camera);
    void pan(QPointF by);
    void zoomTo(double scale, QPointF fixedInView);
    void step(int by);
    void markSelection();
    void placeOverlays();

    Scene scene_;
    LayoutRequest arranged_;  // what scene_.arrangement answers
    std::optional<Diagram> pending_;
    int generation_ = 0;
    Selection selection_;
    Scene::Highlights highlights_;
    Camera camera_;
    QString headline_;
    QString hint_;

    std::optional<QPointF> pressedAt_;
    bool dragging_ = false;
    bool sideways_ = false;
    bool wheelZooms_ = false;

    Minimap* minimap_;
    QWidget* zoomBar_;
    QThreadPool worker_;
};

}  // namespace lowerdeck::views
