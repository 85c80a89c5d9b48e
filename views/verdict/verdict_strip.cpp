#include "views/verdict/verdict_strip.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

#include "views/common/wording.h"
#include "views/style/flat_style.h"
#include "views/style/text_face.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

using State = VerdictPart::State;

QIcon signOf(State state) {
    switch (state) {
        case State::Open: break;
        case State::Waiting: return icon(Icon::Clock, theme().accent);
        case State::Good: return icon(Icon::Ready, theme().good);
        case State::Caution: return iconOf(Severity::Warning);
        case State::Bad: return iconOf(Severity::Error);
    }
    return icon(Icon::Ring, theme().border);
}

}  // namespace

class VerdictStrip::Cell : public QAbstractButton {
public:
    explicit Cell(const QString& name) : cure(new QPushButton) {
        setObjectName(name + "Verdict");
        setFixedHeight(38);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        cure->setObjectName(name + "Cure");
        cure->setProperty("role", "primary");
        for (QWidget* each : std::array<QWidget*, 2>{this, cure})
            each->setFocusPolicy(Qt::TabFocus);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 5, 0);
        row->addWidget(cure, 0, Qt::AlignRight);
        cure->hide();
    }

    void setPart(const VerdictPart& part) {
        part_ = part;
        setText(part.title + ' ' + dotted({part.value, part.detail}));
        setProperty("state", static_cast<int>(part.state));
        setToolTip(plainTip((text() + '\n' + part.tip).trimmed()));
        update();
    }

    QPushButton* const cure;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& colors = theme();
        QColor fill = colors.surface;
        if (part_.state == State::Bad) fill = colors.wash(colors.danger, 0.11F);
        if (part_.state == State::Caution) fill = colors.wash(colors.cpu, 0.13F);
        QPainter painter(this);
        drawBox(painter, rect(), fill, underMouse() || hasFocus() ? colors.accent : colors.line);
        signOf(part_.state).paint(&painter, {9, 10, 18, 18});
        QRectF line(35, 3, (cure->isVisible() ? cure->x() : width()) - 39, 17);
        const auto write = [&](const QRectF& box, const QString& words, const TextFace& face,
                               const QColor& ink) {
            painter.setFont(face.font());
            painter.setPen(ink);
            painter.drawText(box, Qt::AlignVCenter,
                             face.fitted(words, box.width(), Qt::ElideRight));
        };
        write(line.translated(0, 15), part_.detail, small_, colors.muted);
        write(line, part_.title, body_, colors.muted);
        line.setLeft(line.left() + body_.widthOf(part_.title) + 7);
        write(line, part_.value, strong_, part_.state == State::Bad ? colors.danger : colors.ink);
    }

private:
    VerdictPart part_;
    TextFace body_{TextStyle::Body};
    TextFace strong_{TextStyle::Strong};
    TextFace small_{TextStyle::Small};
};

VerdictStrip::VerdictStrip() {
    setObjectName("verdict");
    setAccessibleName(tr("Verdict"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 0, 8, 5);
    row->setSpacing(6);
    for (const auto& [name, stretch] :
         {std::pair("accuracy", 32), {"ram", 23}, {"flash", 19}, {"latency", 26}}) {
        const auto question = static_cast<Question>(row->count());
        Cell* cell = cells_.at(row->count()) = new Cell(name);
        row->addWidget(cell, stretch);
        connect(cell, &Cell::clicked, this, [this, question] { Q_EMIT asked(question); });
        connect(cell->cure, &QPushButton::clicked, this,
                [this, question] { Q_EMIT offerTaken(question); });
    }
}

void VerdictStrip::setParts(const VerdictParts& parts) {
    for (std::size_t index = 0; index < parts.size(); ++index)
        cells_.at(index)->setPart(parts.at(index));
}

void VerdictStrip::setOffer(Question question, const Offer& offer) {
    Cell& cell = *cells_.at(static_cast<std::size_t>(question));
    cell.cure->setText(offer.title);
    cell.cure->setToolTip(plainTip(offer.tip));
    cell.cure->setEnabled(offer.isReady);
    cell.cure->setVisible(!offer.title.isEmpty());
    cell.update();
}

}  // namespace lowerdeck::views
