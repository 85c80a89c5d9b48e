#pragma once

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"

namespace lowerdeck::npu {

/// The clamp and the table that end every operation.
struct Activation {
    Activation(const State& state, const FeatureMap& output);

    void lookUp(std::span<std::int64_t> values) const;

    std::int64_t low = INT64_MIN;
    std::int64_t high = INT64_MAX;

private:
    /// A table for 8 bits has an entry for each value. One for 16 has 512 bases and slopes.
    struct TableKind {
        int inputBits = 0;
        bool isSigned = true;
        std::int64_t outputBytes = 1;
    };

    void setUpU55(const State& state, const FeatureMap& output);
    void setUpU85(const State& state, const FeatureMap& output);
    void clampTo(const Registers& registers, bool isSigned);
    [[nodiscard]] std::int64_t tableBytes() const;

    TableKind kind_;
    ConstMemory table_;
};

}  // namespace lowerdeck::npu
