#pragma once

#include <functional>
#include <optional>

#include "compiler_core/diagnose/executor.h"
#include "compiler_core/execute/interpreter.h"

namespace lowerdeck {

/// Changes the copy of node `id`, whose inputs are already those of `excerpt`, before it is added.
using NodeEdit = std::function<void(Graph& excerpt, ValueId id, Node& copy)>;

/// What it takes to compute `wanted`, where the readers of a `given` value read an input instead.
/// These inputs follow the graph's own. A value that is both given and wanted is still computed.
Graph excerptOf(const Graph& graph, const ValueIds& given, const ValueIds& wanted,
                const NodeEdit& edit = {});

/// Runs an excerpt in LibTorch. Given another executor's values, it shows what each node should
/// have made of the inputs that it really had, free of all that went wrong before it.
class Replay {
public:
    static Result<Replay> create(const Graph& graph, ValueIds given, ValueIds wanted,
                                 const NodeEdit& edit = {});

    [[nodiscard]] bool isFor(const ValueIds& given, const ValueIds& wanted) const {
        return given == given_ && wanted == wanted_;
    }
    /// `given` has an item for each sample, unless nothing is given. It takes a sample a thread,
    /// so the result does not depend on the number of cores.
    [[nodiscard]] Result<std::vector<Values>> run(std::span<const Sample> samples,
                                                  std::span<const Values> given,
                                                  const std::stop_token& stop) const;

private:
    Replay(Interpreter interpreter, ValueIds given, ValueIds wanted, bool hasState);

    Interpreter interpreter_;
    ValueIds given_;
    ValueIds wanted_;
    bool hasState_;
};

/// A graph in LibTorch, each quantized value rounded to its type. The graph must outlive it.
class SimulatedExecutor final : public Executor {
public:
    explicit SimulatedExecutor(const Graph& graph) : graph_(graph) {}

    [[nodiscard]] const Graph& graph() const override { return graph_; }
    Result<std::vector<Values>> run(std::span<const Sample> samples, const ValueIds& wanted,
                                    const Progress& progress) override;
    /// The same, but each node reads its inputs from `given` where that has them.
    Result<std::vector<Values>> replay(std::span<const Sample> samples,
                                       std::span<const Values> given, const ValueIds& wanted,
                                       const Progress& progress);
    [[nodiscard]] std::string title() const override { return "LibTorch"; }
    [[nodiscard]] Provenance provenance() const override { return Provenance::Simulated; }

private:
    const Graph& graph_;
    std::optional<Replay> last_;  // which holds the dequantized weights
};

}  // namespace lowerdeck
