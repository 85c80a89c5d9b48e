#include "compiler_core/backends/cortex_m/rates.h"

#include <numeric>

namespace lowerdeck::cortex_m {
namespace {

using RateTable = std::map<std::string_view, Rates>;

/// As tests/drivers/fit_instructions prints them, from Arm's firmware for a Cortex-M55.
const RateTable firmwareRates{
    {"add", {366, {46.1, 87.28}}},
    {"addmm", {742, {24, 9.2, 55.48, 189.92}}},
    {"aten::_softmax.out", {489, {97, 30}}},
    {"aten::abs.out", {321, {8.05}}},
    {"aten::add.Scalar_out", {533, {1.81}}},
    {"aten::add.out", {1049, {22.13}}},
    {"aten::avg_pool2d.out", {2466, {47.96, 11.1, 33.26, 186.94}}},
    {"aten::cat.out", {891, {58.83, 0.57, 0.74, 4.27}}},
    {"aten::clamp.out", {580, {48.1}}},
    {"aten::constant_pad_nd.out", {816, {199.99, 0.33, 0.48, 25.1, 0.93, 3.05}}},
    {"aten::cos.out", {337, {42.41}}},
    {"aten::div.Scalar_out", {398, {4.08}}},
    {"aten::div.out", {916, {16.23}}},
    {"aten::elu.out", {482, {38.16}}},
    {"aten::exp.out", {359, {46.06}}},
    {"aten::expand_copy.out", {1055, {40.85, 0.94, 1.94, 0, 17.03, 360.14}}},
    {"aten::gelu.out", {303, {72.24}}},
    {"aten::leaky_relu.out", {354, {8.06}}},
    {"aten::log.out", {357, {49.1}}},
    {"aten::max_pool2d_with_indices.out", {2127, {61.36, 17.52, 37.15, 149.25}}},
    {"aten::maximum.out", {973, {24.14}}},
    {"aten::minimum.out", {1024, {25}}},
    {"aten::mul.out", {956, {17.19}}},
    {"aten::native_layer_norm.out", {1121, {19.36, 42.95}}},
    {"aten::neg.out", {430, {1.06}}},
    {"aten::permute_copy.out", {630, {70.4, 0, 24.37, 8.33}}},
    {"aten::rsqrt.out", {372, {16}}},
    {"aten::sigmoid.out", {365, {44.08}}},
    {"aten::sin.out", {346, {42.26}}},
    {"aten::slice_copy.Tensor_out", {750, {38.81, 0.57, 0.8}}},
    {"aten::sqrt.out", {372, {15.02}}},
    {"aten::sub.out", {1023, {16.17}}},
    {"aten::tanh.out", {355, {113.36}}},
    {"aten::upsample_bilinear2d.vec_out", {1023, {206.88}}},
    {"aten::upsample_nearest2d.vec_out", {1696, {40.98}}},
    {"average pool", {446, {14.09, 0, 4.57, 169.14, 0, 60.93}}},
    {"bmm", {578, {23.98, 5.92, 17.1, 22.3}}},
    {"bound", {444, {12}}},
    {"broadcast", {1141, {53.88, 0, 17.7, 26.34}}},
    {"conv", {888, {10.98, 50.24, 4.97, 26.51, 80.01, 24.89, 10, 2.82}}},
    {"conv 1x1", {733, {11.07, 49.38, 4.85, 27.49, 12.07}}},
    {"cortex_m::dequantize_per_tensor.out", {274, {26.26, 8.45}}},
    {"cortex_m::quantize_per_tensor.out", {274, {38.37, 15.67}}},
    {"depthwise", {865, {15.83, 103.79, 6.73, 43.93, 51.75, 27.33, 9.28, 3.02}}},
    {"depthwise by 4", {847, {3.74, 4.77, 21.03, 0, 48.96}}},
    {"depthwise plain", {802, {10.01, 16.26, 68.43, 64.82, 35.28}}},
    {"dim_order_ops::_to_dim_order_copy.out", {736, {33.82, 0, 18.44, 17.29}}},
    {"extreme", {434, {15}}},
    {"float conv", {2053, {26.29, 6.7, 17.8, 5.11, 16.99, 66.85, 163.59}}},
    {"float transposed conv", {1793, {34.46, 0, 20.78, 0, 21.08, 33.07, 302.9}}},
    {"linear", {522, {5.94, 13.89, 7.87, 103.86}}},
    {"mul", {310, {24.08, 59.66}}},
    {"quantized_decomposed::dequantize_per_channel.out", {588, {54.18, 42.52, 3.2, 0, 31.7}}},
    {"quantized_decomposed::dequantize_per_tensor.out", {308, {7.03}}},
    {"quantized_decomposed::quantize_per_tensor.out", {294, {39.85}}},
    {"reduce one", {1066, {3.77, 69.96, 107.77}}},
    {"reduce several", {1486, {34, 60, 497}}},
    {"softmax", {285, {444.48, 533.81, 230.36}}},
    {"transpose", {413, {1.87, 18.9, 26.02}}},
    {"transpose 2-D", {249, {9.03, 10.87, 27.57}}},
};

/// The kernels that this firmware lacks, fitted to CMSIS-NN as GCC 12 builds it for a Cortex-M55.
/// A call has 500 instructions more, for ExecuTorch's part.
const RateTable heliumRates{
    {"batch matmul", {1250, {8.4, 20.5, 45.8, 85.7}}},
    {"max pool", {680, {16.1, 15.4, 2.7, 2.6, 0.2, 39.3}}},
    {"pad", {610, {2.6, 31.6}}},
    {"transposed conv", {2810, {29.7, 0, 14.3}}},
    // Guessed from their loops.
    {"cortex_m::quantized_activation.out", {300, {0.75}}},
    {"cortex_m::quantized_div.out", {400, {26}}},
};

/// The same for a Cortex-M4. Portable kernels are taken to cost what they do on an M55.
const RateTable dspRates{
    {"add", {560, {325.2}}},
    {"average pool", {690, {23.2, 0, 4.4, 0, 14.5, 85.1}}},
    {"batch matmul", {720, {8.3, 53.8, 0, 95.5}}},
    {"bound", {580, {27.9}}},
    {"conv", {500, {13.1, 86.9, 11.2, 45.1, 129.9, 40, 31, 12.3}}},
    {"conv 1x1", {1290, {14.7, 75.5, 16.6, 75.6}}},
    {"depthwise", {500, {35.7, 15.9, 43.7, 45.9, 140.1}}},
    {"depthwise 3x3", {780, {13.2, 8.6, 48.9, 1.1, 93.9}}},
    {"depthwise by 4", {750, {3.7, 4.5, 54, 0, 58.7}}},
    {"depthwise plain", {720, {12, 16.2, 79.1, 62.2, 36.1}}},
    {"extreme", {560, {32.2}}},
    {"linear", {550, {7.7, 49.6, 0.2, 127.3}}},
    {"max pool", {770, {32.5, 1.5, 0, 0, 4.8, 95.4}}},
    {"mul", {550, {143.9, 16.1}}},
    {"pad", {790, {2.9, 76.2}}},
    {"softmax", {530, {2098.3, 524.9, 101.1}}},
    {"transpose", {630, {5, 8, 14}}},
    {"transpose 2-D", {570, {5, 5}}},
    {"transposed conv", {2560, {5.9, 24.5, 50.8}}},
    // Guessed from their loops.
    {"cortex_m::quantized_activation.out", {300, {4.5}}},
    {"cortex_m::quantized_div.out", {400, {45}}},
    {"cortex_m::quantize_per_tensor.out", {274, {16 * 35, 35}}},
    {"cortex_m::dequantize_per_tensor.out", {274, {16 * 8.5, 8.5}}},
};

/// A guess.
constexpr Rates otherRates{1000, {40}};

}  // namespace

double Rates::of(const Loops& loops) const {
    return std::inner_product(trip.begin(), trip.end(), loops.trips.begin(), call);
}

const Rates& ratesOf(std::string_view path, bool helium) {
    for (const RateTable* table : {helium ? &heliumRates : &dspRates, &firmwareRates}) {
        if (const auto found = table->find(path); found != table->end()) return found->second;
    }
    return otherRates;
}

}  // namespace lowerdeck::cortex_m
