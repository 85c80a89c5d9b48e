#pragma once

#include <memory>
#include <vector>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/dynamic_shapes.h"

namespace lowerdeck {

struct Tuning;

/// What the method of a program that has only one is called.
inline constexpr std::string_view usualMethod = "forward";

/// What import yields: the exported program in typed operators, before any rewrite.
struct Model {
    Graph graph;
    Origins origins;             // every exported node that yields or changes a tensor, in order
    std::vector<Message> notes;  // what the user should know, such as a pinned dimension
    std::shared_ptr<ConstantCache> constants = std::make_shared<ConstantCache>();
    /// The tuned weights that Recipe::tuned names. `graph` stays the float reference.
    std::shared_ptr<const Tuning> tuning;
    /// Null unless a program may take other sizes than `graph` has, which are the example's.
    std::shared_ptr<const DynamicShapes> dynamic;
    std::string method{usualMethod};
    std::vector<std::string> programs;  // all that its archive holds, by their methods' names
    /// Why it can only be viewed. `graph` then has a generic node for what could not be imported.
    std::optional<Error> refusal;
};

/// The model at its example's sizes alone, with the keys that it has when it is dynamic.
inline Model pinnedToExample(Model model) {
    if (const auto dynamic = std::exchange(model.dynamic, nullptr))
        model.graph = dynamic->graphs.front();
    return model;
}

}  // namespace lowerdeck
