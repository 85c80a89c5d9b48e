// translations: all
#include <algorithm>
#include <array>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/batch/connectors.h"
#include "device_connectors/batch/samples.h"
#include "device_connectors/formats/elf_file.h"
#include "device_connectors/transport/watch.h"

namespace lowerdeck::batch {
namespace {

constexpr const char* runnerName = "nxp_executor_runner";
constexpr const char* chip = "imxrt700";

/// One of the files that a run needs. The variables are those that ExecuTorch itself reads.
struct Part {
    const char* option;
    const char* title;
    const char* flag;
    const char* variable;
    const char* program;  // to look for on the PATH
    const char* source;
};

constexpr std::array parts = std::to_array<Part>({
    {"runner", "Runner", nullptr, "NXP_RUNNER_PATH", runnerName,
     "nxp_executor_runner, built from ExecuTorch's examples/nxp/executor_runner"},
    {"nsys", "NSYS", "--nsys", "NSYS_PATH", "nsys", "the program nsys of NXP's package eiq_nsys"},
    {"firmware", "Firmware", "--firmware", "NSYS_FIRMWARE_PATH", nullptr,
     "target/imxrt700/cmodel/NeutronFirmware.elf of NXP's Neutron SDK"},
    {"config", "Configuration", "--nsys_config", "NSYS_CONFIG_PATH", nullptr,
     "neutron-imxrt700.ini of ExecuTorch's examples/nxp/executor_runner"},
});

Result<Path> locate(const Part& part, const DeviceSettings& settings) {
    Path path = settings.path(part.option, part.variable);
    if (path.empty() && part.program != nullptr) path = findProgram(part.program).value_or(Path());
    if (path.empty()) {
        return fail("NSYS needs {}; name it in the device's option {}, or in {}", part.source,
                    part.option, part.variable)
            .as(ErrorKind::MissingTool);
    }
    LD_TRY(requireReadableFile(path));
    return absolute(path);
}

/// The runner with all flags but those of a job.
Result<Command> commandOf(const DeviceSettings& settings) {
    Command command;
    for (const Part& part : parts) {
        const Path path = LD_TRY(locate(part, settings));
        if (part.flag == nullptr) {
            command.program = path;
        } else {
            command.arguments.insert(command.arguments.end(), {part.flag, path});
        }
    }
    return command;
}

class NsysDevice : public Device {
public:
    explicit NsysDevice(DeviceSettings settings) : settings_(std::move(settings)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(progress.report("Looking for the simulator"));
        command_ = LD_TRY(commandOf(settings_));
        const Bytes file = LD_TRY(readFile(command_.program));
        abilities_ = {.name = runnerName, .keepsState = true, .lendsInputs = false};
        // A wrapper script, or a runner whose kernels are in libraries, tells nothing.
        const Result<ElfFile> elf = ElfFile::parse(file);
        if (elf && std::ranges::all_of(elf->libraries, isSystemLibrary)) {
            abilities_.backends = elf->backendNames();
            abilities_.kernels = elf->kernelNames();
        }
        return DeviceInfo{.backends = abilities_.backends,
                          .kernels = abilities_.kernels,
                          .chip = chip,
                          .targets = {chip, "cpu"},
                          .simulator = "NXP's NSYS"};
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        LD_TRY(probe(progress));
        constexpr std::size_t maxSamples = 1024;
        return runOnSimulator(
            abilities_, job, maxSamples, progress,
            std::bind_front(&NsysDevice::simulate, this, std::cref(job), progress));
    }

private:
    Result<Samples> simulate(const Job& job, const Progress& progress, JobReport& report,
                             std::size_t first, const Samples& inputs) const {
        // A folder a sample, which the runner takes in order; `--dataset` takes files in any order.
        std::vector<std::string> folders;
        Files files;
        for (const Sample& sample : inputs) {
            folders.push_back(std::to_string(folders.size()));
            for (std::size_t i = 0; i < sample.size(); ++i)
                files[fmt::format("{}/{:04}.bin", folders.back(), i)] = sample[i];
        }
        const ScratchFolder scratch = LD_TRY(scratchFolderWith(job, files));
        const Path results = scratch.path() / "out";
        Command command = command_;
        command.arguments.insert(
            command.arguments.end(),
            {"--model", "m.pte", "--inputs", joined(folders, ","), "--output", "out"});
        command.workingFolder = scratch.path();
        command.timeout = std::chrono::hours(24 * 7);
        std::size_t done = 0;
        const auto samplesSoFar = [&](const std::stop_token&) -> std::optional<std::size_t> {
            for (std::error_code error; exists(results / std::to_string(done), error);) ++done;
            if (!progress.report(runningSamples, first + done, job.sampleCount)) return {};
            return done;
        };
        const Finished finished = LD_TRY(
            runWatched([&](const std::stop_token& stop) { return runCommand(command, stop); },
                       {runnerName, job.timeout, samplesSoFar}, progress.stop));
        if (finished.exitCode != 0)
            return runnerFailure(runnerName, finished.exitCode, finished.errors);
        appendToLog(report.log, finished.output + finished.errors);
        if (first == 0 && job.tracedRuns > 0) {
            report.etdump = fileIfThere(results / "trace.etdump").value_or(Bytes());
            if (!report.etdump.empty()) report.tracedRuns = static_cast<int>(inputs.size());
        }
        Samples outputs;
        while (outputs.size() < inputs.size()) {
            const auto fileOf = [&](std::size_t index) {
                return fileIfThere(results / fmt::format("{}/{:04}.bin", outputs.size(), index));
            };
            outputs.push_back(LD_TRY(checkedOutputs(job, fileOf)));
        }
        return outputs;
    }

    DeviceSettings settings_;
    Command command_;
    Abilities abilities_;
};

Result<std::unique_ptr<Device>> openNsys(const DeviceSettings& settings) {
    if (settings.address().empty() || lowered(settings.address()) == chip) {
        return std::make_unique<NsysDevice>(settings);
    }
    return wrongCall("NSYS simulates {}, not '{}'", chip, settings.address());
}

Result<std::vector<DeviceSettings>> discoverNsys(const DeviceSettings& like,
                                                 const Progress& /*progress*/) {
    if (!commandOf(like)) return std::vector<DeviceSettings>();
    return std::vector<DeviceSettings>{
        {.url = fmt::format("nsys://{}", chip), .options = like.options}};
}

std::vector<Finding> checkNsys(const Progress& /*progress*/) {
    const Result<Command> command = commandOf({});
    if (command) return {{"NXP NSYS", Finding::State::Fine, command->program}};
    const bool absent = command.error().kind == ErrorKind::MissingTool;
    return {{"NXP NSYS", absent ? Finding::State::Absent : Finding::State::Broken,
             absent ? "not set up; it runs a finished Neutron program" : "a variable names no file",
             command.error().message()}};
}

}  // namespace

Connector nsysConnector() {
    Connector connector{.scheme = "nsys",
                        .title = "NXP NSYS simulator",
                        .example = "nsys://imxrt700",
                        .open = openNsys,
                        .discover = discoverNsys,
                        .check = checkNsys};
    for (const Part& part : parts) {
        connector.options.push_back(
            {part.option, part.title,
             fmt::format("Give {} (default ${})", part.source, part.variable),
             DeviceOption::Kind::File});
    }
    return connector;
}

}  // namespace lowerdeck::batch
