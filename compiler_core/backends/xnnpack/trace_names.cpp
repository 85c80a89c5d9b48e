#include "compiler_core/backends/xnnpack/payload.h"

namespace lowerdeck::xnnpack {

void expectEvents(std::vector<DelegateOperator>& events, ValueId node, Kind kind,
                  std::size_t inputCount, bool clamps) {
    using enum Kind;
    static const std::map<Kind, std::vector<std::string_view>> structured{
        {XNNConv2d, {"Convolution", "Fully Connected"}},  // the second for a 1x1 kernel
        {XNNDepthwiseConv2d, {"Convolution"}},
        {XNNConvTranspose2d, {"Deconvolution"}},
        {XNNFullyConnected, {"Fully Connected", "Dynamic Fully Connected"}},
        {XNNArgMaxPooling2d, {"ArgMax Pooling"}},
        {XNNBatchMatrixMultiply, {"Batch Matrix Multiply", "Fully Connected"}},
        {XNNMaxPooling2d, {"Max Pooling"}},
        {XNNAvgPooling2d, {"Average Pooling"}},
        {XNNGlobalAvgPooling2d, {"Mean", "Sum"}},
        {XNNStaticResizeBilinear2D, {"Resize Bilinear"}},
        {XNNSoftmax, {"Softmax"}},
        {XNNStaticTranspose, {"Transpose"}},
        {XNNStaticConstantPad, {"Constant Pad"}},
        {XNNStaticSlice, {"Slice"}},
        {XNNStaticReshape, {"Copy", "Static Reshape"}},
    };
    static const std::map<Kind, std::string_view> elementwise{
        {XNNAdd, "Add"},
        {XNNSubtract, "Subtract"},
        {XNNMultiply, "Multiply"},
        {XNNDiv, "Divide"},
        {XNNMinimum, "Minimum"},
        {XNNMaximum, "Maximum"},
        {XNNPReLU, "PReLU"},
        {XNNAbs, "Abs"},
        {XNNApproxGelu, "ApproxGELU"},
        {XNNCeiling, "Ceiling"},
        {XNNClamp, "Clamp"},
        {XNNConvert, "Convert"},
        {XNNCos, "Cosine"},
        {XNNELU, "ELU"},
        {XNNExp, "Exp"},
        {XNNFloor, "Floor"},
        {XNNGelu, "GELU"},
        {XNNHardswish, "HardSwish"},
        {XNNLeakyReLU, "LeakyReLU"},
        {XNNLog, "Log"},
        {XNNNegate, "Negate"},
        {XNNReciprocalSquareRoot, "Reciprocal Square Root"},
        {XNNSigmoid, "Sigmoid"},
        {XNNSin, "Sine"},
        {XNNSquare, "Square"},
        {XNNSquareRoot, "Square Root"},
        {XNNTanh, "TanH"},
    };
    if (structured.contains(kind)) {
        events.push_back({node, structured.at(kind)});
    } else if (elementwise.contains(kind)) {
        const bool binary = inputCount == 2;
        events.push_back(
            {node, {elementwise.at(kind), binary ? "Binary Elementwise" : "Unary Elementwise"}});
        if (binary && clamps) events.push_back({node, {"Clamp"}});
    } else {
        events.insert(events.end(), inputCount, {node, {"Copy"}});
    }
}

}  // namespace lowerdeck::xnnpack
