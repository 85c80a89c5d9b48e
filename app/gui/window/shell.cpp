#include "app/gui/window/shell.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>

#include "app/gui/common/preferences.h"
#include "app/gui/models/file_commands.h"
#include "app/gui/window/workspace.h"
#include "views/common/languages.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::Shade;

Appearance preferredAppearance() {
    Appearance appearance{preference("theme") == "dark" ? Shade::Dark : Shade::Light,
                          views::systemLanguage()};
    for (const views::Language& language : views::languages()) {
        if (preference("language") == language.code) appearance.language = language.code;
    }
    return appearance;
}

Result<void> apply(const Appearance& appearance) {
    views::applyTheme(appearance.shade);
    return views::applyLanguage(appearance.language);
}

Shell::Shell(Appearance appearance, QSize size) : appearance_(std::move(appearance)) {
    resize(size.isValid() ? size : usualWindowSize());
    if (!size.isValid()) restoreGeometry(preference("geometry").toByteArray());
    setWindowIcon(views::icon(views::Icon::Logo, views::theme().accent));
    connect(this, &QStackedWidget::currentChanged, this, &Shell::showTabs, Qt::QueuedConnection);
    addTab();
}

MainWindow& Shell::addTab(const Path& orphanFolder) {
    if (!tabs_.empty()) page().workspace().endComparison();  // which hides the side panels
    const QVariantMap layout = tabs_.empty() ? preference("layout").toMap() : page().layoutState();
    Tab& tab = *tabs_.emplace_back(std::make_unique<Tab>(orphanFolder));
    makePage(tab, count(), layout);
    for (const auto signal : {&Document::opened, &Document::modifiedChanged})
        connect(&tab.session.document, signal, this, &Shell::showTabs);
    setCurrentWidget(tab.page.get());
    showTabs();
    return *tab.page;
}

void Shell::makePage(Tab& tab, int index, const QVariantMap& layout) {
    tab.page = std::make_unique<MainWindow>(tab.session, size());
    MainWindow& page = *tab.page;
    page.setWindowFlags(Qt::Widget);
    page.restoreLayout(layout);
    page.files().openBeside([this]() -> FileCommands& { return addTab().files(); });
    addActions(page);
    insertWidget(index, &page);
}

/// Whatever may destroy a page is queued, since it is asked for from inside that page.
void Shell::addActions(MainWindow& page) {
    const auto later = [this](QAction* action, auto perform) {
        connect(action, &QAction::triggered, this, std::move(perform), Qt::QueuedConnection);
        return action;
    };
    auto* file = page.findChild<QMenu*>("fileMenu");
    const auto addToFile = [&](const QString& title, const QKeySequence& key, auto perform) {
        auto* action = new QAction(title, file);
        action->setShortcut(key);
        file->insertAction(file->actions().constLast(), action);
        return later(action, perform);
    };
    QAction* fresh = addToFile(tr("New Tab"), Qt::CTRL | Qt::Key_T,
                               [this] { addTab().centralWidget()->setFocus(); });
    addToFile(tr("Next Tab"), Qt::CTRL | Qt::Key_PageDown,
              [this] { setCurrentIndex((currentIndex() + 1) % count()); });
    addToFile(tr("Previous Tab"), Qt::CTRL | Qt::Key_PageUp,
              [this] { setCurrentIndex((currentIndex() + count() - 1) % count()); });
    addToFile(tr("Close Tab"), Qt::CTRL | Qt::Key_W, [this] { closeTab(currentIndex()); });

    auto* view = page.findChild<QMenu*>("viewMenu");
    const auto addChoice = [&](QMenu* menu, const QString& title, const Appearance& wanted) {
        QAction* action = later(menu->addAction(title), [this, wanted] {
            setPreference("theme", wanted.shade == Shade::Dark ? "dark" : "light");
            setPreference("language", wanted.language);
            setAppearance(wanted);
        });
        action->setCheckable(true);
        action->setChecked(wanted.shade == appearance_.shade &&
                           wanted.language == appearance_.language);
    };
    QMenu* themes = view->addMenu(tr("&Theme"));
    addChoice(themes, tr("Light"), {Shade::Light, appearance_.language});
    addChoice(themes, tr("Dark"), {Shade::Dark, appearance_.language});
    QMenu* languages = view->addMenu(tr("&Language"));
    for (const views::Language& language : views::languages())
        addChoice(languages, language.title, {appearance_.shade, language.code});

    // The tabs share the menus' row, since height is scarce on a laptop.
    auto* strip = new QTabBar;
    strip->setObjectName("documents");
    strip->setAccessibleName(tr("Open models"));
    strip->setDrawBase(false);
    strip->setExpanding(false);
    strip->setElideMode(Qt::ElideMiddle);
    strip->setTabsClosable(true);
    strip->setFocusPolicy(Qt::NoFocus);
    strip->setUsesScrollButtons(true);
    strip->setMaximumWidth(std::max(width() - 520, 400));
    connect(strip, &QTabBar::tabBarClicked, this, &QStackedWidget::setCurrentIndex,
            Qt::QueuedConnection);
    connect(strip, &QTabBar::tabCloseRequested, this, &Shell::closeTab, Qt::QueuedConnection);
    fresh->setIcon(views::icon(views::Icon::Plus));
    QToolButton* plus = views::toolButton(fresh);
    plus->setFixedSize(24, 24);
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(strip);
    row->addWidget(plus);
    page.menuBar()->setCornerWidget(corner);
}

