#include "views/style/text_face.h"

#include <QHash>

namespace lowerdeck::views {

TextFace::TextFace(TextStyle style) : style_(style), font_(views::font(style)), metrics_(font_) {}

double TextFace::widthOf(const QString& words) const {
    constexpr qsizetype maxCached = 20000;
    thread_local QHash<std::pair<int, QString>, double> widths;
    const std::pair key{static_cast<int>(style_), words};
    if (const auto known = widths.constFind(key); known != widths.cend()) return *known;
    if (widths.size() >= maxCached) widths.clear();
    return *widths.insert(key, metrics_.horizontalAdvance(words));
}

QString TextFace::fitted(const QString& words, double width, Qt::TextElideMode mode) const {
    return widthOf(words) <= width ? words : metrics_.elidedText(words, mode, width);
}

}  // namespace lowerdeck::views
