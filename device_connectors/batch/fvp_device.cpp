#include <algorithm>
#include <thread>

#include "compiler_core/base/parallel.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"
#include "device_connectors/batch/connectors.h"
#include "device_connectors/batch/samples.h"
#include "device_connectors/formats/elf_file.h"

namespace lowerdeck::batch {
namespace {

struct Platform {
    std::string name;
    std::string title;
    std::string program;
    std::string board;  // whose console patterns it has
    std::string npu;    // "ethos-u55-"
    std::vector<int> macs;
    int usualMacs = 0;
    std::string boardPrefix;  // of its parameters
    std::string systemPrefix;
    std::vector<std::string> extraParameters;
};

const std::vector<Platform>& platforms() {
    static const std::vector<Platform> all{
        {"corstone-300",
         "the Corstone-300 FVP",
         "FVP_Corstone_SSE-300_Ethos-U55",
         "corstone-300",
         "ethos-u55-",
         {32, 64, 128, 256},
         128,
         "mps3_board."},
        {"corstone-300-u65",
         "the Corstone-300 FVP",
         "FVP_Corstone_SSE-300_Ethos-U65",
         "corstone-300",
         "ethos-u65-",
         {256, 512},
         256,
         "mps3_board."},
        {"corstone-320",
         "the Corstone-320 FVP",
         "FVP_Corstone_SSE-320",
         "corstone-320",
         "ethos-u85-",
         {128, 256, 512, 1024, 2048},
         256,
         "mps4_board.",
         "mps4_board.subsystem.",
         {"vis_hdlcd.disable_visualisation=1", "mps4_board.uart0.unbuffered_output=1"}}};
    return all;
}

constexpr std::string_view howToInstall =
    "install it from Arm, as ExecuTorch's examples/arm/setup.sh does, and put it on the PATH";
constexpr std::string_view howToBuild =
    "build one with ExecuTorch's backends/arm/scripts/build_executor_runner.sh --pte=semihosting";

struct Simulated {
    Sample outputs;
    std::string console;
    Bytes etdump;
};

class FvpDevice : public Device {
public:
    FvpDevice(const Platform& platform, DeviceSettings settings)
        : platform_(platform), settings_(std::move(settings)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(progress.report("Looking for the simulator"));
        const std::string name = settings_.option("program", platform_.program);
        const std::optional<Path> program = findProgram(name);
        if (!program)
            return fail("{} is not installed; {}", name, howToInstall).as(ErrorKind::MissingTool);
        program_ = *program;
        LD_TRY(readRunner());
        patterns_ = LD_TRY(loadBoard(settings_.option("board", platform_.board))).console;
        DeviceInfo info{.cores = static_cast<int>(std::thread::hardware_concurrency()),
                        .backends = abilities_.backends,
                        .kernels = abilities_.kernels,
                        .chip = platform_.name,
                        .targets = {platform_.npu +
                                    std::to_string(settings_.number("macs", platform_.usualMacs))},
                        .simulator = platform_.title};
        for (const int macs : platform_.macs) {
            const std::string target = platform_.npu + std::to_string(macs);
            if (target != info.targets.front()) info.targets.push_back(target);
        }
        info.targets.emplace_back("cpu");
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        const int cores = LD_TRY(probe(progress)).cores;
        if (fastScratchBytes_ && job.facts.memory.fastScratch > *fastScratchBytes_) {
            return fail(
                "the program has the memory mode {} and needs {} bytes of fast scratch, and the "
                "runner has {}; build the runner with that --memory_mode",
                job.facts.memoryMode, job.facts.memory.fastScratch, *fastScratchBytes_);
        }
        const std::size_t atOnce =
            std::max<std::size_t>(job.runners, job.threads > 0 ? job.threads : cores);
        return runOnSimulator(
            abilities_, job, atOnce, progress,
            std::bind_front(&FvpDevice::runTogether, this, std::cref(job), progress.stop));
    }

private:
    Result<void> readRunner() {
        runner_ = settings_.path("runner", "LOWERDECK_FVP_RUNNER");
        if (runner_.empty()) {
            return fail(
                       "an FVP needs a runner in the device's option runner or in "
                       "LOWERDECK_FVP_RUNNER; {}",
                       howToBuild)
                .as(ErrorKind::MissingTool);
        }
        const ElfFile elf = LD_TRY(ElfFile::read(runner_));
        if (elf.abi != "armeabi-v7a") {
            return fail("'{}' was built for {}, not for a Cortex-M; {}", runner_, elf.abi,
                        howToBuild);
        }
        if (holdsString(elf.content, "Program complete, exiting.") &&
            !holdsString(elf.content, "Reading pte model from file %s")) {
            return fail("'{}' cannot read a program from a file; {}", runner_, howToBuild);
        }
        abilities_ = {.name = "arm_executor_runner",
                      .backends = elf.backendNames(),
                      .kernels = elf.kernelNames()};
        // Without this buffer, the back end gives the NPU a null pointer.
        const auto buffer = elf.symbols.find("dedicated_sram");
        fastScratchBytes_.reset();
        if (elf.addressOf("ethosu_fast_scratch"))
            fastScratchBytes_ = buffer != elf.symbols.end() ? buffer->second.size : 0;
        return {};
    }