void Shell::showTabs() {
    if (count() == 0 || count() != std::ssize(tabs_)) return;
    auto* strip = page().findChild<QTabBar*>("documents");
    while (strip->count() > count()) strip->removeTab(0);
    while (strip->count() < count()) strip->addTab({});
    for (int index = 0; index < count(); ++index) {
        const Tab& tab = *tabs_[index];
        strip->setTabText(index, views::withoutMnemonics(tab.page->name()) +
                                     (tab.session.document.modified() ? " •" : ""));
        strip->setTabToolTip(
            index, views::plainTip(views::text(tab.session.document.project().model.location)));
    }
    strip->setCurrentIndex(currentIndex());
    page().menuBar()->setCornerWidget(
        strip->parentWidget());  // which makes it measure the corner again
    setWindowTitle(page().name() + "[*] – Lowerdeck");
    setWindowModified(document().modified());
}

void Shell::closeTab(int index) {
    if (index >= count()) return;
    if (tabs_[index]->session.document.modified()) setCurrentIndex(index);
    if (!tabs_[index]->page->files().mayDiscard()) return;
    if (count() == 1) addTab();
    const std::unique_ptr<Tab> closed = std::move(tabs_[index]);
    tabs_.erase(tabs_.begin() + index);
    closed->session.document.disconnect(this);
    removeWidget(closed->page.get());
    showTabs();
}

void Shell::setAppearance(const Appearance& appearance) {
    const int current = currentIndex();
    std::vector<std::pair<Workspace::ViewState, QVariantMap>> states;
    for (const std::unique_ptr<Tab>& tab : tabs_) {
        Workspace& workspace = tab->page->workspace();
        Workspace::ViewState view = workspace.viewState();
        workspace.endComparison();  // which brings the side panels back
        states.emplace_back(std::move(view), tab->page->layoutState());
        tab->page.reset();
    }
    appearance_ = appearance;
    const Result<void> applied = apply(appearance);
    for (int index = 0; index < std::ssize(tabs_); ++index) {
        makePage(*tabs_[index], index, states[index].second);
        tabs_[index]->page->workspace().restore(states[index].first);
    }
    setCurrentIndex(current);
    showTabs();
    if (!applied) session().reportFailure(applied.error());
}

void Shell::offerRecovery() {
    for (const Recovery::Orphan& orphan : Recovery::orphans()) {
        const QString name = views::fileName(orphan.file.empty() ? orphan.project.model.location
                                                                 : orphan.file.native());
        QMessageBox box(
            QMessageBox::Question, tr("Unsaved Work"),
            tr("Lowerdeck ended before the work on %1 was saved. Recover its recipe and runs?")
                .arg(name),
            QMessageBox::NoButton, this);
        box.setTextFormat(Qt::PlainText);
        QPushButton* recover = box.addButton(tr("Recover"), QMessageBox::AcceptRole);
        const QPushButton* discard = box.addButton(tr("Discard"), QMessageBox::DestructiveRole);
        box.addButton(tr("Ask Me Next Time"), QMessageBox::RejectRole);
        box.setDefaultButton(recover);
        box.exec();
        if (box.clickedButton() == recover)
            addTab(orphan.folder).files().openAsking(orphan.project, orphan.file);
        if (box.clickedButton() == discard) Recovery::discard(orphan);
    }
}

void Shell::closeEvent(QCloseEvent* event) {
    page().workspace().endComparison();
    setPreference("layout", page().layoutState());
    setPreference("geometry", saveGeometry());
    for (const std::unique_ptr<Tab>& tab : tabs_) {
        if (tab->session.document.modified()) setCurrentWidget(tab->page.get());
        if (tab->page->files().mayDiscard()) continue;
        event->ignore();
        return;
    }
}

}  // namespace lowerdeck::gui
