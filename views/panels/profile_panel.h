#pragma once

#include <QStackedWidget>
#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "views/selection.h"

namespace lowerdeck::views {

class BarChart;
class TableView;

/// Where the time of one run went, as bars and as a table.
class ProfilePanel : public QStackedWidget {
    Q_OBJECT

public:
    struct Entry {
        OperatorTime time;
        Selection target;  // empty for time that belongs to no node
    };

    explicit ProfilePanel(QWidget* parent = nullptr);

    /// `subject` says what was traced, and where.
    void setProfile(std::vector<Entry> entries, Provenance provenance, const QString& subject);
    void setSelection(const Selection& selection);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

private:
    void pick(std::size_t index);

    BarChart* chart_;
    TableView* table_;
    std::vector<Entry> entries_;
};

}  // namespace lowerdeck::views
