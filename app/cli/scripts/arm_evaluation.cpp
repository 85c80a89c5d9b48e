#include "app/cli/scripts/arm_evaluation.h"

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/execute/interpreter.h"

namespace lowerdeck::cli {
namespace {

constexpr double percent = 100;

/// Of one output. A difference is the float model's value minus the build's.
struct Errors {
    double highest = -std::numeric_limits<double>::infinity();
    double highestPercent = highest;
    double highestAbsolute = 0;
    double absoluteSum = 0;
    std::size_t count = 0;

    void add(const Tensor& reference, const Tensor& output) {
        const Tensor expected = reference.cast(DType::Float64);
        const Tensor actual = output.cast(DType::Float64);
        const std::span<const double> values = actual.elements<double>();
        const double* value = values.data();
        for (const double right : expected.elements<double>()) {
            const double difference = right - *value++;
            highest = std::max(highest, difference);
            highestPercent =
                std::max(highestPercent, right != 0 ? percent * difference / right : 0);
            highestAbsolute = std::max(highestAbsolute, std::abs(difference));
            absoluteSum += std::abs(difference);
        }
        count += values.size();
    }
};

Json metricsOf(std::span<const Errors> outputs) {
    Json metrics;
    for (const Errors& errors : outputs) {
        metrics["max_error"].push_back(errors.highest);
        metrics["max_absolute_error"].push_back(errors.highestAbsolute);
        metrics["max_percentage_error"].push_back(errors.highestPercent);
        metrics["mean_absolute_error"].push_back(errors.absoluteSum /
                                                 static_cast<double>(errors.count));
    }
    return metrics;
}

/// The TOSA files' size over their zipped size. None if nothing is delegated.
Result<std::optional<double>> compressionRatio(const Plan& plan) {
    constexpr std::size_t zipHeaders =
        30 + 46 + 22 + 2 * std::string_view("partition_1.tosa").size();
    constexpr std::size_t zlibHeaders = 6;
    std::size_t plain = 0;
    std::size_t zipped = 0;
    for (const Instruction& instruction : plan.method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call == nullptr || !call->source) continue;
        const Bytes file = Bytes::join(call->source->pieces);
        uLongf size = ::compressBound(file.size());
        std::vector<Bytef> packed(size);
        if (::compress(packed.data(), &size, reinterpret_cast<const Bytef*>(file.data()),
                       file.size()) != Z_OK) {
            return fail("there is not enough memory to compress partition {}", call->partition + 1);
        }
        plain += file.size();
        zipped += size - zlibHeaders + zipHeaders;
    }
    if (plain == 0) return std::nullopt;
    return static_cast<double>(plain) / static_cast<double>(zipped);
}

Result<void> applyImageNetConfig(Script& call, const Json& config) {
    std::int64_t batchSize = 0;  // it changes no score, and our programs keep their own batch
    std::string training;
    std::string validation;
    if (!config.is_object()) return fail("it must be a JSON object");
    LD_TRY(readMember(config, "batch_size", batchSize));
    LD_TRY(readMember(config, "training_dataset_path", training));
    LD_TRY(readMember(config, "validation_dataset_path", validation));
    if (training.empty() || validation.empty()) {
        return fail("it needs a training_dataset_path and a validation_dataset_path");
    }
    call.settings.addDefault("--calibration", training);
    call.settings.addDefault("--calibration-limit", "1000");
    const SettingFlags defaults{{{"--data", validation},
                                 {"--seed", "0"},
                                 {"--resize", "256"},
                                 {"--crop", "224"},
                                 {"--interpolation", "bilinear"},
                                 {"--scale", "1/255"},
                                 {"--mean", "0.484,0.454,0.403"},
                                 {"--std", "0.225,0.220,0.220"}}};
    for (const auto& [flag, value] : defaults.given) call.dataFlags.addDefault(flag, value);
    // The script scores in PyTorch too, and the reference model would take hours.
    std::vector<std::string>& devices = call.deployment.choice.names;
    if (devices.empty()) devices.emplace_back(libTorchDevice);
    return {};
}

}  // namespace

Result<void> translateEvaluator(Script& call) {
    if (!call.options.has("--evaluate")) return {};
    const std::string evaluator = call.options.text("--evaluate").value_or("generic");
    if (evaluator != "generic" && evaluator != "mv2") {
        return wrongCall("--evaluate needs generic or mv2, not '{}'", evaluator);
    }
    if (!call.options.has("--delegate") || !call.settings.has("--quantize") ||
        !call.intermediates) {
        return wrongCall("--evaluate needs --delegate, --quantize and --intermediates");
    }
    if (evaluator == "generic") return {};
    const Flag file = call.options.text("--evaluate_config");
    if (!file) return wrongCall("--evaluate mv2 needs --evaluate_config");
    const Result<void> applied = applyImageNetConfig(call, LD_TRY(readJsonFile(*file)));
    return applied ? applied : fail("cannot use '{}'", *file).because(applied.error());
}

Result<void> evaluateForArm(Script& call, const Build& build) {
    const bool scoresImageNet = call.options.text("--evaluate") == "mv2";
    Interpreter reference = LD_TRY(Interpreter::create(build.model->graph));
    std::vector<Errors> errors;
    DeployOptions options = LD_TRY(call.deployOptions(build.recipe));
    options.observer = [&](std::span<const Tensor> inputs,
                           std::span<const Tensor> outputs) -> Result<void> {
        if (scoresImageNet && !errors.empty()) return {};  // the script compares one image
        const SingleThreaded besideTheSimulators;
        const std::vector<Tensor> expected = LD_TRY(reference.run(inputs));
        errors.resize(outputs.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) errors[i].add(expected[i], outputs[i]);
        return {};
    };
    const Deployable subject{call.source.location, &build};
    const RunResult result = LD_TRY(call.deployment.deploy(subject, options));
    const Accuracy& accuracy = *result.accuracy;
    if (scoresImageNet && !accuracy.top1) {
        return fail("'{}' has no labels that fit the model", options.data->location);
    }

    Json metrics = metricsOf(errors);
    metrics["compression_ratio"] = orNull(LD_TRY(compressionRatio(build.plan)));
    if (accuracy.top1) {
        metrics["accuracy"] = {{"top-1", *accuracy.top1 / percent},
                               {"top-5", accuracy.top5.value_or(percent) / percent}};
    }
    LD_TRY(
        writeJsonFile(Path(*call.intermediates) / "quant_metrics.json",
                      {{"name", call.name},
                       {"metrics", metrics},
                       {"provenance", toString(accuracy.provenance)},
                       {"simulator", result.simulator.empty() ? Json() : Json(result.simulator)}}));
    return call.deployment.show(subject, result);
}

}  // namespace lowerdeck::cli
