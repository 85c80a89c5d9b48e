#include "tests/app/gui/window_fixture.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QStatusBar>
#include <QTabBar>
#include <QTest>
#include <QTreeView>

#include "tests/support/results.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

QPoint inWindow(const QWidget& widget, QPoint point) {
    return widget.mapTo(widget.window(), point);
}

/// There is no window manager to hand the focus back after a dialog or a list. Left on a closed
/// list, it closes the next one on its way out.
void giveFocus(QWidget& window) {
    const auto hasFocus = [&] { return QApplication::focusWindow() == window.windowHandle(); };
    waitUntil([&] {
        if (!hasFocus()) window.activateWindow();
        return hasFocus();
    });
}

template <typename Menu>
QPoint placeOfItem(const Menu& menu, const QString& item) {
    for (QAction* action : menu.actions()) {
        if (action->text().remove('&') == item) return menu.actionGeometry(action).center();
    }
    throw std::runtime_error("no menu item " + item.toStdString());
}

}  // namespace

WindowUser::WindowUser() {
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
    dialogWatch_.start(10);
}

WindowTest::WindowTest() {
    window.show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&window));
    document.open(must(sampleProject()));
    waitUntil([this] { return window.isSettled(); });
    QApplication::processEvents();
}

void WindowTest::fixTimes(std::size_t index) {
    RunRecord run = session.runs.all().at(index);
    Latency& latency = run.result.latency.value();
    latency.medianMs = latency.p10Ms = latency.p90Ms = 0.001;
    for (OperatorTime& time : run.result.profile)
        time.milliseconds = time.origins.empty() ? 0.001 : 1;
    document.setRun(index, std::move(run));
}

WindowUser::~WindowUser() {
    EXPECT_EQ(answers_.size(), 0) << "a question was never asked";
}

void WindowUser::settle() {
    QApplication::processEvents();
    waitUntil([this] { return page().isSettled(); });
    QApplication::processEvents();
}

void WindowUser::click(QWidget& widget, std::optional<QPoint> at, Qt::MouseButton button,
                       Qt::KeyboardModifiers modifiers) {
    QApplication::processEvents();
    if (QApplication::activePopupWidget() == nullptr) giveFocus(*widget.window());
    const QPoint point = inWindow(widget, at.value_or(QPoint(10, widget.height() / 2)));
    QTest::mouseClick(widget.window()->windowHandle(), button, modifiers, point);
}

void WindowUser::doubleClick(QWidget& widget, QPoint at) {
    QTest::mouseDClick(widget.window()->windowHandle(), Qt::LeftButton, {}, inWindow(widget, at));
    settle();
}

void WindowUser::hover(QWidget& widget, QPoint at) {
    QTest::mouseMove(widget.window()->windowHandle(), inWindow(widget, at));
}

void WindowUser::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    QWindow* handle = widget.window()->windowHandle();
    QTest::mousePress(handle, Qt::LeftButton, modifiers, inWindow(widget, from));
    QTest::mouseEvent(QTest::MouseMove, handle, Qt::NoButton, modifiers, inWindow(widget, to));
    QTest::mouseRelease(handle, Qt::LeftButton, modifiers, inWindow(widget, to));
}

void WindowUser::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    giveFocus(*page().window());
    QTest::keyClick(page().window()->windowHandle(), key, modifiers);
}

void WindowUser::type(QWidget& field, const QString& words) {
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, words);
}

void WindowUser::pick(const char* comboBox, const QString& item) {
    auto& box = named<QComboBox>(comboBox);
    const int row = std::max(box.findText(item), box.findData(item));
    ASSERT_GE(row, 0) << item.toStdString();
    click(box);
    QAbstractItemView& list = *box.view();
    ASSERT_TRUE(list.isVisible());
    const QModelIndex entry = list.model()->index(row, 0);
    list.scrollTo(entry);
    // A list ignores a release that follows its opening, unless the mouse has moved.
    const QPoint place = list.visualRect(entry).center();
    QTest::mouseMove(list.window()->windowHandle(), inWindow(*list.viewport(), place));
    click(*list.viewport(), place);
}

void WindowUser::choose(const char* comboBox, const QString& item) {
    pick(comboBox, item);
    settle();
}

QStringList WindowUser::itemsOf(const char* comboBox) {
    const auto& box = named<QComboBox>(comboBox);
    QStringList items;
    for (int row = 0; row < box.count(); ++row) items << box.itemText(row);
    return items;
}

void WindowUser::chooseFromMenu(const QString& item) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    const QPoint place = placeOfItem(*menu, item);
    const QMenu* submenu = menu->actionAt(place)->menu();
    QTest::mouseClick(menu, Qt::LeftButton, {}, place);
    if (submenu != nullptr) waitUntil([&] { return submenu->isVisible(); });
}

