#include "views/export/graph_files.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>
#include <cmath>

#include "views/common/wording.h"
#include "views/graph/legend_box.h"
#include "views/graph/scene_painter.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

/// With room for the legend above.
QRectF pageOf(const Scene& scene) {
    return scene.extent().adjusted(-20, -sizeOf(scene.diagram.legend).height(), 0, 0);
}

void paintPage(QPaintDevice& device, const Scene& scene, double scale) {
    const QRectF page = pageOf(scene);
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRectF({}, page.size()), theme().canvas);
    paintScene(painter, scene, {{}, page.size()},
               QTransform::fromTranslate(-page.left(), -page.top()));
    paintLegend(painter, scene.diagram.legend, {6, 6});
}

/// Inside quotes, where a backslash would begin a substitution and "&" an entity.
QString dotText(QStringList lines) {
    lines.removeAll(QString());
    for (QString& line : lines)
        line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', ' ');
    return '"' + lines.join("\\n") + '"';
}

QString dotNode(const DiagramNode& node, std::size_t index) {
    const QColor hue = node.kind == DiagramNode::Kind::Terminal ? theme().edge : node.hue;
    QString style = "color=" + dotText({hue.name()});
    if (node.kind == DiagramNode::Kind::Terminal) style += ", shape=ellipse";
    return QString("n%1 [label=%2, %3];")
        .arg(QString::number(index),
             dotText(QStringList{node.title, node.subtitle} + node.lines
                     << dotted({node.tag, node.figure})),
             style);
}

}  // namespace

QByteArray pngOf(const Scene& scene) {
    const QSizeF size = pageOf(scene).size();
    const double scale = std::min({2.0, 32'000 / std::max(size.width(), size.height()),
                                   std::sqrt(64e6 / (size.width() * size.height()))});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(theme().canvas);
    paintPage(image, scene, scale);
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

QByteArray svgOf(const Scene& scene) {
    QBuffer file;
    QSvgGenerator picture;
    picture.setOutputDevice(&file);
    picture.setTitle(Words::tr("Graph"));
    picture.setResolution(96);
    picture.setSize(pageOf(scene).size().toSize());
    picture.setViewBox(QRectF({}, pageOf(scene).size()));
    paintPage(picture, scene, 1);
    // XML cannot hold control characters, not even escaped.
    QByteArray bytes = file.data();
    bytes.removeIf([](char byte) { return byte >= 0 && byte < ' ' && byte != '\n'; });
    return bytes;
}

QByteArray dotOf(const Diagram& diagram) {
    std::vector<QStringList> bodies(diagram.groups.size() + diagram.clusters.size());
    QStringList top{"digraph model {",
                    "node [shape=box, fontname=sans]; edge [fontname=sans, fontsize=10];"};
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const DiagramNode& node = diagram.nodes[index];
        const auto frame = node.cluster ? *node.cluster + diagram.groups.size() : node.group;
        (frame ? bodies[*frame] : top) << dotNode(node, index);
    }
    for (std::size_t index = bodies.size(); index-- > 0;) {
        const bool isGroup = index < diagram.groups.size();
        const QString label = isGroup ? diagram.groups[index].label
                                      : diagram.clusters[index - diagram.groups.size()].label;
        QStringList& around =
            isGroup && diagram.groups[index].parent ? bodies[*diagram.groups[index].parent] : top;
        around << "subgraph cluster" + QString::number(index) + " { label=" + dotText({label}) + ';'
               << bodies[index] << "}";
    }
    std::optional<std::size_t> lastReader;
    for (const auto [from, to] : diagram.edges) {
        QStringList lines{dotted({diagram.nodes[from].value, diagram.nodes[from].crossing})};
        if (std::exchange(lastReader, to) != to) {
            for (const Conversion& each : diagram.nodes[to].conversions)
                lines << dotted({each.title, each.cost});
        }
        top << QString("n%1 -> n%2 [label=%3];")
                   .arg(QString::number(from), QString::number(to), dotText(lines));
    }
    return (top << "}\n").join('\n').toUtf8();
}

}  // namespace lowerdeck::views
