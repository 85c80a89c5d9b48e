#pragma once

#include <cstdint>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::ethos_u {

/// Whose limits apply. A U65 has those of a U55.
enum class Chip : std::uint8_t { AnyTosa, U55, U85 };

const Backend& backendFor(Chip chip);

inline constexpr std::string_view tosaDelegate = "TOSABackend";
inline constexpr std::string_view ethosUDelegate = "EthosUBackend";

}  // namespace lowerdeck::ethos_u
