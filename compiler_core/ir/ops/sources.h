#pragma once

#include <string>

#include "compiler_core/ir/ops/attribute.h"

// Values that no operator computes. Their types are declared, and they have no ATen form.

namespace lowerdeck {

struct Input {
    std::string label;

    static constexpr std::string_view name = "input";
    static constexpr std::tuple attributes{Attribute{"label", &Input::label}};
    static constexpr OpTrait traits() { return OpTrait::Source; }
};

struct Constant {
    Tensor value;  // as stored, so integers if the type is quantized; always in logical order

    static constexpr std::string_view name = "constant";
    static constexpr std::tuple attributes{Attribute{"value", &Constant::value}};
    static constexpr OpTrait traits() { return OpTrait::Source; }
};

/// A buffer that the model writes to, as it is when a call begins.
struct State {
    std::string label;
    Tensor value;  // before the first call

    static constexpr std::string_view name = "state";
    static constexpr std::tuple attributes{Attribute{"label", &State::label},
                                           Attribute{"value", &State::value}};
    static constexpr OpTrait traits() { return OpTrait::Source; }
};

}  // namespace lowerdeck
