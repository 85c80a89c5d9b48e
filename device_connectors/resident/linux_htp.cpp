// translations: all
#include "device_connectors/resident/linux_htp.h"

#include "compiler_core/sdks/qairt_version.h"
#include "device_connectors/resident/htp.h"

namespace lowerdeck {
namespace {

constexpr const char* qnnDelegate = "QnnBackend";

QnnSdk linuxSdkOf(const DeviceSettings& settings) {
    QnnSdk sdk{settings.path("qnn-sdk", "QNN_SDK_ROOT"), settings.option("platform")};
    if (!sdk.platform.empty()) return sdk;
    constexpr std::array usual{"aarch64-oe-linux-gcc11.2", "aarch64-oe-linux-gcc9.3",
                               "aarch64-ubuntu-gcc9.4"};
    for (const char* platform : usual) {
        sdk.platform = platform;
        if (pathExists(sdk.backendLibrary())) return sdk;
    }
    return {sdk.root, usual.front()};
}

class LinuxHtpDevice : public Device {
public:
    LinuxHtpDevice(std::unique_ptr<Device> board, QnnSdk sdk, Path backend, SendLibraries send)
        : board_(std::move(board)),
          sdk_(std::move(sdk)),
          backend_(std::move(backend)),
          send_(std::move(send)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo info = LD_TRY(board_->probe(progress));
        if (!backend_.empty() && !isAmong(qnnDelegate, info.backends))
            info.backends.emplace_back(qnnDelegate);
        if (sdk_.root.empty()) return info;
        if (const auto version = qnn::qairtVersionOfFile(sdk_.backendLibrary()))
            info.sdks["QNN"] = toString(*version);
        return info;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        const std::optional<HtpNeeds> htp = LD_TRY(htpNeedsOf(request.facts));
        if (!htp) return board_->run(request, progress);
        Job job = request;
        if (!backend_.empty()) job.kernelLibraries.push_back(backend_);
        if (!sdk_.root.empty()) {
            const DevicePath folder = LD_TRY(send_(LD_TRY(sdk_.librariesFor(*htp)), progress));
            job.environment["ADSP_LIBRARY_PATH"] = folder;
        }
        return board_->run(job, progress);
    }

    Result<std::string> clean(const Progress& progress) override { return board_->clean(progress); }

private:
    std::unique_ptr<Device> board_;
    QnnSdk sdk_;
    Path backend_;
    SendLibraries send_;
};

}  // namespace

std::vector<DeviceOption> linuxHtpOptions() {
    using Kind = DeviceOption::Kind;
    return {
        {"qnn-sdk", "QNN SDK", "Has the HTP's libraries (default $QNN_SDK_ROOT)", Kind::Folder},
        {"platform", "SDK platform", "The folder in the SDK's lib (default: one for Arm Linux)"},
        {"qnn-backend", "QNN back end",
         "ExecuTorch's library for it, built for the board, unless the runner has it", Kind::File}};
}

Result<std::unique_ptr<Device>> withLinuxHtp(std::unique_ptr<Device> board,
                                             const DeviceSettings& settings, SendLibraries send) {
    const Path backend = settings.option("qnn-backend");
    if (!backend.empty()) LD_TRY(requireReadableFile(backend));
    return std::make_unique<LinuxHtpDevice>(std::move(board), linuxSdkOf(settings), backend,
                                            std::move(send));
}

}  // namespace lowerdeck
