#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// Some of a graph's values for one sample: dequantized, and in logical order.
using Values = std::map<ValueId, Tensor>;

/// Computes any value of one graph, in LibTorch or on a device.
class Executor {
public:
    virtual ~Executor() = default;

    [[nodiscard]] virtual const Graph& graph() const = 0;
    /// The wanted values for each sample, except those that `warnings` explains. The graph's
    /// outputs are never left out. State starts afresh with each call.
    virtual Result<std::vector<Values>> run(std::span<const Sample> samples, const ValueIds& wanted,
                                            const Progress& progress) = 0;

    // These hold once it has run.

    /// "this computer", "the TOSA reference model".
    [[nodiscard]] virtual std::string title() const = 0;
    [[nodiscard]] virtual Provenance provenance() const = 0;
    [[nodiscard]] virtual std::vector<Message> warnings() const { return {}; }
};

}  // namespace lowerdeck
