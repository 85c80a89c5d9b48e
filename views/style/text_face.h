#pragma once

#include <QFontMetricsF>

#include "views/style/theme.h"

namespace lowerdeck::views {

/// A font that remembers how wide its words are, since shaping them is much of a repaint.
class TextFace {
public:
    explicit TextFace(TextStyle style);

    [[nodiscard]] const QFont& font() const { return font_; }
    [[nodiscard]] double widthOf(const QString& words) const;
    [[nodiscard]] QString fitted(const QString& words, double width, Qt::TextElideMode mode) const;

private:
    TextStyle style_;
    QFont font_;
    QFontMetricsF metrics_;
};

}  // namespace lowerdeck::views
