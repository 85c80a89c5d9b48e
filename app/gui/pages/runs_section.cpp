#include "app/gui/pages/runs_section.h"

#include <QAction>
#include <QInputDialog>

#include "app/gui/results/run_comparison.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

RunsSection::RunsSection(Session& session)
    : session_(session),
      compare_(new QAction(tr("Compare Two R&uns"), this)),
      rename_(new QAction(tr("Re&name Run…"), this)),
      delete_(new QAction(tr("Delete Runs"), this)) {
    compare_->setIconText(tr("Compare"));
    compare_->setToolTip(
        tr("Compares the two marked runs, or the marked one with the one before it. Ctrl-click "
           "marks a second."));
    rename_->setIconText(tr("Rename…"));
    rename_->setShortcut(Qt::Key_F2);
    delete_->setIconText(tr("Delete"));
    delete_->setToolTip(tr("Deletes the marked runs. Undo brings them back."));
    delete_->setShortcut(QKeySequence::Delete);
    delete_->setShortcutContext(Qt::WidgetShortcut);
    for (QAction* action : commands()) addCommand(action);
    connect(compare_, &QAction::triggered, this, &RunsSection::compare);
    connect(rename_, &QAction::triggered, this, &RunsSection::rename);
    connect(delete_, &QAction::triggered, this, &RunsSection::remove);
    connect(this, &ResultsPanel::chosen, &session.runs, &RunHistory::restore);
    connect(this, &ResultsPanel::selectedChanged, this, &RunsSection::enableCommands);
    connect(&session.runs, &RunHistory::changed, this, &RunsSection::showRuns);
    connect(&session.document, &Document::opened, this, &RunsSection::showRuns);
    showRuns();
}

void RunsSection::showRuns() {
    setRuns(session_.runs.all(), session_.runs.current());
    enableCommands();
}

void RunsSection::enableCommands() {
    const std::size_t marked = selected().size();
    compare_->setEnabled(RunComparison::isPossible(session_.document) && marked <= 2);
    rename_->setEnabled(marked == 1);
    delete_->setEnabled(marked > 0);
}

void RunsSection::compare() {
    const std::vector<std::size_t> marked = selected();
    const std::size_t later =
        std::max<std::size_t>(marked.empty() ? session_.runs.all().size() - 1 : marked.back(), 1);
    Q_EMIT comparisonRequested({marked.size() == 2 ? marked.front() : later - 1, later});
}

void RunsSection::rename() {
    const std::size_t run = selected().at(0);
    const std::size_t number = session_.runs.number(run);
    bool accepted = false;
    const QString name = QInputDialog::getText(
        this, tr("Rename Run"), tr("A name for run %1:").arg(number), QLineEdit::Normal,
        views::text(session_.runs.all()[run].note), &accepted);
    if (const auto index = session_.runs.withNumber(number); accepted && index)
        session_.runs.setNote(*index, name.trimmed().toStdString());
}

void RunsSection::remove() {
    const std::vector<std::size_t> marked = selected();
    session_.document.deleteRuns(
        marked, marked.size() == 1 ? tr("Delete Run %1").arg(session_.runs.number(marked.front()))
                                   : tr("Delete Runs"));
}

}  // namespace lowerdeck::gui
