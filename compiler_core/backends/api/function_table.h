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

/// A sum of ramps, each of which rises from 0 to 1 between two stored inputs. As two 1x1
/// convolutions, it serves a chip that has no tables.
struct Ramps {
    struct Layer {
        Tensor weights;             // [out, 1, 1, in]
        Tensor bias;                // at the input's scale times the weights'
        std::vector<float> scales;  // of the weights, for each output
    };
    Shape image;  // the tensor as NHWC, with one channel
    Layer spread;
    Quantization between{{1.0F / 255}, -128};  // so that saturation ends each ramp
    Layer sum;
};

/// The first of these that stays within a step of an int8 function, if one does.
std::optional<Unary> unaryLike(const LoweringContext& context,
                               std::initializer_list<Unary::Kind> kinds);

/// The fewest ramps that stay within a step of an int8 function. Fails if it takes too many.
Result<Ramps> fitRamps(const LoweringContext& context);

}  // namespace lowerdeck
