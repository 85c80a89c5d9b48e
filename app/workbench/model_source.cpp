#include "app/workbench/model_source.h"

#include <algorithm>
#include <array>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::array<std::string_view, 3> schemes{"example:", "timm:", "torchvision:"};

constexpr std::array exampleTable{
    Example{"cifar10", "CifarNet (CIFAR-10)"},
    Example{"mobilenetv2", "MobileNetV2 (ImageNet)"},
    Example{"mlperf_tiny_image_classification", "MLPerf Tiny image classification (ResNet-8)"},
    Example{"mlperf_tiny_keyword_spotting", "MLPerf Tiny keyword spotting (DS-CNN)"},
    Example{"mlperf_tiny_visual_wake_words", "MLPerf Tiny visual wake words (MobileNetV1)"},
    Example{"mlperf_tiny_anomaly_detection", "MLPerf Tiny anomaly detection (autoencoder)"},
    Example{"add", "Add a tensor to itself"},
    Example{"add2", "Add two tensors"},
    Example{"add3", "Two int32 inputs, two outputs"},
    Example{"softmax", "Softmax"},
};

bool isScript(std::string_view location) {
    return isModelFile(location) && lowered(location).ends_with(".py");
}

}  // namespace

bool isModelFile(std::string_view location) {
    return std::ranges::none_of(
        schemes, [&](std::string_view scheme) { return location.starts_with(scheme); });
}

std::vector<std::string> codeRunBy(const ModelSource& source) {
    std::vector<std::string> code = source.operatorLibraries;
    code.insert(code.end(), source.kernelLibraries.begin(), source.kernelLibraries.end());
    if (isScript(source.location)) code.insert(code.begin(), source.location);
    if (!source.python.empty()) code.push_back(source.python);
    return code;
}

Result<ResolvedModel> resolveModel(const ModelSource& source, const Progress& progress) {
    LD_TRY(progress.report("Opening the model"));
    LD_TRY(requireReadableFile(source.location));
    return ResolvedModel{.archive = source.location};
}

std::span<const Example> examples() {
    return exampleTable;
}

}  // namespace lowerdeck
