#pragma once

#include <QTimer>
#include <deque>
#include <functional>

#include "app/gui/unattended.h"
#include "app/gui/window/main_window.h"
#include "app/workbench/document/session.h"
#include "tests/support/paths.h"
#include "tests/views/qt_support.h"
#include "views/graph/graph_view.h"

class QTreeView;

namespace lowerdeck::test {

/// Uses a window through mouse and key events alone.
class WindowUser : public testing::Test {
protected:
    WindowUser();
    ~WindowUser() override;

    [[nodiscard]] virtual gui::MainWindow& page() = 0;

    template <typename Widget = QWidget>
    static Widget& child(const QWidget& parent, const char* name) {
        auto* found = dynamic_cast<Widget*>(parent.findChild<QWidget*>(name));
        if (found == nullptr) throw std::runtime_error(std::string("no widget named ") + name);
        return *found;
    }
    template <typename Widget = QWidget>
    Widget& named(const char* name) {
        return child<Widget>(page(), name);
    }
    views::GraphView& graph() { return named<views::GraphView>("graph"); }

    /// Waits until no work is left and all is drawn.
    void settle();
    /// Events go to the widget's window, so a widget that is hidden or covered does not get them.
    static void click(QWidget& widget, std::optional<QPoint> at = {},
                      Qt::MouseButton button = Qt::LeftButton,
                      Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QWidget& widget, QPoint at);
    static void hover(QWidget& widget, QPoint at);
    static void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces what the field holds.
    static void type(QWidget& field, const QString& words);
    /// Clicks the entry with this title or name, and does not wait for what that starts.
    void pick(const char* comboBox, const QString& item);
    void choose(const char* comboBox, const QString& item);
    QStringList itemsOf(const char* comboBox);
    /// Clicks an item of the menu that is open.
    static void chooseFromMenu(const QString& item);
    void chooseFromMenuBar(const QStringList& path);
    /// A page, or a section of one.
    void showTab(const QString& title);
    void deploy();
    void openFile(const Path& path);

    /// The middle of the first drawn node that holds this exported one.
    QPoint placeOf(const QString& origin);
    static QRect rowOf(QTreeView& view, const QString& label, int column = 0);
    static QStringList columnOf(QTreeView& view, int column);
    QString banner(const char* name);
    /// The labels of the frames in the graph.
    QStringList partitions();
    QString summary();
    /// What the strip says of "accuracy", "ram", "flash" or "latency".
    QString verdict(const char* question);
    /// All that the inspector reads.
    QString inspected();

    /// How to answer the next dialog. One that nobody expects fails the test.
    void whenAsked(std::function<void(QWidget& dialog)> answer);
    void whenAskedForFile(const Path& path);
    /// Names a file that exists, and agrees to replace it.
    void whenAskedToReplace(const Path& path);
    void whenAskedClick(const QString& button);

    TemporaryFolder folder;

private:
    void answerDialog();

    std::deque<std::function<void(QWidget&)>> answers_;
    QTimer dialogWatch_;
};

/// The real window on the sample.
class WindowTest : public WindowUser {
protected:
    WindowTest();

    gui::MainWindow& page() override { return window; }

    /// Replaces what the run measured, so that no click depends on it.
    void fixTimes(std::size_t index);

    Session session;
    Document& document = session.document;
    gui::MainWindow window{session, gui::smallScreen};
};

}  // namespace lowerdeck::test
