#include "views/style/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

/// SVG path data on a grid of 16 by 16.
const char* outlineOf(Icon which) {
    switch (which) {
        case Icon::Bars: return "M2 13.5h12M4 11V7M8 11V2.5M12 11V5.5";
        case Icon::Check: return "M4 8.3l2.8 2.8L12 5.3";
        case Icon::ChevronDown: return "M4.5 6.5L8 10l3.5-3.5";
        case Icon::ChevronRight: return "M6.5 4.5L10 8l-3.5 3.5";
        case Icon::Clock: return "M2.5 8a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0M8 5v3.2l2 1.3";
        case Icon::Close: return "M4.5 4.5l7 7M11.5 4.5l-7 7";
        case Icon::Data:
            return "M3 4a5 2 0 0 0 10 0A5 2 0 0 0 3 4v8a5 2 0 0 0 10 0V4M3 8a5 2 0 0 0 10 0";
        case Icon::Error: return "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM6 6l4 4M10 6l-4 4";
        case Icon::Fit: return "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
        case Icon::Logo: return "M2 5l6-3 6 3-6 3zM2 8.2l6 3 6-3M2 11.4l6 3 6-3";
        case Icon::Minus: return "M4 8h8";
        case Icon::Note: return "M2 8a6 6 0 0 0 12 0A6 6 0 0 0 2 8M8 7.5V11M8 5v.2";
        case Icon::Open: return "M1.5 13V3h4l1.5 2h5.5v2.5M1.5 13l2-5.5h11l-2 5.5z";
        case Icon::Play: return "M4.5 3v10l8-5z";
        case Icon::Plus: return "M4 8h8M8 4v8";
        case Icon::Ready:
            return "M2.5 8a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0M5.5 8.2l1.8 1.8 3.2-3.6";
        case Icon::Redo: return "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3";
        case Icon::Ring: return "M2.5 8a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0";
        case Icon::Save: return "M2.5 2.5H11L13.5 5v8.5h-11zM5 13.5V9h6v4.5M5.5 2.5v3h4";
        case Icon::Scatter: return "M2.5 2v11.5H14M5.5 10h.4M8.5 6.5h.4M12 4.5h.4M11 9h.4";
        case Icon::Search: return "M2.5 7a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0M10.5 10.5l3 3";
        case Icon::Sliders:
            return "M2 5h6.2M11.8 5H14M2 11h2.2M7.8 11H14M8.2 5a1.8 1.8 0 0 0 3.6 0"
                   "a1.8 1.8 0 0 0-3.6 0M4.2 11a1.8 1.8 0 0 0 3.6 0a1.8 1.8 0 0 0-3.6 0";
        case Icon::Star:
            return "M8 2l1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z";
        case Icon::Undo: return "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7";
        case Icon::Warning: return "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.2";
    }
    return "";
}

class OutlineEngine : public QIconEngine {
public:
    OutlineEngine(Icon which, const QColor& color) : which_(which), color_(color) {}

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const bool solid = which_ == Icon::Play;
        const QString color = (mode == QIcon::Disabled && !solid ? theme().border : color_).name();
        const QString svg = QString(
                                "<svg viewBox='0 0 16 16'><path d='%1' stroke='%2' fill='%3' "
                                "stroke-width='1.4' stroke-linecap='round' "
                                "stroke-linejoin='round'/></svg>")
                                .arg(outlineOf(which_), color, solid ? color : "none");
        QSvgRenderer(svg.toUtf8()).render(painter, box);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new OutlineEngine(which_, color_); }

private:
    Icon which_;
    QColor color_;
};

}  // namespace

QIcon icon(Icon which, const QColor& color) {
    return QIcon(new OutlineEngine(which, color.isValid() ? color : theme().muted));
}

}  // namespace lowerdeck::views
