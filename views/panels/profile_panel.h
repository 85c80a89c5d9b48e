#pragma once

#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "views/panels/node_bars.h"

namespace lowerdeck::views {

/// Where the time of one run went, as bars and as a table.
class ProfilePanel : public NodeBars {
    Q_OBJECT

public:
    struct Entry {
        OperatorTime time;
        Selection target;  // empty for time that belongs to no node
    };

    ProfilePanel();

    /// `subject` says what was traced, and where.
    void setProfile(const std::vector<Entry>& entries, Provenance provenance,
                    const QString& subject);
};

}  // namespace lowerdeck::views
