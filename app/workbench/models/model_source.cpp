// translations: all
#include "app/workbench/models/model_source.h"

#include <algorithm>
#include <array>

#include "app/workbench/models/python_export.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::array<std::string_view, 4> prefixes{"example:", "hf:", "timm:", "torchvision:"};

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

bool isCode(const ModelSource& source) {
    const std::string name = lowered(source.location);
    const bool pickled = name.ends_with(".pt") || name.ends_with(".pth");
    return isModelFile(source.location) &&
           (name.ends_with(".py") || (pickled && !source.exampleInputs.empty()));
}

}  // namespace

bool isModelFile(std::string_view location) {
    return std::ranges::none_of(
        prefixes, [&](std::string_view prefix) { return location.starts_with(prefix); });
}

std::vector<std::string> codeRunBy(const ModelSource& source) {
    std::vector<std::string> code = source.operatorLibraries;
    appendRange(code, source.kernelLibraries);
    if (isCode(source)) code.insert(code.begin(), source.location);
    if (!source.python.empty()) code.push_back(source.python);
    return code;
}

Result<ResolvedModel> resolveModel(const ModelSource& source, const Progress& progress) {
    const bool file = isModelFile(source.location);
    if (file) LD_TRY(requireReadableFile(source.location));
    if (file && !isCode(source)) {
        if (!source.exampleInputs.empty()) {
            return wrongCall("'{}' is exported already, and takes no other inputs",
                             source.location);
        }
        if (source.weights.empty()) return ResolvedModel{.archive = source.location};
        return wrongCall("'{}' holds its own weights; only a .py or a named model takes others",
                         source.location);
    }
    if (!source.weights.empty()) LD_TRY(requireReadableFile(source.weights));
    if (!source.exampleInputs.empty()) LD_TRY(requireReadableFile(source.exampleInputs));
    // What a script reads and imports is unknown, so it is exported every time.
    return LD_TRY_IN(fail("cannot export '{}'", source.location),
                     exportWithPython(source, !file && source.exampleInputs.empty(), progress));
}

std::span<const Example> examples() {
    return exampleTable;
}

}  // namespace lowerdeck
