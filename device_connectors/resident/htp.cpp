#include "device_connectors/resident/htp.h"

#include <htp/qc_compiler_spec_generated.h>

#include "compiler_core/base/text.h"

namespace lowerdeck {

Result<std::optional<HtpNeeds>> htpNeedsOf(const ProgramFacts& facts) {
    const auto stored = facts.compileSpecs.find("qnn_compile_spec");
    if (stored == facts.compileSpecs.end()) return std::nullopt;
    const Bytes spec = aligned(stored->second, alignof(std::uint64_t));
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(spec.data()), spec.size());
    if (!qnn_delegate::VerifyQnnExecuTorchOptionsBuffer(verifier)) {
        return fail("the program's settings for QNN are damaged");
    }
    const auto* options = qnn_delegate::GetQnnExecuTorchOptions(spec.data());
    const auto* soc = options->soc_info();
    if (soc == nullptr || soc->htp_info() == nullptr || options->backend_options() == nullptr ||
        options->backend_options()->backend_type() !=
            qnn_delegate::QnnExecuTorchBackendType::kHtpBackend) {
        return fail("the program is for another of QNN's back ends than the HTP");
    }
    return HtpNeeds{.chip = EnumNameQcomChipset(soc->soc_model()),
                    .architecture = static_cast<int>(soc->htp_info()->htp_arch()),
                    .sharedBuffer = options->shared_buffer(),
                    .onlinePrepare = options->online_prepare(),
                    .profileLevel = static_cast<int>(options->profile_level()),
                    .dumpsTensors = options->dump_intermediate_outputs()};
}

std::optional<std::string> knownChip(std::string_view name) {
    for (const qnn_delegate::QcomChipset chip : qnn_delegate::EnumValuesQcomChipset()) {
        std::string known = EnumNameQcomChipset(chip);
        if (lowered(name).starts_with(lowered(known))) return known;
    }
    return {};
}

Result<std::vector<Path>> QnnSdk::librariesFor(const HtpNeeds& needs) const {
    if (root.empty()) {
        return fail(
                   "a phone needs the HTP libraries of Qualcomm's SDK; set QNN_SDK_ROOT, or the "
                   "device's option qnn-sdk")
            .as(ErrorKind::MissingTool);
    }
    const Path folder = backendLibrary().parent_path();
    const int version = needs.architecture;
    std::vector<Path> libraries{
        backendLibrary(), folder / "libQnnSystem.so",
        folder / fmt::format("libQnnHtpV{}Stub.so", version),
        root / fmt::format("lib/hexagon-v{0}/unsigned/libQnnHtpV{0}Skel.so", version)};
    for (const auto& [name, needed] : {std::pair("libQnnHtpPrepare.so", needs.onlinePrepare),
                                       std::pair("libQnnModelDlc.so", false)}) {
        if (needed || pathExists(folder / name)) libraries.push_back(folder / name);
    }
    for (const Path& library : libraries) {
        if (pathExists(library)) continue;
        return fail("{} has an HTP V{}, for which Qualcomm's SDK lacks '{}'", needs.chip, version,
                    library);
    }
    return libraries;
}

}  // namespace lowerdeck
