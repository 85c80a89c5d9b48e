#pragma once

#include "app/gui/common/indexed.h"
#include "app/workbench/document/project/project.h"
#include "tests/support/results.h"
#include "tests/views/qt_support.h"

namespace lowerdeck::test {

/// The sample, with the first convolution of block2 on the CPU if `split`.
inline BuildPtr sampleBuild(QuantScheme precision, bool split,
                            const std::string& target = "xnnpack") {
    static const Project sample = must(sampleProject());
    static Builder builder(sample.model);
    Recipe recipe = sample.recipe;
    recipe.target = target;
    recipe.precision = precision;
    if (split) recipe.rules = {{.match = "module:block2.first", .delegate = false}};
    return must(builder.build(recipe));
}

}  // namespace lowerdeck::test
