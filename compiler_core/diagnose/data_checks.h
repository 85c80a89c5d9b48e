#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler_core/data/data_set.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/quantize/statistics.h"

// Warnings about calibration data, and about the ranges that came of it.

namespace lowerdeck {

/// Whether the data is scarce, repeats itself, is noise, or is on a scale that the first layer was
/// not made for. It reads a few samples. `statistics` are those of `floats` on that data.
Result<std::vector<Message>> calibrationWarnings(const Graph& floats, const Statistics& statistics,
                                                 DataSet& data, const DataSource& source);

/// The float values that lose no more than a step in this type, or whose loss no reader notices.
std::optional<Interval> unclippedRange(const TensorType& type, Interval useful);
/// The share of a histogram's values that lie outside the range, in percent.
double percentOutside(const Histogram& histogram, Interval range);

struct Saturation {
    Layer layer;
    double clippedPercent = 0;
};

/// For the few worst that clip a notable share of their values on `samples`.
std::vector<Message> saturationWarnings(std::vector<Saturation> layers, std::string_view samples);
/// The same on the calibration data. It costs microseconds a node. The ranges that a repair
/// chose were measured, and are left out.
std::vector<Message> saturationWarnings(const Plan& plan, const Statistics& statistics,
                                        const std::map<std::string, Interval>& repaired = {});

/// Whether samples lie on another scale than the calibration data did. It reads a few of them.
Result<std::vector<Message>> mismatchWarnings(const Graph& floats, const Statistics& statistics,
                                              DataSet& data);

}  // namespace lowerdeck
