#pragma once

#include <QTabWidget>
#include <optional>

#include "app/workbench/document/document.h"
#include "compiler_core/inspect/profile.h"
#include "views/deploy/profile_panel.h"
#include "views/diagnosis/problems_panel.h"
#include "views/memory/memory_use.h"

class QPlainTextEdit;

namespace lowerdeck::views {
class EstimatesPanel;
class MemoryPanel;
class ResultsPanel;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// The times of the current run if that is of the plan, and otherwise the vendor's estimate.
views::NodeFigures timesFor(const Document& document, const views::Compiled& compiled);

/// The panels under the graph: Results, Accuracy, Profile, Memory, Problems, Log, a vendor's
/// Estimates, and a finished program's Contents.
class ReportTabs : public QTabWidget {
    Q_OBJECT

public:
    /// `compiled` is kept up to date by the owner, before the document's signals arrive here.
    ReportTabs(Document& document, const std::optional<views::Compiled>& compiled);

    void log(const QString& line);
    /// Asks how fast the clock of the open trace ticked.
    void askForTraceClock();
    void askForNote();
    /// Puts it beside the runs.
    void addRunCommand(QAction* action);

    /// What the tabs show. The last needs a plan.
    [[nodiscard]] views::Profile profile() const;
    [[nodiscard]] std::vector<views::Problem> problems() const;
    [[nodiscard]] views::MemoryUse memory() const;

private:
    void showSubject();
    void showRuns();
    void showProfile();
    void showEstimates();
    void showMemory();
    void showProblems();
    void showSelection();
    void logBuild();
    void logVendor();
    void logRun(std::size_t index);

    Document& document_;
    const std::optional<views::Compiled>& compiled_;
    double traceClockHz_ = nanosecondClockHz;
    views::ResultsPanel* results_;
    QWidget* accuracy_;
    views::ProfilePanel* profile_;
    views::EstimatesPanel* estimates_;
    views::MemoryPanel* memory_;
    views::ProblemsPanel* problems_;
    QWidget* contents_;
    views::TableView* methods_;
    views::TableView* sizes_;
    QPlainTextEdit* log_;
};

}  // namespace lowerdeck::gui
