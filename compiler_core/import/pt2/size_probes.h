#pragma once

#include "compiler_core/import/pt2/archive.h"
#include "compiler_core/ir/dynamic_shapes.h"

namespace lowerdeck::importing {

/// The sizes to import a program at, with no graphs yet. None unless the export bounds a dynamic
/// dimension; those that it does not bound keep the example's size. Throws Refused if the program
/// does not hold for every size within the bounds.
std::optional<DynamicShapes> chooseProbes(const Json& program,
                                          const std::vector<std::string>& inputs);

std::map<std::string, Shape> byName(const std::vector<std::string>& inputs,
                                    const InputShapes& shapes);

/// Whether its export gives any dimension an upper bound.
bool boundsSizes(const Json& program);

}  // namespace lowerdeck::importing
