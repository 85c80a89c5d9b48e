#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler_core/ir/model.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck::cli {

/// One step of a compiled model, as the reports list it.
struct NodeSummary {
    std::string name;
    std::string op;
    OriginPtr origin;  // null for a conversion
    const Backend* backend = nullptr;
    std::optional<std::size_t> partition;
    TensorType type;
    QuantScheme chosen = schemes::fp32;
    std::optional<std::string> reason;       // why it is not on an earlier back end
    std::optional<std::string> floatReason;  // why it is not quantized
    std::optional<std::string> fusedInto;

    /// "int8", "16a4w", "float", or the element type of a node that never was float.
    [[nodiscard]] std::string precision() const;
};

struct BuildSummary {
    std::vector<NodeSummary> nodes;        // the exported ones that survive
    std::vector<NodeSummary> conversions;  // what the compiler inserted
    Origins removed;                       // folded into constants, or without effect
};

BuildSummary summarize(const Plan& plan, const Model& model);

}  // namespace lowerdeck::cli
