#pragma once

#include <vector>

#include "compiler_core/backends/api/backend.h"

// An elementwise function of one quantized tensor, by its values.
namespace lowerdeck {

/// For each stored input from `first` on, `step` apart: the stored result, saturated but not yet
/// rounded. Where the function is undefined it has its nearest defined value.
Result<std::vector<float>> storedResults(const LoweringContext& context, std::int64_t first,
                                         std::int64_t step, std::int64_t count);

/// The 256 results for an int8 input, from -128 up.
Result<Tensor> int8Table(const LoweringContext& context);

/// A sum of ramps, each of which rises from 0 to 1 between two stored inputs. As two fully
/// connected layers, it serves a chip that has no tables.
struct Ramps {
    Tensor slopes;  // [count, 1]; the first layer writes each ramp as 0 to 255 steps of 1/255
    Tensor starts;  // its bias
    std::vector<float> slopeScales;
    Tensor rises;  // [1, count]
    Tensor base;   // the second layer's bias
    float riseScale = 0;
};

/// The fewest ramps that stay within a step of an int8 function. Fails if it takes too many.
Result<Ramps> fitRamps(const LoweringContext& context);

}  // namespace lowerdeck
