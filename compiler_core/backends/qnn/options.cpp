// translations: all
#include "compiler_core/backends/qnn/options.h"

#include <qnn/qc_compiler_spec_generated.h>

#include <algorithm>

#include "compiler_core/backends/qnn/chips.h"

namespace lowerdeck::qnn {
namespace {

namespace fb = qnn_delegate;

// Both lists are in the order of the schema's enumerations.
const std::vector<std::string> performanceModes{"default",
                                                "sustained_high_performance",
                                                "burst",
                                                "high_performance",
                                                "power_saver",
                                                "low_power_saver",
                                                "high_power_saver",
                                                "low_balanced",
                                                "balanced"};
const std::vector<std::string> profileLevels{"off", "basic", "detailed", "optrace"};

template <typename Enumeration>
Enumeration chosen(const Recipe& recipe, std::string_view option,
                   const std::vector<std::string>& choices) {
    return static_cast<Enumeration>(
        std::ranges::find(choices, optionOf(targetOptions(), recipe, option)) - choices.begin());
}

auto writeBackendOptions(flatbuffers::FlatBufferBuilder& builder, const Recipe& recipe, bool fp16) {
    using Arithmetic = fb::QnnExecuTorchHtpPrecision;
    fb::QnnExecuTorchHtpBackendOptionsBuilder htp(builder);
    htp.add_performance_mode(
        chosen<fb::QnnExecuTorchHtpPerformanceMode>(recipe, "performance_mode", performanceModes));
    htp.add_precision(fp16 ? Arithmetic::kHtpFp16 : Arithmetic::kHtpQuantized);
    htp.add_use_conv_hmx(true);
    // A ReLU that saturation can do is gone already. The HTP would drop some that it cannot do.
    htp.add_use_fold_relu(false);
    const auto options = htp.Finish();
    return fb::CreateQnnExecuTorchBackendOptions(builder, fb::QnnExecuTorchBackendType::kHtpBackend,
                                                 options);
}

}  // namespace

const std::vector<TargetOption>& targetOptions() {
    static const std::vector<TargetOption> options{
        switchOption("per_channel_conv", "Per-channel convolutions",
                     "Give each output channel of a convolution's weights its own scale.", true),
        switchOption("per_channel_linear", "Per-channel linear layers",
                     "Give each output of a linear layer's weights its own scale.", true),
        switchOption("online_prepare", "Online prepare",
                     "Store the graph uncompiled. The device compiles it each time it loads."),
        switchOption(
            sharedBufferOption, "Shared buffer",
            "Leave inputs and outputs out of the memory plan, so that the application can put "
            "them in memory that the HTP shares."),
        {"performance_mode", "Performance mode",
         "The clock and power setting that the program asks of the HTP.", performanceModes,
         "burst"},
        {"profile_level", "Profile level",
         "What the HTP adds to a trace: nothing, totals, cycles for each operator, or an optrace.",
         profileLevels, "off"},
        switchOption(
            "dump_intermediate_outputs", "Dump intermediate outputs",
            "Hand every tensor inside a partition to the runtime's tracer. It runs slower."),
        {"verify",
         "Verify in the emulator",
         "Runs each compiled partition, and checks it against the simulation.",
         {"on", "off"},
         "on"},
    };
    return options;
}

bool isOn(const Recipe& recipe, std::string_view option) {
    return optionOf(targetOptions(), recipe, option) == "true";
}

Result<void> checkOptions(const Recipe& recipe) {
    if (isOn(recipe, "online_prepare") && isOn(recipe, "dump_intermediate_outputs")) {
        return wrongCall(
            "ExecuTorch cannot dump intermediate outputs with online prepare; turn one off");
    }
    return {};
}

Bytes writeSpec(const Recipe& recipe, bool computesInFp16) {
    const Chip& chip = chipOf(recipe);
    flatbuffers::FlatBufferBuilder builder;
    const auto htp =
        fb::CreateHtpInfo(builder, static_cast<fb::HtpArch>(chip.architecture), chip.vtcmMegabytes);
    const auto soc = fb::CreateSocInfo(builder, static_cast<fb::QcomChipset>(chip.model), htp);
    const auto backend = writeBackendOptions(builder, recipe, computesInFp16);
    const auto usualLibrary = builder.CreateString("");  // the runtime reads it without a check

    fb::QnnExecuTorchOptionsBuilder options(builder);
    options.add_soc_info(soc);
    options.add_backend_options(backend);
    options.add_library_path(usualLibrary);
    options.add_log_level(fb::QnnExecuTorchLogLevel::kLogLevelError);
    options.add_online_prepare(isOn(recipe, "online_prepare"));
    options.add_dump_intermediate_outputs(isOn(recipe, "dump_intermediate_outputs"));
    options.add_profile_level(
        chosen<fb::QnnExecuTorchProfileLevel>(recipe, "profile_level", profileLevels));
    options.add_shared_buffer(isOn(recipe, sharedBufferOption));
    builder.Finish(options.Finish());
    return Bytes::own(builder.Release());
}

}  // namespace lowerdeck::qnn
