#pragma once

#include <QTabWidget>

#include "app/gui/common/indexed.h"
#include "app/gui/experiments/experiments_tab.h"
#include "app/workbench/document/session.h"
#include "views/deploy/profile_panel.h"
#include "views/diagnosis/problems_panel.h"

class QPlainTextEdit;

namespace lowerdeck::views {
class EstimatesPanel;
class MemoryPanel;
class ResultsPanel;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// The times of the current run if that is of the plan, and otherwise the vendor's estimate.
views::NodeFigures timesFor(const RunHistory& runs, const views::PlanIndex& planIndex);

/// The panels under the graph: Results, Accuracy, Profile, Memory, a vendor's Estimates, a finished
/// program's Contents, the diagnoses, Experiments, Problems and Log.
class ReportTabs : public QTabWidget {
    Q_OBJECT

public:
    ReportTabs(Session& session, const PlanCache& index);

    /// Asks how fast the clock of the open trace ticked.
    void askForTraceClock();
    void askForNote();
    /// Adds the commands that start a diagnosis or an experiment.
    void addAnalysisCommands(QMenu& menu) const;

    [[nodiscard]] views::ResultsPanel& results() const { return *results_; }
    [[nodiscard]] ExperimentsTab& experiments() const { return *experiments_; }

private:
    void connectLog();
    void bringUp(QWidget* tab);
    [[nodiscard]] views::Profile profile() const;
    void showContent();
    void showRuns();
    void showProfile();
    void showEstimates();
    void showMemory();
    void connectLimits();
    void showProblems();
    void showSelection();
    void logBuild();
    void logVendor();
    void logRun(std::size_t index);

    Session& session_;
    Document& document_;
    const PlanCache& index_;
    views::ResultsPanel* results_;
    QWidget* accuracy_;
    views::ProfilePanel* profile_;
    views::EstimatesPanel* estimates_;
    views::MemoryPanel* memory_;
    enum class Drag : std::uint8_t { None, Pressed, Moved } drag_ = Drag::None;  // of a limit
    views::ProblemsPanel* problems_;
    QWidget* contents_;
    views::TableView* methods_;
    views::TableView* sizes_;
    std::vector<AnalysisPage*> diagnoses_;
    ExperimentsTab* experiments_;
    QPlainTextEdit* log_;
};

}  // namespace lowerdeck::gui
