#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler_core/ir/graph.h"

// The text form, a node a line:
//
//     %x = input : float32[1,3,8,8]
//     %w = constant {value=[0.5,1,-2]} : float32[1,3,1,1]
//     %y = conv2d %x %w %b {stride=[2,2], clamp=[0,6]} from conv2d relu
//     update %state %y
//     return %y
//
// Attributes at their defaults are left out.

namespace lowerdeck {

struct PrintOptions {
    bool elements = true;  // false elides those of large constants; the text then does not parse
    bool origins = true;
};

std::string printGraph(const Graph& graph, PrintOptions options = {});
/// Each attribute's name and its value as the text form has it, with large constants elided.
std::vector<std::pair<std::string, std::string>> describeAttributes(const Op& op);

}  // namespace lowerdeck
