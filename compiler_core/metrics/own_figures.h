#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/metrics/answers.h"

// The text that goes to the user's scorer, and that comes back from it.

namespace lowerdeck {

/// Splits at blanks, and honours quotes and backslashes as a shell does. Nothing is expanded, and
/// a pipe or a redirection is refused.
Result<std::vector<std::string>> commandWords(std::string_view command);

/// From a JSON object of numbers, or from lines such as "mAP: 0.5", "mAP = 50%" and "mAP 0.5".
/// Other lines are passed over. Fails if there is no figure, a name comes twice, or one is NaN.
Result<NamedFigures> parseFigures(std::string_view printed);

}  // namespace lowerdeck
