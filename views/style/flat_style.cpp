#include "views/style/flat_style.h"

#include <QPainter>
#include <QStyleOption>

#include "views/style/icons.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr int controlHeight = 28;
constexpr int rowHeight = 24;

bool has(const QStyleOption& option, QStyle::StateFlag flag) {
    return option.state.testFlag(flag);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

void drawControl(QPainter& painter, const QStyleOption& option) {
    const Theme& colors = theme();
    if (!has(option, QStyle::State_Enabled)) {
        drawBox(painter, option.rect, colors.chrome, colors.line);
        return;
    }
    const QColor resting = has(option, QStyle::State_MouseOver) ? colors.edge : colors.border;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool isDefault =
        button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton);
    drawBox(painter, option.rect, has(option, QStyle::State_Sunken) ? colors.hover : colors.surface,
            isDefault || hasKeyboardFocus(option) ? colors.accent : resting);
}

void drawGlyph(QPainter& painter, const QRect& around, Icon which, const QColor& color) {
    const QRect box = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, around);
    icon(which, color).paint(&painter, box);
}

void drawCheckBox(QPainter& painter, const QStyleOption& option) {
    const Theme& colors = theme();
    const bool enabled = has(option, QStyle::State_Enabled);
    if (has(option, QStyle::State_On) || has(option, QStyle::State_NoChange)) {
        const QColor fill = enabled ? colors.accent : colors.border;
        drawBox(painter, option.rect, fill, fill, 3);
        drawGlyph(painter, option.rect, has(option, QStyle::State_On) ? Icon::Check : Icon::Minus,
                  colors.surface);
    } else {
        drawBox(painter, option.rect, enabled ? colors.surface : colors.chrome,
                enabled ? colors.edge : colors.border, 3);
    }
}

void drawToolButton(QPainter& painter, const QStyleOption& option) {
    const Theme& colors = theme();
    const QColor fill = has(option, QStyle::State_Sunken) ? colors.line : colors.hover;
    drawBox(painter, option.rect, fill, hasKeyboardFocus(option) ? colors.accent : fill);
}

}  // namespace

void drawBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline,
             double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                              QPainter* painter, const QWidget* widget) const {
    switch (element) {
        case PE_PanelButtonCommand: views::drawControl(*painter, *option); break;
        case PE_PanelButtonTool: drawToolButton(*painter, *option); break;
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck: drawCheckBox(*painter, *option); break;
        case PE_FrameLineEdit:
            drawBox(*painter, option->rect, Qt::transparent,
                    has(*option, State_HasFocus) ? theme().accent : theme().border);
            break;
        case PE_IndicatorBranch:
            if (has(*option, State_Children)) {
                drawGlyph(*painter, option->rect,
                          has(*option, State_Open) ? Icon::ChevronDown : Icon::ChevronRight,
                          theme().muted);
            }
            break;
        case PE_FrameFocusRect:
            if (hasKeyboardFocus(*option) &&
                (widget == nullptr || !widget->inherits("QPushButton"))) {
                drawBox(*painter, option->rect, Qt::transparent, theme().accent, 3);
            }
            break;
        default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (control != CC_ComboBox) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    views::drawControl(*painter, *option);
    drawGlyph(*painter, subControlRect(control, option, SC_ComboBoxArrow, widget).translated(-3, 0),
              Icon::ChevronDown, has(*option, State_Enabled) ? theme().muted : theme().border);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option,
                                  const QSize& contents, const QWidget* widget) const {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
        case CT_ComboBox:
        case CT_PushButton: return (size + QSize(10, 0)).expandedTo({0, controlHeight});
        case CT_LineEdit: return size.expandedTo({0, controlHeight});
        case CT_ItemViewItem: return size.expandedTo({0, rowHeight});
        default: return size;
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option,
                                SubControl part, const QWidget* widget) const {
    const QRect box = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isLabel = control == CC_ComboBox && part == SC_ComboBoxEditField;
    return isLabel ? box.adjusted(4, 0, 0, 0) : box;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option,
                                const QWidget* widget) const {
    const QRect box = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents ? box.adjusted(4, 0, -4, 0) : box;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option,
                           const QWidget* widget) const {
    return metric == PM_MessageBoxIconSize ? controlHeight
                                           : QProxyStyle::pixelMetric(metric, option, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    switch (hint) {
        case SH_ComboBox_Popup:
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
        case SH_UnderlineShortcut: return 0;
        default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option,
                              const QWidget* widget) const {
    switch (which) {
        case SP_LineEditClearButton:
        case SP_DialogCloseButton:
        case SP_TabCloseButton: return icon(Icon::Close);
        case SP_MessageBoxWarning: return icon(Icon::Warning, theme().caution);
        case SP_MessageBoxQuestion:
        case SP_MessageBoxInformation: return icon(Icon::Note, theme().accent);
        default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

}  // namespace lowerdeck::views
