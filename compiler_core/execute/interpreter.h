#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

struct TorchGraph;

/// Runs a graph on LibTorch. A quantized value is simulated: computed in float, then rounded with
/// its scale and zero point. Inputs and outputs are always logical and dequantized.
class Interpreter {
public:
    /// Sees each float value that is not a constant. The elements come in no particular order.
    using Observer = std::function<void(ValueId, std::span<const float>)>;

    static Result<Interpreter> create(const Graph& graph);
    /// Shares the weights and starts from the initial state, for use on another thread.
    [[nodiscard]] Interpreter fork() const;

    /// State carries over from one call to the next.
    Result<std::vector<Tensor>> run(std::span<const Tensor> inputs, const Observer& observer = {});

private:
    struct States;
    explicit Interpreter(std::shared_ptr<const TorchGraph> prepared);

    std::shared_ptr<const TorchGraph> prepared_;
    std::shared_ptr<States> states_;
};

/// While it lives, LibTorch calls from this thread use this thread alone, so their results do not
/// depend on the number of cores.
class SingleThreaded {
public:
    SingleThreaded();
    SingleThreaded(const SingleThreaded&) = delete;
    SingleThreaded& operator=(const SingleThreaded&) = delete;
    ~SingleThreaded();

private:
    int before_;
};

}  // namespace lowerdeck
