#include "device_connectors/batch/android_device.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/sdks/qairt_version.h"
#include "device_connectors/batch/executable.h"
#include "device_connectors/batch/phone_facts.h"
#include "device_connectors/batch/stock_job.h"
#include "device_connectors/devices/resident.h"

namespace lowerdeck::batch {
namespace {

void unite(std::vector<std::string>& names, const std::vector<std::string>& more) {
    std::vector<std::string> all;
    std::ranges::set_union(names, more, std::back_inserter(all));
    names = std::move(all);
}

class AndroidDevice : public Device {
public:
    explicit AndroidDevice(AndroidSettings settings) : settings_(std::move(settings)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(look(progress));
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
            unite(info.kernels, kit.abilities.kernels);
            unite(info.backends, kit.abilities.backends);
        }
        if (const auto version = sdkVersion()) info.sdks["QNN"] = toString(*version);
        justProbed_ = true;
        return info;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        Job job = request;
        if (!std::exchange(justProbed_, false)) LD_TRY(look(progress));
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
        PhoneFolder folder(*transport, settings_.folder, job.timeout, progress);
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

private:
    Result<void> look(const Progress& progress) {
        justProbed_ = false;
        LD_TRY(progress.report("Looking for the phone"));
        serial_ = LD_TRY(reachPhone(settings_.server, settings_.serial, progress.stop));
        phone_ = LD_TRY(askPhone(*adbTransport(settings_.server, serial_), settings_.folder,
                                 settings_.server.timeout, progress.stop));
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
        if (phone_.abis.empty() || std::ranges::count(phone_.abis, abi) > 0) return {};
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
        const bool isForHtp = std::ranges::count(job.facts.backends, "QnnBackend") > 0;
        std::vector<const Kit*> kits;
        kits.reserve(kits_.size());
        for (const Kit& kit : kits_) kits.push_back(&kit);
        std::ranges::stable_partition(kits, [&](const Kit* kit) {
            return isForHtp ? kit->kind != RunnerKind::Portable : kit->kind != RunnerKind::Qnn;
        });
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
        const Bytes content = LD_TRY(readFile(library));
        const Result<Executable> executable = readExecutable(content);
        if (!executable) return fail("cannot use '{}'", library).because(executable.error());
        LD_TRY(requireAbi(library, executable->abi));
        return LD_TRY(folderOfJob_->supply({{"kernels.so", content}})).path + "/kernels.so";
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