    /// An NPU runs only a command stream that was made for its size.
    [[nodiscard]] std::int64_t macsFor(const Job& job) const {
        const std::string& target = job.facts.target;
        if (!target.starts_with(platform_.npu))
            return settings_.number("macs", platform_.usualMacs);
        return leadingNumber<std::int64_t>(target.substr(platform_.npu.size())).value_or(0);
    }

    [[nodiscard]] Command commandFor(const Job& job, const Path& folder, const std::string& line,
                                     bool fast) const {
        const std::string& board = platform_.boardPrefix;
        const std::string& system = platform_.systemPrefix;
        std::vector<std::string> parameters{
            fmt::format("{}ethosu.num_macs={}", system, macsFor(job)),
            board + "visualisation.disable-visualisation=1",
            board + "telnetterminal0.start_telnet=0",
            board + "uart0.out_file=-",
            board + "uart0.shutdown_on_eot=1",
            system + "cpu0.semihosting-enable=1",
            system + "cpu0.semihosting-stack_base=0",
            system + "cpu0.semihosting-heap_limit=0",
            system + "cpu0.semihosting-cwd=" + folder.native(),
            system + "cpu0.semihosting-cmd_line=" + line};
        if (fast) parameters.push_back(system + "ethosu.extra_args=--fast");
        appendRange(parameters, platform_.extraParameters);
        // Its own limit comes first, so that what a firmware printed before it hung is not lost.
        const auto limit = std::chrono::ceil<std::chrono::seconds>(job.timeout);
        Command command{.program = program_,
                        .arguments = {"-a", runner_, "--timelimit", std::to_string(limit.count())},
                        .workingFolder = folder,
                        .timeout = limit + std::chrono::seconds(2)};
        for (const std::string& parameter : parameters) {
            command.arguments.insert(command.arguments.end(), {"-C", parameter});
        }
        return command;
    }

    [[nodiscard]] Result<void> requireSuccess(const Job& job, int exitCode,
                                              const std::string& console) const {
        std::vector<std::string> failures = parseConsole(console, patterns_).failures;
        std::erase_if(failures, [](const std::string& line) {  // --fast has none, and says so
            return contains(line, "timing-adapter") || contains(line, "Timing adapter");
        });
        if (!failures.empty()) return runnerFailure(abilities_.name, 0, joined(failures, "\n"));
        if (contains(console, "time has been exceeded")) {
            return fail(
                "the FVP did not finish a sample within {} s; a large program needs a "
                "higher timeout",
                std::chrono::duration<double>(job.timeout).count());
        }
        if (exitCode != 0) return runnerFailure("the FVP", exitCode, console);
        constexpr std::string_view repeats = "NPU Inferences : ";
        const std::size_t at = console.find(repeats);
        if (at != std::string::npos && leadingNumber(console.substr(at + repeats.size())) > 1) {
            return fail(
                "the runner repeats an inference on inputs that it may have overwritten; "
                "build it without ET_NUM_INFERENCES");
        }
        return {};
    }

    [[nodiscard]] Result<Simulated> simulate(const Job& job, const Sample& inputs, bool fast,
                                             const std::stop_token& stop) const {
        std::string line = "executor_runner -m m.pte -o out";
        Files files;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            line += fmt::format(" -i {}", i);
            files[std::to_string(i)] = inputs[i];
        }
        const ScratchFolder scratch = LD_TRY(scratchFolderWith(job, files));
        const Path& folder = scratch.path();
        constexpr std::size_t maxLineLength = 255;
        if (line.size() > maxLineLength) {
            return fail("the names of {} inputs do not fit on an FVP's command line",
                        inputs.size());
        }
        const Finished finished = LD_TRY(runCommand(commandFor(job, folder, line, fast), stop));
        Simulated simulated{.console = finished.output + '\n' + finished.errors + '\n'};
        LD_TRY(requireSuccess(job, finished.exitCode, simulated.console));
        simulated.outputs = LD_TRY(checkedOutputs(job, [&](std::size_t index) {
            return fileIfThere(folder / fmt::format("out-{}.bin", index));
        }));
        simulated.etdump = fileIfThere(folder / "etdump.bin").value_or(Bytes());
        return simulated;
    }

