#pragma once

#include <QMainWindow>
#include <functional>
#include <utility>
#include <vector>

#include "app/gui/window/recipe_bar.h"
#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

class FileCommands;
class Workspace;

QSize usualWindowSize();

/// The menus, the toolbar and the panels around one session, which must outlive the window.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The panels share out `size`, or else what suits the screen.
    explicit MainWindow(Session& session, QSize size = {});

    [[nodiscard]] FileCommands& files() const { return *files_; }
    [[nodiscard]] Workspace& workspace() const { return *workspace_; }
    /// "model.pt2", or "Welcome".
    [[nodiscard]] QString name() const;
    /// The places of the panels, and the graph's switches.
    [[nodiscard]] QVariantMap layoutState() const;
    void restoreLayout(const QVariantMap& state);
    /// Whether no job is running and the graph is drawn.
    [[nodiscard]] bool isSettled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addExportMenu(QMenu& file);
    void addEditMenu();
    void addViewMenu();
    void addModelMenu();
    void addHelpMenu();
    /// From now on the action is enabled exactly while `condition` holds.
    QAction* enabledWhile(std::function<bool()> condition, QAction* action);
    QAction* forModels(QAction* action);
    void showState();
    /// The welcome page has the window to itself.
    void showPanels();
    void showRecent();
    void exportReport(const QString& title, const QString& filter, const QString& suffix);
    void copyCommandLine();
    void askForTraceClock();

    Session& session_;
    Document& document_;
    FileCommands* files_;
    EditCommands* edits_;
    Workspace* workspace_ = nullptr;
    ToolbarActions shared_{};
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
    QMenu* recent_ = nullptr;
    QByteArray usualPanels_;
    QByteArray panels_;  // while the welcome page hides them
};

}  // namespace lowerdeck::gui