void WindowUser::chooseFromMenuBar(const QStringList& path) {
    click(*page().menuBar(), placeOfItem(*page().menuBar(), path.front()));
    for (const QString& item : path.mid(1)) chooseFromMenu(item);
    settle();
}

void WindowUser::showTab(const QString& title) {
    QTabBar& tabs = *named("reports").findChild<QTabBar*>();
    auto& pages = named<QTabWidget>("reports");
    for (int index = 0; index < tabs.count(); ++index) {
        const auto buttons =
            child(*pages.widget(index), "sections").findChildren<QAbstractButton*>();
        auto section = std::ranges::find(buttons, title, &QAbstractButton::text);
        if (tabs.tabText(index).startsWith(title)) section = buttons.begin();
        if (section == buttons.end()) continue;
        click(tabs, tabs.tabRect(index).center());
        QTest::qWait(1);
        if ((*section)->isVisible()) click(**section);
        ASSERT_TRUE((*section)->isChecked() && pages.currentIndex() == index)
            << title.toStdString();
        QTest::qWait(20);
        return;
    }
    FAIL() << "no page or section is called " << title.toStdString();
}

void WindowUser::deploy() {
    click(named("deploy"));
    settle();
}

void WindowUser::openFile(const Path& path) {
    whenAskedForFile(path);
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
}

QPoint WindowUser::placeOf(const QString& origin) {
    const views::Scene& scene = graph().scene();
    for (std::size_t index = 0; index < scene.diagram.nodes.size(); ++index) {
        if (!scene.diagram.nodes[index].target.origins.contains(origin)) continue;
        return graph().camera().toView(scene.arrangement.nodes[index].center()).toPoint();
    }
    throw std::runtime_error("no node holds " + origin.toStdString());
}

QRect WindowUser::rowOf(QTreeView& view, const QString& label, int column) {
    const QModelIndexList hits = view.model()->match(view.model()->index(0, column),
                                                     Qt::DisplayRole, label, 1, Qt::MatchRecursive);
    if (hits.isEmpty()) throw std::runtime_error("no row reads " + label.toStdString());
    view.scrollTo(hits.front());
    return view.visualRect(hits.front());
}

QStringList WindowUser::columnOf(QTreeView& view, int column) {
    QStringList cells;
    for (int row = 0; row < view.model()->rowCount(); ++row) {
        cells << view.model()->index(row, column).data().toString();
    }
    return cells;
}

QString WindowUser::banner(const char* name) {
    const auto& found = named<views::Banner>(name);
    return found.isVisible() ? found.message() : QString();
}

QStringList WindowUser::partitions() {
    QStringList labels;
    for (const auto& cluster : graph().scene().diagram.clusters) labels << cluster.label;
    return labels;
}

QString WindowUser::summary() {
    return child<QLabel>(*page().statusBar(), "summary").text();
}

QString WindowUser::inspected() {
    QStringList words;
    for (const QLabel* label : named("inspector").findChildren<QLabel*>()) words << label->text();
    return words.join('|');
}

void WindowUser::whenAsked(std::function<void(QWidget&)> answer) {
    answers_.push_back(std::move(answer));
}

void WindowUser::whenAskedForFile(const Path& path) {
    whenAsked([path](QWidget& dialog) {
        // All at once: typing opens a completer, which races with the folders it is listing.
        auto& field = child<QLineEdit>(dialog, "fileNameEdit");
        field.setText(path.c_str());
        QTest::keyClick(&field, Qt::Key_Return);
    });
}

void WindowUser::whenAskedToReplace(const Path& path) {
    whenAsked([path](QWidget& dialog) {
        dynamic_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
        auto& field = child<QLineEdit>(dialog, "fileNameEdit");
        field.setText(path.c_str());
        QTest::keyClick(&field, Qt::Key_Return);
    });
}

void WindowUser::whenAskedClick(const QString& button) {
    whenAsked([button](QWidget& dialog) {
        for (QAbstractButton* candidate : dialog.findChildren<QAbstractButton*>()) {
            if (candidate->text().remove('&') == button) click(*candidate);
        }
    });
}

void WindowUser::answerDialog() {
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (dialog == nullptr) return;
    if (!answers_.empty()) {
        const auto answer = std::move(answers_.front());
        answers_.pop_front();
        EXPECT_TRUE(QTest::qWaitForWindowExposed(dialog));
        EXPECT_NO_THROW(answer(*dialog));
    }
    if (dialog == nullptr || !dialog->isVisible()) return;
    ADD_FAILURE() << "a dialog is still open: " << dialog->windowTitle().toStdString();
    dialog->close();
}

QString WindowUser::verdict(const char* question) {
    return named<QAbstractButton>((std::string(question) + "Verdict").c_str()).text();
}

}  // namespace lowerdeck::test
