#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler_core/ir/origin.h"

namespace lowerdeck::importing {

/// An exported node's name, kind, module and source line.
Origin originOf(const nlohmann::json& node);

}  // namespace lowerdeck::importing
