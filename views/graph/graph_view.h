#pragma once

#include <QWidget>
#include <map>

#include "views/graph/camera.h"
#include "views/graph/scene_painter.h"
#include "views/jobs/latest_job.h"

class QRubberBand;

namespace lowerdeck::views {

class LegendBox;
class Minimap;

/// Shows a diagram, which is made and laid out in the background. Its `actions()` are the view
/// commands and keys.
class GraphView : public QWidget {
    Q_OBJECT

public:
    using Maker = std::function<Result<Diagram>()>;

    /// What the user looks at, if that is not the whole.
    struct Viewpoint {
        Camera camera;
        QSizeF wrapRoom;
    };

    GraphView();

    /// `make` runs on another thread, and the old picture stays until the new one is laid out. The
    /// selected node, or else the one nearest to the middle, then keeps its place on the screen.
    void setDiagram(Maker make);
    /// Has the next picture fill the view, unless the user has panned or zoomed.
    void refitNext() { refits_ = isFitted_; }
    /// Forgets the picture and the camera, and shows these words in their place.
    void clear(const QString& headline, const QString& hint = {});
    /// Pans to the selection if none of it is in sight.
    void setSelection(const Selection& selection);
    /// Fades the nodes that hold none of these origins.
    void setHits(std::optional<QSet<QString>> origins);
    /// Flags nodes, by origin, with a few words.
    void setMarks(QHash<QString, QString> marks);
    void setSideways(bool sideways);
    void setCamera(const Camera& camera);
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const;
    /// For the next picture.
    void setViewpoint(const Viewpoint& viewpoint) { wanted_ = viewpoint; }
    /// Shows the same nodes as the other view, in the same place and size.
    void follow(const GraphView& other);

    [[nodiscard]] bool isLayingOut() const { return job_.running(); }
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Highlights& highlights() const { return highlights_; }

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);
    void menuRequested(QPoint onScreen);
    /// By a double click or Enter. With Alt, the groups inside it are meant as well.
    void groupToggled(const QString& key, bool withInner);
    /// The user has panned or zoomed.
    void moved();
    void laidOut();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    // graph_input.cpp has the rest.
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void addViewActions();
    void layOut(Maker make, bool inTwoSteps);
    void adopt(const Result<ScenePtr>& scene);
    [[nodiscard]] Camera openingCamera() const;
    /// The camera under which `next` shows what this view shows now.
    [[nodiscard]] Camera steadyCamera(const Scene& next) const;
    [[nodiscard]] QRectF room() const;
    /// That part of it which the legend and the zoom buttons leave.
    [[nodiscard]] QRectF freeRoom() const;
    [[nodiscard]] Camera fittedCamera() const;
    void fit();
    void wrapAgain();
    [[nodiscard]] Scene::Hit hitAt(QPointF inView) const;
    void pan(QPointF by);
    void zoomTo(double scale, QPointF fixedInView);
    void step(int by);
    void useBookmark(int digit, bool store);
    void highlight();
    void placeOverlays();

    Maker make_;
    ScenePtr scene_ = std::make_shared<const Scene>();
    Selection selection_;
    std::optional<QSet<QString>> hits_;
    QHash<QString, QString> marks_;
    Highlights highlights_;
    Camera camera_;
    std::map<int, Camera> bookmarks_;
    QString headline_;
    QString hint_;

    std::optional<QPointF> pressedAt_;
    QSizeF wrapRoom_;        // it stays through edits, so that they move no node
    bool isFitted_ = false;  // the camera shows everything, and follows the size of the view
    bool refits_ = false;
    std::optional<Viewpoint> wanted_;
    bool dragging_ = false;
    bool sideways_ = false;
    bool wheelZooms_ = false;
    bool tracing_ = false;

    Minimap* minimap_;
    LegendBox* legend_;
    QWidget* zoomBar_;
    QRubberBand* band_;
    LatestJob job_;
};

}  // namespace lowerdeck::views
