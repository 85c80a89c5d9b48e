#include "compiler_core/backends/xnnpack/trace_names.h"

namespace lowerdeck::xnnpack {

std::vector<std::string_view> traceNames(fb_xnnpack::XNodeUnion kind) {
    using Kind = fb_xnnpack::XNodeUnion;
    switch (kind) {
        case Kind::XNNConv2d:
        case Kind::XNNDepthwiseConv2d: return {"Convolution", "Fully Connected"};
        case Kind::XNNConvTranspose2d: return {"Deconvolution"};
        case Kind::XNNFullyConnected: return {"Fully Connected", "Dynamic Fully Connected"};
        case Kind::XNNBatchMatrixMultiply: return {"Batch Matrix Multiply", "Fully Connected"};
        case Kind::XNNAvgPooling2d: return {"Average Pooling"};
        case Kind::XNNMaxPooling2d: return {"Max Pooling"};
        case Kind::XNNArgMaxPooling2d: return {"ArgMax Pooling"};
        case Kind::XNNGlobalAvgPooling2d: return {"Mean", "Sum"};
        case Kind::XNNSoftmax: return {"Softmax"};
        case Kind::XNNStaticTranspose: return {"Transpose"};
        case Kind::XNNStaticResizeBilinear2D: return {"Resize Bilinear"};
        case Kind::XNNStaticConstantPad: return {"Constant Pad"};
        case Kind::XNNStaticSlice: return {"Slice"};
        case Kind::XNNConvert: return {"Convert", "Unary Elementwise"};
        case Kind::XNNStaticReshape: return {"Copy", "Static Reshape"};
        case Kind::XNNCopy:
        case Kind::XNNConcatenate2:
        case Kind::XNNConcatenate3:
        case Kind::XNNConcatenate4:
        case Kind::XNNConcatenate5: return {"Copy"};
        case Kind::XNNAdd: return {"Add", "Binary Elementwise"};
        case Kind::XNNSubtract: return {"Subtract", "Binary Elementwise"};
        case Kind::XNNMultiply: return {"Multiply", "Binary Elementwise"};
        case Kind::XNNDiv: return {"Divide", "Binary Elementwise"};
        case Kind::XNNMinimum: return {"Minimum", "Binary Elementwise"};
        case Kind::XNNMaximum: return {"Maximum", "Binary Elementwise"};
        case Kind::XNNPReLU: return {"PReLU", "Binary Elementwise"};
        case Kind::XNNClamp: return {"Clamp", "Unary Elementwise"};
        default: return {"Unary Elementwise"};
    }
}

}  // namespace lowerdeck::xnnpack
