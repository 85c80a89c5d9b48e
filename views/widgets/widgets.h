#pragma once

#include <QWidget>
#include <cstdint>
#include <functional>
#include <vector>

#include "compiler_core/base/message.h"
#include "views/style/icons.h"

class QButtonGroup;
class QLabel;
class QSplitter;
class QToolButton;

// The small parts that panels are made of.

namespace lowerdeck::views {

/// A label that never takes its text for markup. See `applyTheme` for the roles.
QLabel* plainLabel(const QString& words = {}, const char* role = nullptr);
/// The same, wrapped and selectable. A long word does not widen its panel.
QLabel* paragraph(const QString& words = {}, const char* role = nullptr);
/// A flat button whose tooltip names the action's key.
QToolButton* toolButton(QAction* action);

/// A small text button, of which several make a switch.
QToolButton* segment(QAction* action);
QToolButton* segment(const QString& name, const QString& title);
/// Gives `header` a row with such a switch at its left. Each pair is an object name and a title.
QButtonGroup* segments(QWidget& header, const std::vector<std::pair<const char*, QString>>& names);

/// The parts from left to right. They share the width in the proportion of `sizes`.
QSplitter* sideBySide(const QList<QWidget*>& parts, const QList<int>& sizes);
/// Fills `page` with a header, which may be null, above a body that takes the rest. Returns `page`.
QWidget* withHeader(QWidget* page, QWidget* header, QWidget* body);

/// Calls `listen` with true when the pointer comes onto the widget, and with false when it leaves.
void onHover(QWidget& widget, std::function<void(bool over)> listen);

/// What a panel shows while it has nothing to show: the headline says so, the hint what to do.
void paintEmptyState(QPainter& painter, const QRect& box, Icon picture, const QString& headline,
                     const QString& hint);

class EmptyState : public QWidget {
public:
    EmptyState(Icon picture, QString headline, QString hint);

    void setWords(QString headline, QString hint);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon picture_;
    QString headline_;
    QString hint_;
};

QIcon iconOf(Severity severity);

/// A message on a tinted ground, hidden while there is none.
class Banner : public QWidget {
public:
    explicit Banner(Severity severity);

    void setMessage(const QString& words);
    [[nodiscard]] QString message() const;
    void addButton(QWidget* button);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity severity_;
    QLabel* label_;
};

}  // namespace lowerdeck::views
