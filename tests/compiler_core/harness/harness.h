#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/pipeline/compile.h"
#include "device_connectors/device.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

/// For each call, a tensor for each input or output.
using Samples = std::vector<std::vector<Tensor>>;

class SampleList final : public DataSet {
public:
    explicit SampleList(Samples samples) : samples_(std::move(samples)) {}

    [[nodiscard]] std::size_t size() const override { return samples_.size(); }
    [[nodiscard]] bool labelled() const override { return false; }
    Result<Sample> read(std::size_t index) override { return Sample{samples_.at(index)}; }

private:
    Samples samples_;
};

Model modelOf(Graph graph);
Model modelOf(std::string_view text);
/// Normally distributed.
Tensor randomTensor(const Shape& shape, unsigned seed, float deviation = 1);
Samples randomSamples(const Graph& graph, std::size_t count, unsigned seed = 0);

Statistics statisticsOf(const Model& model, const Recipe& recipe, const Samples& samples);
/// Calibrates on the samples if the recipe needs it.
Result<Plan> planFor(const Model& model, const Recipe& recipe, const Samples& samples = {});
Bytes bytesOf(const Plan& plan);
/// The one node that holds an exported node.
ValueId nodeNamed(const Plan& plan, std::string_view name);
/// The reasons for all refusals, a line each.
std::string refusalsIn(const Plan& plan);

Samples interpret(const Graph& graph, const Samples& inputs);
/// On the unmodified ExecuTorch runtime: the newest, or 1.5.1.
Device& runtime(std::string_view version = "1.6.0");
Device& libTorch();
Samples execute(const Plan& plan, const Samples& inputs, Device& device = runtime(),
                const std::vector<std::string>& kernelLibraries = {});

const Toolbox& toolbox();
/// After its vendor's compiler.
Plan finished(const Plan& plan, const Recipe& recipe);
/// On the recipe's runtime, through the target's simulator if it needs one.
Samples execute(const Plan& plan, const Recipe& recipe, const Samples& inputs);

/// The largest difference, as a share of the expected output's range over all samples, zero
/// included. Infinite if a type or shape differs, or if a value is not finite.
double worstError(const Samples& actual, const Samples& expected);

/// A model that tests/compiler_core/models wrote, with eager PyTorch's answers.
struct Case {
    Path folder;
    Model model;
    Samples inputs;
    Samples expected;
};

Path casesFolder();
std::vector<std::string> caseNames();
Case loadCase(const Path& folder);

}  // namespace lowerdeck::test
