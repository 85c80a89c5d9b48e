#pragma once

#include <QMainWindow>
#include <functional>
#include <utility>
#include <vector>

#include "app/gui/recipe_bar.h"

namespace lowerdeck::gui {

class FileCommands;
class Workspace;

/// The menus, the toolbar and the panels around one document, which must outlive the window.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Document& document);

    [[nodiscard]] FileCommands& files() const { return *files_; }
    /// Whether no job is running and the graph is drawn.
    [[nodiscard]] bool isSettled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addModelMenu();
    void addHelpMenu();
    /// From now on the action is enabled exactly while `condition` holds.
    QAction* enabledWhile(std::function<bool()> condition, QAction* action);
    QAction* forModels(QAction* action);
    void showState();

    Document& document_;
    FileCommands* files_;
    EditCommands* edits_;
    Workspace* workspace_ = nullptr;
    RecipeBar::Actions shared_{};
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
};

}  // namespace lowerdeck::gui
