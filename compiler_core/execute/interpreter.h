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

    class Call;

    /// The nodes that `inHalf` marks read and write fp16, which saturates.
    static Result<Interpreter> create(const Graph& graph, std::vector<bool> inHalf = {});
    /// Shares the weights and starts from the initial state, for use on another thread.
    [[nodiscard]] Interpreter fork() const;

    /// Puts the state back to its initial contents.
    void reset() const;

    /// State carries over from one call to the next.
    [[nodiscard]] Result<std::vector<Tensor>> run(std::span<const Tensor> inputs,
                                                  const Observer& observer = {}) const;
    /// The same call, with no node computed yet. Without state, several may go on at once.
    [[nodiscard]] Result<Call> start(std::span<const Tensor> inputs) const;

private:
    struct States;
    explicit Interpreter(std::shared_ptr<const TorchGraph> prepared);

    std::shared_ptr<const TorchGraph> prepared_;
    std::shared_ptr<States> states_;
};

/// A call that goes on a node at a time. It holds a value only until its last reader has run.
class Interpreter::Call {
public:
    /// The first node that has not been computed.
    [[nodiscard]] ValueId next() const { return next_; }
    /// Computes the nodes before `end`.
    Result<void> runTo(ValueId end, const Observer& observer = {});
    /// Computes up to that node if need be. Its last reader must not have run.
    Result<Tensor> valueAt(ValueId id);
    /// Gives the readers of a computed node this value instead, rounded to the node's type.
    void replace(ValueId id, const Tensor& value);
    /// Rounds a computed node's value to a quantized type.
    void round(ValueId id, const TensorType& type);
    /// Computes the rest, updates the state and returns the outputs.
    Result<std::vector<Tensor>> finish(const Observer& observer = {});
    /// A call that goes on from the same point by itself.
    [[nodiscard]] Call branch() const;

private:
    friend class Interpreter;
    struct Live;
    Call(Interpreter owner, Live live, ValueId next);

    Interpreter owner_;
    std::shared_ptr<Live> live_;
    ValueId next_;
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
