// ExecuTorch's cortex_m operators, with the results that CMSIS-NN gives on a Cortex-M.

#pragma once

#include "device_connectors/runner/plugins/cortex_m/call.h"
#include "device_connectors/runner/plugins/cortex_m/image.h"

namespace lowerdeck::cortex_m {

// Whether to follow the Helium code where it differs from the scalar and DSP code: yes, unless
// LOWERDECK_HELIUM is 0.
bool helium();

void quantize(Call& call);
void dequantize(Call& call);
void add(Call& call);
void multiply(Call& call);
void divide(Call& call);
void lookUp(Call& call);
void softmax(Call& call);

void minimum(Call& call);
void maximum(Call& call);
void transpose(Call& call);
void pad(Call& call);

void linear(Call& call);
void batchMatmul(Call& call);
void conv2d(Call& call, Layout layout);
void depthwiseConv2d(Call& call, Layout layout);
void transposeConv2d(Call& call, Layout layout);

void averagePool(Call& call, Layout layout);
void maxPool(Call& call, Layout layout);

}  // namespace lowerdeck::cortex_m
