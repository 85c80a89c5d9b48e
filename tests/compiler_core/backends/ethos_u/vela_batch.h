#pragma once

#include "compiler_core/program/plan.h"

namespace lowerdeck::test {

/// Vela takes far longer to start than to compile a small graph, so many share one start.
class VelaBatch {
public:
    void add(std::string label, const Plan& plan, const Recipe& recipe);
    /// Fails the test for each partition that Vela refuses, or whose result we cannot use.
    void expectAllCompile();

private:
    struct Entry {
        std::string label;
        Plan plan;
        Recipe recipe;
    };

    std::vector<Entry> entries_;
};

}  // namespace lowerdeck::test
