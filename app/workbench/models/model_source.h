#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/builder/model_source.h"

namespace lowerdeck {

/// Whether the location is a file's path and not a name such as "example:add".
bool isModelFile(std::string_view location);

/// The programs and libraries of the user's that opening this model would run. If a project or a
/// recipe file named the source, show them and ask first.
std::vector<std::string> codeRunBy(const ModelSource& source);

/// Exports the model in a child process unless it is a .pt2 already. Exports of named models are
/// cached. It does not load the libraries into this process.
Result<ResolvedModel> resolveModel(const ModelSource& source, const Progress& progress = {});

struct Example {
    std::string_view name;  // the location is "example:" and this
    std::string_view title;
};

std::span<const Example> examples();

}  // namespace lowerdeck
