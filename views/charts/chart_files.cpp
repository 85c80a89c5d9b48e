#include "views/charts/chart_files.h"

#include <QBuffer>
#include <QSvgGenerator>

#include "views/charts/plot.h"

namespace lowerdeck::views {

QByteArray svgOf(QWidget& chart, QSize size) {
    QBuffer file;
    QSvgGenerator picture;
    picture.setOutputDevice(&file);
    picture.setTitle(chart.accessibleName());
    picture.setResolution(96);
    picture.setSize(size);
    picture.setViewBox(QRect({}, size));
    QCPPainter painter(&picture);
    painter.setMode(QCPPainter::pmVectorized);
    chart.findChild<QCustomPlot*>()->toPainter(&painter, size.width(), size.height());
    painter.end();
    return file.data().mid(file.data().indexOf("<svg"));
}

}  // namespace lowerdeck::views
