#pragma once

#include <QTabWidget>
#include <map>

#include "app/gui/common/analysis_page.h"
#include "app/gui/common/indexed.h"
#include "app/gui/pages/runs_section.h"

class QAbstractButton;
class QMenu;

namespace lowerdeck::gui {

/// In the order that they are shown, page after page.
enum class Section : std::uint8_t {
    Runs,
    Search,
    Targets,
    Log,
    Scores,
    Generated,
    LayerErrors,
    Sensitivity,
    BoardCheck,
    Bisect,
    Summary,
    Profile,
    Sizes,
    Estimates,
    Memory,
    Contents,
    Causes,
    Remedies,
};

/// The five pages under the graph: Runs, Accuracy, Speed, Memory and Problems. Each has the tools
/// that answer its question, as sections.
class ReportPages : public QTabWidget {
    Q_OBJECT

public:
    ReportPages(Session& session, const PlanCache& index);

    [[nodiscard]] Section current() const;
    /// Brings it to the front, if the document has such a section.
    void setCurrent(Section section);
    /// The same, and shows the dock too.
    void bringUp(Section section);
    /// Starts the diagnosis or the experiment of that section.
    [[nodiscard]] QAction* commandOf(Section section) const;
    void addAnalysisCommands(QMenu& menu);
    [[nodiscard]] RunsSection& runs() const { return *runs_; }

private:
    struct Entry {
        int page = 0;
        QAbstractButton* button = nullptr;
        QWidget* body = nullptr;
    };

    void addPage(const QString& title,
                 const std::vector<std::tuple<Section, QString, QWidget*>>& sections);
    void offer(Section section, bool offered);
    void showContent();
    void followEstimate();
    void followRun();

    Session& session_;
    Document& document_;
    RunsSection* runs_;
    std::map<Section, Entry> entries_;
};

}  // namespace lowerdeck::gui
