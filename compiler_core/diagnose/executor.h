#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/metrics/run_result.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// Some of a graph's values for one sample: dequantized, and in logical order.
using Values = std::map<ValueId, Tensor>;
/// For each sample, a tensor for each output.
using Outputs = std::vector<std::vector<Tensor>>;

Outputs outputsIn(std::span<const Values> samples, const Graph& graph);

/// Computes any value of one graph, in LibTorch or on a device.
class Executor {
public:
    virtual ~Executor() = default;

    [[nodiscard]] virtual const Graph& graph() const = 0;
    /// The wanted values for each sample, except those that `warnings` explains. The graph's
    /// outputs are never left out. State starts afresh with each call.
    virtual Result<std::vector<Values>> run(std::span<const Sample> samples, const ValueIds& wanted,
                                            const Progress& progress) = 0;
    Result<Outputs> outputs(std::span<const Sample> samples, const Progress& progress);

    // These hold once it has run.

    /// "this computer", "the TOSA reference model".
    [[nodiscard]] virtual std::string title() const = 0;
    [[nodiscard]] virtual Provenance provenance() const = 0;
    [[nodiscard]] virtual std::vector<Message> warnings() const { return {}; }
};

/// A graph in LibTorch, each quantized value rounded to its type. The graph must outlive it.
class SimulatedExecutor final : public Executor {
public:
    explicit SimulatedExecutor(const Graph& graph, std::vector<bool> inHalf = {})
        : graph_(graph), inHalf_(std::move(inHalf)) {}
    explicit SimulatedExecutor(const Plan& plan)
        : SimulatedExecutor(plan.graph, nodesInHalf(plan)) {}

    [[nodiscard]] const Graph& graph() const override { return graph_; }
    Result<std::vector<Values>> run(std::span<const Sample> samples, const ValueIds& wanted,
                                    const Progress& progress) override;
    [[nodiscard]] std::string title() const override { return "LibTorch"; }
    [[nodiscard]] Provenance provenance() const override { return Provenance::Simulated; }
    /// In its initial state. The weights are dequantized on the first call, and then shared.
    Result<Interpreter> interpreter();

private:
    const Graph& graph_;
    std::vector<bool> inHalf_;
    std::optional<Interpreter> interpreter_;
};

/// Calls `work` with each index below `count`: in order if the graph has state, and otherwise on a
/// thread each, so that no result depends on the number of cores.
Result<void> forEachSample(const Graph& graph, std::size_t count, const std::stop_token& stop,
                           const std::function<Result<void>(std::size_t)>& work);

}  // namespace lowerdeck
