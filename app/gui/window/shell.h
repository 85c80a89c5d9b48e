#pragma once

#include <QStackedWidget>
#include <memory>

#include "app/gui/window/main_window.h"
#include "app/workbench/document/recovery.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {

struct Appearance {
    views::Shade shade = views::Shade::Light;
    QString language = "en";
};

/// The user's last choice, or else the desktop's language.
Appearance preferredAppearance();
Result<void> apply(const Appearance& appearance);

/// The top-level window: a tab for each document.
class Shell : public QStackedWidget {
    Q_OBJECT

public:
    /// `appearance` has been applied already. With no `size` it is where the user left it.
    explicit Shell(Appearance appearance, QSize size = {});

    /// It becomes the current one, and shows the welcome page.
    MainWindow& addTab(const Path& orphanFolder = {});
    [[nodiscard]] MainWindow& page() const { return *tabs_.at(currentIndex())->page; }
    [[nodiscard]] Session& session() const { return tabs_.at(currentIndex())->session; }
    [[nodiscard]] Document& document() const { return session().document; }
    /// Asks about any unsaved work that a crash left.
    void offerRecovery();
    /// Makes each tab's widgets anew. The sessions, with their results and their jobs, are not
    /// touched.
    void setAppearance(const Appearance& appearance);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Tab {
        explicit Tab(const Path& orphanFolder) : recovery(session.document, orphanFolder) {}

        Session session;
        Recovery recovery;
        std::unique_ptr<MainWindow> page;
    };

    void makePage(Tab& tab, int index, const QVariantMap& layout);
    void addActions(MainWindow& page);
    void closeTab(int index);
    void showTabs();

    Appearance appearance_;
    std::vector<std::unique_ptr<Tab>> tabs_;
};

}  // namespace lowerdeck::gui
