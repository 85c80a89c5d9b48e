#pragma once

#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/program/plan.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

ethos_u::VelaProcess velaFor(const Recipe& recipe, const Path& folder);

/// Vela's commands on the runtime, through the Ethos-U simulator.
Samples executeFinished(const Plan& plan, const Recipe& recipe, const Samples& inputs);

/// Vela takes far longer to start than to compile a small graph, so many share one start.
class VelaBatch {
public:
    void add(std::string label, const Plan& plan, const Recipe& recipe);
    /// Fails the test for each partition that Vela refuses, whose result we cannot use, or
    /// whose commands compute something else than their TOSA even after a build has mended them.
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
