#pragma once

#include <gtest/gtest.h>

#include "compiler_core/passes/rewriter.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {

inline const std::string layerInputs = R"(
    %x = input : float32[1,2,4,4]
    %w = constant {value=[1,2,-3,4]} : float32[2,2,1,1]
    %b = constant {value=[1,-1]} : float32[2]
)";

/// On LibTorch.
inline void expectSameResults(const Graph& rewritten, const Graph& original) {
    const Samples inputs = randomSamples(original, 2);
    EXPECT_LE(worstError(interpret(rewritten, inputs), interpret(original, inputs)), 1e-6);
}

/// Compares the text and the results. Both graphs begin with `layerInputs`.
inline void expectRewrite(std::span<const Rewrite> rewrites, const std::string& before,
                          const std::string& after, const Recipe& recipe = {}) {
    const Graph graph = must(parseGraph(layerInputs + before));
    ConstantCache cache;
    const Graph rewritten = must(Rewriter::run(graph, rewrites, recipe, cache));
    EXPECT_EQ(printGraph(rewritten),
              printGraph(withoutDeadNodes(must(parseGraph(layerInputs + after)))));
    expectSameResults(rewritten, graph);
}

inline void expectRewrite(Rewrite::Function rewrite, const std::string& before,
                          const std::string& after) {
    expectRewrite(std::array{Rewrite{"tested", rewrite}}, before, after);
}

inline void expectUnchanged(Rewrite::Function rewrite, const std::string& text) {
    expectRewrite(rewrite, text, text);
}

}  // namespace lowerdeck::test
