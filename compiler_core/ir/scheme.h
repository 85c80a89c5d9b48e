#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// How many weights share a scale.
enum class Granularity : std::uint8_t {
    Channel,  // an output channel, or the whole tensor where a back end has nothing finer
    Group,    // `groupSize` input channels of an output channel
};

/// How a node's activations and weights are stored. A back end lists the values that it runs.
struct QuantScheme {
    DType activations = DType::Float32;
    bool dynamic = false;  // the activations' scales are found at run time
    std::uint8_t weightBits = 32;
    Granularity granularity = Granularity::Channel;
    std::uint16_t groupSize = 0;

    [[nodiscard]] bool quantizesActivations() const { return activations != DType::Float32; }
    /// Whether its nodes read and write integers, whose ranges come from calibration.
    [[nodiscard]] bool isStatic() const { return quantizesActivations() && !dynamic; }
    [[nodiscard]] bool quantizesWeights() const { return weightBits < 32; }
    [[nodiscard]] bool isFloat() const { return !quantizesActivations() && !quantizesWeights(); }

    auto operator<=>(const QuantScheme&) const = default;
};

namespace schemes {
inline constexpr QuantScheme fp32{};
inline constexpr QuantScheme a8w8{.activations = DType::Int8, .weightBits = 8};
inline constexpr QuantScheme a16w8{.activations = DType::Int16, .weightBits = 8};
inline constexpr QuantScheme a16w4{.activations = DType::Int16, .weightBits = 4};
inline constexpr QuantScheme a16w4Blocks{.activations = DType::Int16,
                                         .weightBits = 4,
                                         .granularity = Granularity::Group,
                                         .groupSize = 32};
inline constexpr QuantScheme a16w16{.activations = DType::Int16, .weightBits = 16};
inline constexpr QuantScheme dynamicInt8{
    .activations = DType::Int8, .dynamic = true, .weightBits = 8};
inline constexpr QuantScheme int8Weights{.weightBits = 8};
inline constexpr QuantScheme dynamicInt4{.activations = DType::Int8,
                                         .dynamic = true,
                                         .weightBits = 4,
                                         .granularity = Granularity::Group,
                                         .groupSize = 32};
/// Of an embedding that a rule gives `dynamicInt4`.
inline constexpr QuantScheme int4Table{
    .weightBits = 4, .granularity = Granularity::Group, .groupSize = 32};
}  // namespace schemes

/// Those that a recipe may ask for.
inline constexpr std::array namedSchemes{
    schemes::fp32,        schemes::a8w8,        schemes::a16w8,
    schemes::a16w4,       schemes::a16w4Blocks, schemes::a16w16,
    schemes::dynamicInt8, schemes::dynamicInt4, schemes::int8Weights};

/// "float", "int8", "int16", "dynamic-int8", "8da4w", "int8-weights", or else by its parts:
/// "16a4w", "16a4w-g32".
std::string toString(QuantScheme scheme);
/// Also takes the vendors' names, such as "16a8w", "a16w8" and "fp16", in any letter case.
std::optional<QuantScheme> schemeNamed(std::string_view name);

}  // namespace lowerdeck
