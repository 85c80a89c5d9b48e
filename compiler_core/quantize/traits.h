#pragma once

#include <optional>
#include <vector>

#include "compiler_core/ir/scheme.h"
#include "compiler_core/ir/types/tensor_type.h"

namespace lowerdeck {

/// The dim order that an operator needs for its 4-D inputs and its result. Constants are exempt:
/// a back end rearranges them as it likes.
enum class Layout : std::uint8_t {
    Contiguous,
    ChannelsLast,
    Uniform,  // either, but the same for all
    Free,     // either, each on its own
};

/// Where the quantization parameters of an integer result come from.
enum class RangeRule : std::uint8_t {
    Own,             // its own statistics
    KeepInput,       // the input's; the node stays float if the input is and the back end allows
    ImposeOnInputs,  // its own statistics, and the inputs must have the same parameters
};

/// What a back end needs to know about a node before types are final.
struct Traits {
    std::vector<QuantScheme> precisions{schemes::fp32};
    Layout layout = Layout::Contiguous;
    RangeRule range = RangeRule::Own;
    /// The result's integers must cover exactly this range, without its upper end: [0, 1) in int8
    /// is a scale of 1/256 and a zero point of -128.
    std::optional<Interval> fixedRange;
    bool symmetricInputs = false;  // their zero points must be 0
    /// In 16 bits it reads an 8-bit input as it is, and writes 8 bits if no user has more.
    bool mixesWidths = false;
    /// An embedding reads its table as one quantized tensor, and yields integers.
    bool quantizesTable = false;
    bool perChannel = true;  // whether weights have a scale for each output channel
};

}  // namespace lowerdeck
