#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler_core/import/pt2/archive.h"
#include "compiler_core/ir/types/aten.h"

namespace lowerdeck::importing {

/// The static shape of each named input: as requested, as another input's request implies, or as in
/// the example. Adds a note for each input that was dynamic. Throws Refused for a request that the
/// export does not allow.
std::map<std::string, Shape> pinInputs(const Json& program, const std::vector<std::string>& inputs,
                                       const std::map<std::string, Shape>& requested,
                                       std::vector<Message>& notes);

/// Python's arithmetic on sizes, such as "_operator.floordiv". Throws Refused for another function.
Argument evaluateOnSizes(std::string_view target, const std::vector<Argument>& arguments);

}  // namespace lowerdeck::importing
