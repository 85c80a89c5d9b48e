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

/// Export follows one side of each branch on a size, and records the conditions as Python, such as
/// "(L['x'].size()[1] % 4) == 0". Throws Refused unless the inputs' shapes are known to meet them.
void checkGuards(const std::vector<std::string>& guards,
                 const std::map<std::string, Shape>& shapes);

/// Python's arithmetic on sizes, such as "_operator.floordiv". Throws Refused for another function.
Argument evaluateOnSizes(std::string_view target, const std::vector<Argument>& arguments);

}  // namespace lowerdeck::importing
