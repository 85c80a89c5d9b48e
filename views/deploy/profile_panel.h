#pragma once

#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/report/run_tables.h"
#include "views/widgets/node_bars.h"

class QButtonGroup;
class QLabel;

namespace lowerdeck::views {

class BlockChart;

/// Where the time of one run went.
struct Profile {
    struct Entry {
        OperatorTime time;
        Selection target;  // empty for time that belongs to no node
        QString module;
    };

    std::vector<Entry> entries;  // in the order of execution
    Provenance provenance = Provenance::Measured;
    QString subject;  // what was traced, and where
    std::optional<Latency> latency;
    report::TimeUnit unit = report::TimeUnit::Milliseconds;
};

/// A profile as bars, a timeline or the spread of its latency, beside a table.
class ProfilePanel : public NodeBars {
    Q_OBJECT

public:
    ProfilePanel();

    void setProfile(Profile profile);

protected:
    void markElsewhere(const std::vector<bool>& marked) override;

private:
    explicit ProfilePanel(QWidget* header);
    void showProfile();

    Profile profile_;
    QButtonGroup* modes_;
    QLabel* split_;
    BlockChart* timeline_;
    BlockChart* spread_;
};

}  // namespace lowerdeck::views
