#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::ethos_u {

/// Whose limits apply. A U65 has those of a U55.
enum class Chip : std::uint8_t { AnyTosa, U55, U85 };

Family family();
const Backend& backendFor(Chip chip);
/// The value of an option of the recipe's Ethos-U.
std::string optionOf(const Recipe& recipe, std::string_view name);

inline constexpr std::string_view tosaDelegate = "TOSABackend";
inline constexpr std::string_view ethosUDelegate = "EthosUBackend";

}  // namespace lowerdeck::ethos_u
