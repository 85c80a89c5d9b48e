#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::neutron {

inline constexpr std::string_view backendId = "NeutronBackend";
/// The runner's plug-in that takes a .tflite file as its payload.
inline constexpr std::string_view simulatorId = "LiteRtBackend";

const Backend& backend();

}  // namespace lowerdeck::neutron
