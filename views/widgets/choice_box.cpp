#include "views/widgets/choice_box.h"

#include <QAbstractItemView>
#include <QStandardItemModel>
#include <QStylePainter>
#include <QStyledItemDelegate>

#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr int detailRole = Qt::UserRole + 1;
constexpr int rowMargin = 10;

class ChoicePainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool isHeading = !index.flags().testFlag(Qt::ItemIsEnabled);
        const QRect line = option.rect.adjusted(rowMargin, 0, -rowMargin, 0);
        painter->save();
        if (isHeading) {
            painter->fillRect(option.rect, theme().chrome);
        } else if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().accentWash);
        }
        painter->setFont(font(isHeading ? TextStyle::SmallStrong : TextStyle::Body));
        painter->setPen(isHeading ? theme().muted : theme().ink);
        painter->drawText(line, Qt::AlignVCenter, index.data().toString());
        painter->setFont(font(TextStyle::Small));
        painter->setPen(theme().muted);
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                          index.data(detailRole).toString());
        painter->restore();
    }
};

}  // namespace

ChoiceBox::ChoiceBox() {
    setItemDelegate(new ChoicePainter(this));
    setMaxVisibleItems(24);
    connect(this, &QComboBox::activated, this,
            [this] { Q_EMIT chosen(currentData().toString().toStdString()); });
    connect(this, &QComboBox::highlighted, this, [this](int index) {
        if (itemData(index).isValid()) Q_EMIT hovered(itemData(index).toString().toStdString());
    });
}

void ChoiceBox::hidePopup() {
    QComboBox::hidePopup();
    Q_EMIT hoverEnded();
}

void ChoiceBox::setChoices(std::vector<Choice> choices, const QString& current) {
    if (!current.isEmpty() && !isAmong(current, choices, &Choice::name))
        choices.push_back({current, current});
    if (choices != choices_) {  // or a build that ends would disturb an open list
        choices_ = std::move(choices);
        fill();
    }
    setCurrentIndex(current.isEmpty() ? -1 : findData(current));
}

void ChoiceBox::fill() {
    clear();
    const QFontMetrics titles(views::font(TextStyle::Body));
    const QFontMetrics details(views::font(TextStyle::Small));
    QString group;
    int widest = 0;
    for (const Choice& choice : choices_) {
        if (std::exchange(group, choice.group) != choice.group && !group.isEmpty()) {
            addItem(group);
            static_cast<QStandardItemModel*>(model())->item(count() - 1)->setFlags({});
        }
        addItem(choice.title, choice.name);
        setItemData(count() - 1, choice.detail, detailRole);
        setItemData(count() - 1, dotted({choice.title, choice.detail}), Qt::AccessibleTextRole);
        widest = std::max(widest, titles.horizontalAdvance(choice.title) +
                                      details.horizontalAdvance(choice.detail));
    }
    view()->setMinimumWidth(widest + 5 * rowMargin);
}

/// As QComboBox does it, but a long title is elided rather than cut off.
void ChoiceBox::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    const QRect room =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    const bool isSet = currentIndex() >= 0;
    painter.setPen(isSet && isEnabled() ? theme().ink : theme().edge);
    painter.drawText(room.adjusted(1, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(isSet ? currentText() : placeholderText(),
                                              Qt::ElideRight, room.width() - 1));
}

}  // namespace lowerdeck::views
