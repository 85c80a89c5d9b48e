#pragma once

#include <memory>
#include <string>
#include <vector>

namespace lowerdeck {

/// A node of the exported model. Recipes, selection, timings and errors refer to these, because
/// they survive an edit and a re-export.
struct Origin {
    std::string name;         // "conv2d_3"
    std::string kind;         // "conv2d"; an in-place operator has the kind of its plain twin
    std::string target;       // "aten.conv2d.default"
    std::string module;       // "block1.first.0"; empty at the top level
    std::string moduleClass;  // "Conv2d"
    std::string file;         // the innermost frame of the user's own code, if there is one
    int line = 0;
    std::string code;

    /// "net.py:41", or nothing.
    [[nodiscard]] std::string location() const;
};

using OriginPtr = std::shared_ptr<const Origin>;

/// The first is the node that the others were fused into.
using Origins = std::vector<OriginPtr>;

/// `first`, then those of `second` that it lacks.
Origins merged(Origins first, const Origins& second);

/// "node 'conv2d_3' (conv2d, net.py:41)", for messages.
std::string toString(const Origin& origin);

}  // namespace lowerdeck
