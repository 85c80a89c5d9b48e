#pragma once

#include <QWidget>
#include <optional>

#include "compiler_core/quantize/statistics.h"

namespace lowerdeck::views {

/// One value's distribution on a logarithmic scale, over the band that its integer type can hold.
class HistogramView : public QWidget {
public:
    HistogramView(Histogram histogram, std::optional<Interval> representable);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Histogram histogram_;
    std::optional<Interval> representable_;
};

}  // namespace lowerdeck::views
