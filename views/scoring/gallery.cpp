#include "views/scoring/gallery.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

constexpr int lineHeight = 14;
constexpr int gap = 3;
constexpr int margin = 5;

int sideOf(const GalleryCard& card) {
    return card.isLarge ? Gallery::largePictureSide : Gallery::pictureSide;
}

/// The background is dimmed, and pixels that do not count are pale.
QColor colourOf(std::int32_t number) {
    if (number == noClass) return {255, 255, 255, 150};
    if (number == 0) return {0, 0, 0, 90};
    QColor colour = classColour(number);
    colour.setAlphaF(0.62F);
    return colour;
}

QImage imageOf(const SmallMask& mask) {
    const std::vector<std::int32_t> pixels = mask.pixels();
    if (pixels.empty()) return {};
    const int count = static_cast<int>(pixels.size());
    QImage image(mask.width, count / mask.width, QImage::Format_ARGB32);
    for (int i = 0; i < count; ++i) {
        image.setPixelColor(i % mask.width, i / mask.width, colourOf(pixels[i]));
    }
    return image;
}

class CardPainter : public QStyledItemDelegate {
public:
    CardPainter(const GalleryPage& page, QObject* parent)
        : QStyledItemDelegate(parent), page_(page) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        const GalleryCard& card = page_.cards[index.row()];
        const int side = sideOf(card);
        const int overlays = static_cast<int>(card.overlays.size());
        const int lines = static_cast<int>(card.lines.size()) + std::min(overlays, 1);
        return {std::max(overlays * (side + gap) - gap, 114) + 2 * margin,
                side + gap + lines * lineHeight + margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const GalleryCard& card = page_.cards[index.row()];
        const int side = sideOf(card);
        const auto picture = index.data(Qt::UserRole).value<QImage>();
        const QRect box = option.rect.adjusted(margin, 0, -margin, 0);
        painter->save();
        painter->setFont(font(TextStyle::Small));
        painter->setPen(theme().muted);
        QRect place(box.topLeft(), QSize(side, side));
        if (card.overlays.empty()) paintPicture(*painter, place, picture, {});
        for (const auto& [title, mask, boxes] : card.overlays) {
            paintBoxes(*painter, paintPicture(*painter, place, picture, imageOf(mask)), boxes);
            painter->drawText(place.translated(0, side + gap), Qt::AlignLeft, title);
            place.translate(side + gap, 0);
        }
        if (card.effect != 0) {
            const int left = card.overlays.empty() ? box.left() + side + gap : box.right() - 16;
            const int top = card.overlays.empty() ? box.top() : box.top() + side + 2;
            (card.effect > 0 ? icon(Icon::Check, theme().accent)
                             : icon(Icon::Close, theme().danger))
                .paint(painter, {left, top, 16, 16});
        }
        int top = box.top() + side + gap + (card.overlays.empty() ? 0 : lineHeight);
        painter->setPen(theme().ink);
        for (const QString& line : card.lines) {
            painter->drawText(QRect(box.left(), top, box.width(), lineHeight), Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(line, Qt::ElideRight, box.width()));
            painter->setPen(theme().muted);
            top += lineHeight;
        }
        painter->restore();
    }

private:
    /// Returns the part of `place` that it takes.
    static QRect paintPicture(QPainter& painter, const QRect& place, const QImage& picture,
                              const QImage& mask) {
        const QSize shape = picture.isNull() ? mask.size() : picture.size();
        const QRect fitted(place.topLeft(), shape.isEmpty()
                                                ? place.size()
                                                : shape.scaled(place.size(), Qt::KeepAspectRatio));
        painter.fillRect(fitted, theme().hover);
        if (!picture.isNull()) painter.drawImage(fitted, picture);
        if (!mask.isNull()) painter.drawImage(fitted, mask);
        return fitted;
    }

    const GalleryPage& page_;
};

}  // namespace

Gallery::Gallery() : caption_(plainLabel({}, "caption")), cards_(new QListWidget) {
    caption_->setObjectName("galleryCaption");
    caption_->setMinimumWidth(1);
    caption_->setIndent(margin);
    cards_->setObjectName("gallery");
    cards_->setAccessibleName(Words::tr("Samples"));
    cards_->setItemDelegate(new CardPainter(page_, cards_));
    cards_->setFlow(QListView::LeftToRight);
    cards_->setWrapping(true);
    cards_->setResizeMode(QListView::Adjust);
    cards_->setSelectionMode(QListView::NoSelection);
    cards_->setVerticalScrollMode(QListView::ScrollPerPixel);
    cards_->setFrameShape(QFrame::NoFrame);
    cards_->setMinimumSize(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(margin, 2, 0, 0);
    column->setSpacing(4);
    column->addWidget(caption_);
    column->addWidget(cards_, 1);
}

void Gallery::setPage(GalleryPage page) {
    cards_->clear();
    page_ = std::move(page);
    caption_->setText(page_.caption);
    caption_->setToolTip({});
    for (const GalleryCard& card : page_.cards) {
        auto* item = new QListWidgetItem(card.lines.join('\n'), cards_);
        item->setToolTip(plainTip(card.tip));
    }
}

std::vector<std::size_t> Gallery::rows() const {
    return transformed<std::size_t>(page_.cards, &GalleryCard::row);
}

void Gallery::setPictures(const RowPictures& pictures) {
    for (int index = 0; index < cards_->count(); ++index) {
        const auto found = pictures.find(page_.cards[index].row);
        if (found != pictures.end()) cards_->item(index)->setData(Qt::UserRole, found->second);
    }
}

void Gallery::setTrouble(const QString& why) {
    caption_->setText(dotted({page_.caption, Words::tr("No pictures: %1").arg(why)}));
    caption_->setToolTip(plainTip(why));
}

}  // namespace lowerdeck::views
