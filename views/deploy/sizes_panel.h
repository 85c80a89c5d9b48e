#pragma once

#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "views/widgets/node_bars.h"

class QLabel;

namespace lowerdeck::views {

/// A run's latency against the size of its inputs, and its rates if it generates text.
class SizesPanel : public NodeBars {
    Q_OBJECT

public:
    SizesPanel();

    void setResult(const RunResult& result);

private:
    explicit SizesPanel(QLabel* rates);

    QLabel* rates_;
};

}  // namespace lowerdeck::views
