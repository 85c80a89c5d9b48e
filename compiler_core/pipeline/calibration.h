#pragma once

#include "compiler_core/pipeline/compile.h"
#include "compiler_core/quantize/calibrate.h"

namespace lowerdeck {

/// Samples for calibrating or tuning. Raw files hold logical values, in the recipe's dim order.
Result<std::unique_ptr<DataSet>> openCalibrationData(const Model& model, const Recipe& recipe,
                                                     const DataSource& source,
                                                     DataHints hints = {});

/// `known`, with the ranges that the recipe needs besides. No range depends on what was known.
Result<Statistics> calibrateFor(const Model& model, const Recipe& recipe, DataSet& data,
                                Statistics known = {}, const Progress& progress = {});

}  // namespace lowerdeck
