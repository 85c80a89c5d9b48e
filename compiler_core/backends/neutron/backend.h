#pragma once

#include "compiler_core/backends/api/family.h"
#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::neutron {

inline constexpr std::string_view backendId = "NeutronBackend";
/// The runner's plug-in that takes a .tflite file as its payload.
inline constexpr std::string_view simulatorId = "LiteRtBackend";

Family family();
const Backend& backend();
/// NXP's converter, and the payload that is made of its result.
const VendorCompiler& converter();
/// Lists the operators of a .tflite file that this back end has written itself.
Result<std::vector<SourceOperator>> readSource(const VendorInput& source);

}  // namespace lowerdeck::neutron
