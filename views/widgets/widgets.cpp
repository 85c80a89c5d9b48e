#include "views/widgets/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QSplitter>
#include <QToolButton>

#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

QColor hueOf(Severity severity) {
    if (severity == Severity::Error) return theme().danger;
    return severity == Severity::Warning ? theme().cpu : theme().accent;
}

class HoverFilter : public QObject {
public:
    HoverFilter(QWidget& widget, std::function<void(bool)> listen)
        : QObject(&widget), listen_(std::move(listen)) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
            listen_(event->type() == QEvent::Enter);
        return false;
    }

private:
    std::function<void(bool)> listen_;
};

}  // namespace

QLabel* plainLabel(const QString& words, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(words);
    if (role != nullptr) label->setProperty("role", role);
    return label;
}

QLabel* paragraph(const QString& words, const char* role) {
    QLabel* label = plainLabel(words, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    return label;
}

QToolButton* toolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setMinimumSize(28, 28);
    button->setFocusPolicy(Qt::TabFocus);
    if (!action->shortcut().isEmpty()) {
        action->setToolTip(QString("%1 (%2)").arg(
            action->toolTip(), action->shortcut().toString(QKeySequence::NativeText)));
    }
    return button;
}

QToolButton* segment(QAction* action) {
    auto* button = new QToolButton;
    button->setProperty("role", "segment");
    button->setFocusPolicy(Qt::TabFocus);
    if (action != nullptr) button->setDefaultAction(action);
    return button;
}

QToolButton* segment(const QString& name, const QString& title) {
    QToolButton* button = segment(nullptr);
    button->setObjectName(name);
    button->setText(title);
    return button;
}

QButtonGroup* segments(QWidget& header, const std::vector<std::pair<const char*, QString>>& names) {
    auto* group = new QButtonGroup(&header);
    auto* row = new QHBoxLayout(&header);
    row->setContentsMargins(10, 5, 12, 0);
    row->setSpacing(2);
    for (const auto& [name, title] : names) {
        QToolButton* button = segment(name, title);
        button->setCheckable(true);
        button->setChecked(row->isEmpty());
        group->addButton(button, row->count());
        row->addWidget(button);
    }
    row->addStretch();
    return group;
}

QSplitter* sideBySide(const QList<QWidget*>& parts, const QList<int>& sizes) {
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    for (QWidget* part : parts) splitter->addWidget(part);
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* withHeader(QWidget* page, QWidget* header, QWidget* body) {
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    if (header != nullptr) column->addWidget(header);
    column->addWidget(body, 1);
    return page;
}

void onHover(QWidget& widget, std::function<void(bool over)> listen) {
    widget.installEventFilter(new HoverFilter(widget, std::move(listen)));
}

void paintEmptyState(QPainter& painter, const QRect& box, Icon picture, const QString& headline,
                     const QString& hint) {
    const int width = std::min(box.width() - 32, 440);
    const QRect column(box.center().x() - width / 2, box.center().y() - 46, width, box.height());
    icon(picture, theme().border).paint(&painter, {box.center().x() - 16, column.top(), 32, 32});
    const int flags = Qt::AlignHCenter | Qt::TextWordWrap;
    QRect used;
    painter.setFont(font(TextStyle::Strong));
    painter.setPen(theme().ink);
    painter.drawText(column.translated(0, 42), flags, headline, &used);
    painter.setFont(font(TextStyle::Body));
    painter.setPen(theme().muted);
    painter.drawText(column.translated(0, 46 + used.height()), flags, hint);
}

EmptyState::EmptyState(Icon picture, QString headline, QString hint) : picture_(picture) {
    setWords(std::move(headline), std::move(hint));
}

void EmptyState::setWords(QString headline, QString hint) {
    headline_ = std::move(headline);
    hint_ = std::move(hint);
    setAccessibleName(headline_);
    setAccessibleDescription(hint_);
    update();
}

void EmptyState::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintEmptyState(painter, rect(), picture_, headline_, hint_);
}

QIcon iconOf(Severity severity) {
    switch (severity) {
        case Severity::Error: return icon(Icon::Error, theme().danger);
        case Severity::Warning: return icon(Icon::Warning, theme().caution);
        case Severity::Note: return icon(Icon::Note, theme().accent);
    }
    return {};
}

Banner::Banner(Severity severity) : severity_(severity), label_(paragraph()) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(34, 3, 6, 3);
    label_->setContentsMargins(0, 4, 0, 4);
    row->addWidget(label_, 1);
    hide();
}

void Banner::setMessage(const QString& words) {
    label_->setText(words);
    setVisible(!words.isEmpty());
}

QString Banner::message() const {
    return label_->text();
}

void Banner::addButton(QWidget* button) {
    layout()->addWidget(button);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().wash(hueOf(severity_), 0.11F));
    painter.fillRect(0, 0, 3, height(), hueOf(severity_));
    iconOf(severity_).paint(&painter, {11, (height() - 16) / 2, 16, 16});
}

}  // namespace lowerdeck::views
