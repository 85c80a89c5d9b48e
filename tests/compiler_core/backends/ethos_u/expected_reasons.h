#pragma once

#include <cstdint>
#include <string_view>

namespace lowerdeck::test {

enum class Where : std::uint8_t { FloatTosa, U85, U55 };

/// Part of why some node of a test model stays on the CPU. Empty if none may.
std::string_view expectedReason(std::string_view model, Where where);

}  // namespace lowerdeck::test
