#pragma once

// Names and numbers as they occur in data sets.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// The value of "7", "007" and "-7" or, as spreadsheets and NumPy write it, "7,0" and "7.00e+00".
std::optional<std::int64_t> wholeNumber(std::string_view text);

/// Alphabetical, but with runs of digits compared by value: "2.bin" comes before "10.bin".
bool naturallyBefore(std::string_view left, std::string_view right);

/// Trimmed, on one line, and with spaces for the no-break spaces of text from a web page.
std::string withPlainBlanks(std::string_view text);

/// "train", "val" and their like.
bool isSplitName(std::string_view name);

/// In lower case, with its dot.
std::string extensionOf(const Path& path);

/// "'a', 'b', 'c' and 4 more", for a message.
std::string quotedList(std::span<const std::string> names);

}  // namespace lowerdeck
