#pragma once

#include <array>

#include "app/workbench/document/session.h"
#include "views/deploy/results_panel.h"

namespace lowerdeck::gui {

/// The project's runs, and what can be done with them.
class RunsSection : public views::ResultsPanel {
    Q_OBJECT

public:
    explicit RunsSection(Session& session);

    /// Compare, Rename and Delete.
    [[nodiscard]] QList<QAction*> commands() const { return {compare_, rename_, delete_}; }

Q_SIGNALS:
    void comparisonRequested(std::array<std::size_t, 2> runs);

private:
    void showRuns();
    void enableCommands();
    void compare();
    void rename();
    void remove();

    Session& session_;
    QAction* compare_;
    QAction* rename_;
    QAction* delete_;
};

}  // namespace lowerdeck::gui
