#pragma once

#include <QString>
#include <cstdint>
#include <vector>

#include "compiler_core/base/result.h"

// Lists of numbers as people type them: "0.485, 0.456, 0.406", "1/255", "1x3x224x224".

namespace lowerdeck::gui {

/// Errors name the `field`. An empty text is an empty list.
Result<std::vector<double>> parseNumbers(const QString& typed, const QString& field);
Result<std::vector<std::int64_t>> parseWholeNumbers(const QString& typed, const QString& field,
                                                    std::int64_t least = 1);

/// Text that parses back to exactly these numbers.
QString listText(const std::vector<double>& numbers);
QString listText(const std::vector<std::int64_t>& numbers);

}  // namespace lowerdeck::gui
