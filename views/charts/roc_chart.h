#pragma once

#include <QPolygonF>
#include <QWidget>

#include "compiler_core/metrics/answers.h"

namespace lowerdeck::views {

/// Anomalies found against false alarms, or a detector's precision against its recall, for a run
/// and, dashed, its baseline.
class RocChart : public QWidget {
public:
    RocChart();

    /// `baseline` may be null.
    void setAnswers(const Answers& answers, const Answers* baseline, QString legend);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPolygonF run_;
    QPolygonF baseline_;
    QString legend_;
    bool ofBoxes_ = false;
};

}  // namespace lowerdeck::views