    /// Only the first sample has its NPU's cycles counted, which is many times slower.
    Result<Samples> runTogether(const Job& job, const std::stop_token& stop, JobReport& report,
                                std::size_t first, const Samples& inputs) const {
        std::stop_source ending;
        const std::stop_callback passOn(stop, [&] { ending.request_stop(); });
        std::vector<Result<Simulated>> results(inputs.size(), Simulated());
        std::size_t firstToFail = 0;
        runWorkers(inputs.size(), [&](std::size_t i) {
            results[i] = simulate(job, inputs[i], first + i > 0 || settings_.isOn("fast"),
                                  ending.get_token());
            if (!results[i] && ending.request_stop()) firstToFail = i;
        });
        LD_TRY(results[firstToFail]);
        if (first == 0) describe(LD_TRY(results.front()), job, report);
        Samples outputs;
        outputs.reserve(results.size());
        for (const Result<Simulated>& result : results) outputs.push_back(LD_TRY(result).outputs);
        return outputs;
    }

    /// An FVP does not model its CPU's timing, so there is no latency.
    void describe(const Simulated& first, const Job& job, JobReport& report) const {
        appendToLog(report.log, first.console);
        if (job.tracedRuns > 0 && !first.etdump.empty()) {
            report.etdump = first.etdump;
            report.tracedRuns = 1;
        }
        if (settings_.isOn("fast")) return;
        for (const ConsoleCounter& counter : parseConsole(first.console, patterns_).counters) {
            report.counters[counter.title()] = counter.value;
        }
    }

    const Platform& platform_;
    DeviceSettings settings_;
    Path program_;
    Path runner_;
    Abilities abilities_;
    std::optional<std::size_t> fastScratchBytes_;  // none if the runner's symbols do not tell
    ConsolePatterns patterns_;
};

Result<std::unique_ptr<Device>> openFvp(const DeviceSettings& settings) {
    const auto platform =
        std::ranges::find(platforms(), lowered(settings.address()), &Platform::name);
    if (platform == platforms().end()) {
        return wrongCall(
            "'{}' is no FVP; there are corstone-300, corstone-300-u65 and corstone-320",
            settings.address());
    }
    const std::int64_t macs = settings.number("macs", platform->usualMacs);
    if (!isAmong(macs, platform->macs)) return wrongCall("there is no {}{}", platform->npu, macs);
    return std::make_unique<FvpDevice>(*platform, settings);
}

Result<std::vector<DeviceSettings>> discoverFvp(const DeviceSettings& /*like*/,
                                                const Progress& /*progress*/) {
    std::vector<DeviceSettings> found;
    for (const Platform& platform : platforms()) {
        if (findProgram(platform.program)) found.push_back({.url = "fvp://" + platform.name});
    }
    return found;
}

std::vector<Finding> checkFvp(const Progress& /*progress*/) {
    std::vector<std::string> found;
    for (const Platform& platform : platforms()) {
        if (findProgram(platform.program)) found.push_back(platform.program);
    }
    if (!found.empty()) return {{"Corstone FVP", Finding::State::Fine, joined(found)}};
    return {{"Corstone FVP", Finding::State::Absent,
             "not on the PATH; it counts an Ethos-U's cycles", std::string(howToInstall)}};
}

}  // namespace

Connector fvpConnector() {
    using Kind = DeviceOption::Kind;
    return {.scheme = "fvp",
            .title = "Arm Corstone FVP",
            .example = "fvp://corstone-300",
            .options = {{"runner", "Runner",
                         "A semihosting arm_executor_runner (default $LOWERDECK_FVP_RUNNER)",
                         Kind::File},
                        {"program", "FVP", "The simulator, if it is not on the PATH", Kind::File},
                        {"macs", "NPU size",
                         "For a finished .pte: the MACs that it was compiled for", Kind::Number},
                        {"fast", "Fast", "Count no cycles", Kind::Switch},
                        {"threads", "Simulators", "How many run at once (default: one a core)",
                         Kind::Number},
                        boardOption()},
            .open = openFvp,
            .discover = discoverFvp,
            .check = checkFvp};
}

}  // namespace lowerdeck::batch
