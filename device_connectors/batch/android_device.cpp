#include "device_connectors/batch/android.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/sdks/qairt_version.h"
#include "device_connectors/batch/stock_job.h"
#include "device_connectors/formats/elf_file.h"
#include "device_connectors/resident/resident_device.h"
#include "device_connectors/resident/system_files.h"

namespace lowerdeck::batch {
namespace {

/// What a phone, or a Linux board with adb, tells of itself. Empty or 0 where it does not.
struct PhoneFacts {
    std::string model;
    std::string chip;  // "SM8650", "Tensor G3"
    std::string chipMaker;
    std::vector<std::string> abis;  // "arm64-v8a"
    int cores = 0;
    std::size_t availableMemory = 0;
    std::size_t freeSpace = 0;  // where our folder is, or will be
};

/// It writes nothing on the phone.
Result<PhoneFacts> askPhone(Transport& transport, const DevicePath& folder,
                            const std::stop_token& stop) {
    const Command command = transport.script(
        R"sh(for name in product.model soc.model soc.manufacturer product.cpu.abilist; do
  echo "$name=$(getprop "ro.$name")"
done
echo "machine=$(uname -m)"
set -- "$1" /sys/devices/system/cpu/cpu[0-9]*; [ -e "$2" ] && echo "cores=$(($# - 1))"
while read -r name size unit; do [ "$name" = MemAvailable: ] && echo "memory=$size"; done </proc/meminfo
place=$1; while [ -n "$place" ] && [ ! -d "$place" ]; do place=${place%/*}; done
echo "space=$(stat -f -c '%a %S' "$place/")")sh",
        {folder});
    SystemFiles values =
        parseAssignments(withoutControlCodes(LD_TRY(transport.run(command, stop)).output));
    if (!values.contains("space"))
        return fail("the phone's shell did not answer as Android's does");
    PhoneFacts facts{.model = values["product.model"],
                     .chip = values["soc.model"],
                     .chipMaker = values["soc.manufacturer"],
                     .cores = static_cast<int>(leadingNumber(values["cores"]).value_or(0)),
                     .availableMemory = leadingNumber(values["memory"]).value_or(0) * 1024,
                     .freeSpace = freeBytesIn(values["space"]).value_or(0)};
    for (const std::string_view abi : split(values["product.cpu.abilist"], ',')) {
        if (!abi.empty()) facts.abis.emplace_back(abi);
    }
    if (facts.abis.empty() && values["machine"] == "aarch64")
        facts.abis = {"arm64-v8a", "armeabi-v7a"};
    return facts;
}

class AndroidDevice : public Device {
public:
    explicit AndroidDevice(AndroidSettings settings) : settings_(std::move(settings)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(connect(progress));
        DeviceInfo info{.processor = phone_.model,
                        .cores = phone_.cores,
                        .chip = chip(),
                        .memoryBytes = phone_.availableMemory,
                        .storageBytes = phone_.freeSpace};
        if (chipIsCertain())
            info.targets = {lowered(knownChip(chip()).value_or(chip())), "xnnpack", "cpu"};
        const auto isKnown = [](const Kit& kit) { return !kit.abilities.kernels.empty(); };
        for (const Kit& kit : kits_) {
            if (!std::ranges::all_of(kits_, isKnown)) break;
            addNames(info.kernels, kit.abilities.kernels);
            addNames(info.backends, kit.abilities.backends);
        }
        if (const auto version = sdkVersion()) info.sdks["QNN"] = toString(*version);
        justProbed_ = true;
        return info;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        Job job = request;
        if (!std::exchange(justProbed_, false)) LD_TRY(connect(progress));
        const Kit& kit = *LD_TRY(kitFor(job));
        const std::optional<HtpNeeds> htp = LD_TRY(htpNeedsOf(job.facts));
        if (htp) LD_TRY(requireChip(*htp));
        const bool dumps = htp && htp->dumpsTensors;
        if (dumps) job.timedRuns = job.tracedRuns = 0;
        const Files libraries = htp ? LD_TRY(librariesFor(*htp)) : Files();

        AdbServer server = settings_.server;
        server.timeout = job.timeout;
        const std::unique_ptr<Transport> transport = adbTransport(server, serial_);
        job.enter(Step::Send);
        LD_TRY(progress.report("Sending the runner"));
        PhoneFolder folder(*transport, settings_.folder, progress);
        LD_TRY(folder.open());
        Installed installed;
        installed.runner = LD_TRY(folder.supply(kit.files)).path;
        if (htp) installed.libraries = LD_TRY(folder.supply(libraries)).path;

        JobReport report;
        if (kit.kind == RunnerKind::Ours) {
            report = LD_TRY(runResident(installed, folder, job, progress));
        } else {
            const StockSetup setup{*transport, folder, kit, installed, htp, settings_};
            report = LD_TRY(runOnStockRunner(setup, job, progress));
        }
        if (dumps) {
            report.warnings.push_back(warning("a program that dumps its tensors is not timed"));
        }
        if (!settings_.debugFolder.empty() && !kit.has("dump_intermediate_outputs")) {
            report.warnings.push_back(
                warning("{} saves no intermediate tensors", kit.abilities.name));
        }
        report.log.insert(0,
                          fmt::format("{} on {} {}\n", kit.file.native(), phone_.model, serial_));
        return report;
    }

    Result<std::string> clean(const Progress& progress) override {
        LD_TRY(progress.report("Looking for the phone"));
        const std::string serial =
            LD_TRY(reachPhone(settings_.server, settings_.serial, progress.stop));
        return PhoneFolder(*adbTransport(settings_.server, serial), settings_.folder, progress)
            .clean();
    }

private:
    Result<void> connect(const Progress& progress) {
        justProbed_ = false;
        LD_TRY(progress.report("Looking for the phone"));
        serial_ = LD_TRY(reachPhone(settings_.server, settings_.serial, progress.stop));
        phone_ = LD_TRY(
            askPhone(*adbTransport(settings_.server, serial_), settings_.folder, progress.stop));
        const std::vector<int>& cores = settings_.coreNumbers;
        if (phone_.cores > 0 && !cores.empty() && cores.back() >= phone_.cores) {
            return fail("cannot run on core {}; the phone's are 0 to {}", cores.back(),
                        phone_.cores - 1);
        }
        const std::vector<Path> runners = LD_TRY(settings_.runners());
        if (!std::ranges::equal(kits_, runners, {}, &Kit::file) ||
            std::ranges::any_of(kits_, &Kit::isOutdated)) {
            kits_.clear();
            kits_ = LD_TRY(settings_.readKits());
        }
        for (const Kit& kit : kits_) LD_TRY(requireAbi(kit.file, kit.abi));
        return {};
    }

    [[nodiscard]] Result<void> requireAbi(const Path& file, const std::string& abi) const {
        if (phone_.abis.empty() || isAmong(abi, phone_.abis)) return {};
        return fail("'{}' was built for {}, and the phone runs {}", file, abi, joined(phone_.abis));
    }

    [[nodiscard]] const std::string& chip() const {
        return settings_.chip.empty() ? phone_.chip : settings_.chip;
    }

    /// Qualcomm sells one die under several names, so an unknown one of theirs rules nothing out.
    [[nodiscard]] bool chipIsCertain() const {
        const std::string maker = lowered(phone_.chipMaker);
        const bool isOthers = !maker.empty() && maker != "unknown" && maker != "qti" &&
                              !maker.starts_with("qualcomm");
        return !chip().empty() && (knownChip(chip()) || isOthers);
    }

    [[nodiscard]] Result<void> requireChip(const HtpNeeds& htp) const {
        if (!chipIsCertain() || knownChip(chip()) == htp.chip) return {};
        return fail("the program was compiled for {}, and the phone has {}", htp.chip, chip());
    }

    [[nodiscard]] std::optional<qnn::QairtVersion> sdkVersion() const {
        if (settings_.sdk.root.empty()) return {};
        return qnn::qairtVersionOfFile(settings_.sdk.backendLibrary());
    }

    /// The first that can do the job. If none can, the one with the job's back ends says why.
    [[nodiscard]] Result<const Kit*> kitFor(const Job& job) const {
        const bool isForHtp = isAmong("QnnBackend", job.facts.backends);
        const RunnerKind lastChoice = isForHtp ? RunnerKind::Portable : RunnerKind::Qnn;
        std::vector<const Kit*> kits;
        for (const bool last : {false, true}) {
            for (const Kit& kit : kits_) {
                if ((kit.kind == lastChoice) == last) kits.push_back(&kit);
            }
        }
        const auto able = [&](const Kit* kit) {
            if (kit->kind != RunnerKind::Ours) return requireAble(kit->abilities, job);
            // What a library adds shows only once the runner has loaded it.
            return job.kernelLibraries.empty() ? requireBuiltIn(kit->abilities, job.facts)
                                               : Result<void>();
        };
        for (const Kit* kit : kits) {
            if (able(kit)) return kit;
        }
        return able(kits.front()).error();
    }

    /// They have a hundred megabytes, so they are read and hashed only when they change.
    Result<Files> librariesFor(const HtpNeeds& htp) {
        Files files;
        for (const Path& path : LD_TRY(settings_.sdk.librariesFor(htp))) {
            std::error_code seenOnReading;
            const auto changed = last_write_time(path, seenOnReading);
            auto& [known, content] = libraries_[path];
            if (content.empty() || known != changed) content = LD_TRY(readFile(path));
            known = changed;
            files[path.filename()] = content;
        }
        return files;
    }

    Result<DevicePath> sendLibrary(const Path& library) {
        const ElfFile elf = LD_TRY(ElfFile::read(library));
        LD_TRY(requireAbi(library, elf.abi));
        return LD_TRY(folderOfJob_->supply({{"kernels.so", elf.content}})).path + "/kernels.so";
    }

    Result<JobReport> runResident(const Installed& installed, PhoneFolder& folder, const Job& job,
                                  const Progress& progress) {
        const std::string identity = serial_ + installed.runner + installed.libraries;
        if (std::exchange(residentIdentity_, identity) != identity) {
            const Command launch{.program = installed.runner + "/lowerdeck-runner",
                                 .workingFolder = settings_.folder + "/store",
                                 .environment = environmentFor(installed)};
            const auto send = [this](const Path& library, const Progress&) {
                return sendLibrary(library);
            };
            resident_ =
                openResidentDevice(adbTransport(settings_.server, serial_),
                                   {.name = serial_,
                                    .cores = settings_.cores,
                                    .timeout = settings_.server.timeout,
                                    .runner = [launch](const Progress&) { return Command(launch); },
                                    .sendLibrary = send});
        }
        folderOfJob_ = &folder;
        return resident_->run(job, progress);
    }

    AndroidSettings settings_;
    std::string serial_;
    PhoneFacts phone_;
    bool justProbed_ = false;
    std::vector<Kit> kits_;
    std::map<Path, std::pair<std::filesystem::file_time_type, Bytes>> libraries_;
    std::unique_ptr<Device> resident_;
    std::string residentIdentity_;
    PhoneFolder* folderOfJob_ = nullptr;  // while the resident runs one
};

}  // namespace

std::unique_ptr<Device> openAndroidDevice(AndroidSettings settings) {
    return std::make_unique<AndroidDevice>(std::move(settings));
}

}  // namespace lowerdeck::batch
