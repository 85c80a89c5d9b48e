#pragma once

#include <QByteArray>
#include <QWidget>

namespace lowerdeck::views {

/// One of our charts, which need not be on show, as an <svg> element.
QByteArray svgOf(QWidget& chart, QSize size);

}  // namespace lowerdeck::views
