#include "device_connectors/batch/samples.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::batch {
namespace {

Result<void> requirePorts(const Abilities& runner, const ProgramFacts& facts) {
    if (!facts.takesOnlyTensors || !std::ranges::all_of(facts.outputs, &Port::isTensor)) {
        return fail("{} takes and returns tensors alone, and the program has other values",
                    runner.name);
    }
    if (facts.outputs.empty()) return fail("{} needs a program with an output", runner.name);
    if (runner.needsAnInput && facts.inputs.empty()) {
        return fail("{} needs a program with an input", runner.name);
    }
    if ((!runner.lendsInputs && !std::ranges::all_of(facts.inputs, &Port::planned)) ||
        (!runner.lendsOutputs && !std::ranges::all_of(facts.outputs, &Port::planned))) {
        return fail("{} needs a program whose memory plan holds its inputs and outputs",
                    runner.name);
    }
    return {};
}

/// The first error is the cause; later ones only pass it on.
std::optional<std::string> causeIn(std::string_view log) {
    for (const std::string_view line : split(log, '\n')) {
        const std::string words = lowered(line);
        const auto mentions = [&](const char* word) { return contains(words, word); };
        if (mentions("ignoring error")) continue;
        const bool logged = line.starts_with("E ") || line.starts_with("F ");
        if (line.starts_with("I ") ||
            (!logged &&
             std::ranges::none_of(std::array{"error", "fail", "cannot", "hard fault"}, mentions))) {
            continue;
        }
        const std::size_t prefix = logged ? line.find("] ") : std::string_view::npos;
        return std::string(trimmed(line.substr(prefix == std::string_view::npos ? 0 : prefix + 2)));
    }
    return {};
}

Error ending(const std::string& name, int exitCode) {
    constexpr int bySignal = 128;
    const int signal = exitCode - bySignal;
    if (signal == SIGKILL) return fail("{} was killed, perhaps for lack of memory", name);
    if (exitCode == 0 || signal == SIGABRT) return fail("{} failed", name);
    if (signal > 0 && signal < SIGSYS) return fail("{} crashed ({})", name, ::strsignal(signal));
    return fail("{} exited with code {}", name, exitCode);
}

}  // namespace

Result<void> requireBuiltIn(const Abilities& runner, const ProgramFacts& facts) {
    if (runner.kernels.empty()) return {};
    if (const auto missing = absentNames(facts.backends, runner.backends); !missing.empty()) {
        return fail("the program needs the back end {}, and {} was built without it",
                    joined(missing), runner.name);
    }
    if (const auto missing = absentNames(facts.kernels, runner.kernels); !missing.empty()) {
        return fail("{} was built with no kernel for {}", runner.name, joined(missing));
    }
    return {};
}

Result<void> requireAble(const Abilities& runner, const Job& job) {
    const ProgramFacts& facts = job.facts;
    LD_TRY(requireBuiltIn(runner, facts));
    if (facts.methodIndex != 0 && !runner.choosesMethod) {
        return fail("{} runs only a program's first method, which '{}' is not", runner.name,
                    job.method);
    }
    if (facts.hasState && job.sampleCount > 1 && !runner.keepsState) {
        return fail("the program has state, and {} would forget it between samples", runner.name);
    }
    return requirePorts(runner, facts);
}

Result<Sample> checkedOutputs(const Job& job,
                              const std::function<std::optional<Bytes>(std::size_t)>& fileOf) {
    Sample outputs;
    for (const Port& port : job.facts.outputs) {
        const std::optional<Bytes> file = fileOf(outputs.size());
        if (!file) return fail("the runner ended without writing output {}", outputs.size());
        if (file->size() > port.bytes || (file->size() < port.bytes && !port.dynamic)) {
            return fail("the runner wrote {} bytes for output {}, which has {}; is the disk full?",
                        file->size(), outputs.size(), port.bytes);
        }
        outputs.push_back(*file);
    }
    return outputs;
}

Result<void> runInBatches(
    const Job& job, std::size_t maxSamples, const Progress& progress,
    const std::function<Result<Samples>(std::size_t first, const Samples& inputs)>& run) {
    constexpr std::size_t batchBytes = 64 << 20;
    const std::size_t sampleBytes =
        1 + totalBytes(job.facts.inputs) + totalBytes(job.facts.outputs);
    const std::size_t batchSize =
        job.facts.hasState ? job.sampleCount
                           : std::clamp<std::size_t>(batchBytes / sampleBytes, 1, maxSamples);
    for (std::size_t first = 0; first < job.sampleCount; first += batchSize) {
        Samples inputs;
        for (std::size_t i = first; i < std::min(first + batchSize, job.sampleCount); ++i) {
            LD_TRY(progress.report(runningSamples, first, job.sampleCount));
            inputs.push_back(LD_TRY(checkedInputs(job, i)));
        }
        Samples outputs = LD_TRY(run(first, inputs));
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            LD_TRY(job.takeOutputs(first + i, std::move(outputs[i])));
            LD_TRY(progress.report(runningSamples, first + outputs.size(), job.sampleCount));
        }
    }
    return {};
}

Result<JobReport> runOnSimulator(const Abilities& runner, const Job& job, std::size_t maxSamples,
                                 const Progress& progress, const SimulateBatch& simulate) {
    LD_TRY(requireAble(runner, job));
    job.enter(Step::Send);
    job.enter(Step::Run);
    JobReport report;
    if (job.sampleCount == 0)
        LD_TRY(simulate(report, 0, Samples(1, LD_TRY(checkedInputs(job, 0)))));
    LD_TRY(runInBatches(job, maxSamples, progress, std::bind_front(simulate, std::ref(report))));
    job.enter(Step::Fetch);
    LD_TRY(progress.report("Reading the results"));
    return report;
}

Result<ScratchFolder> scratchFolderWith(const Job& job, const Files& inputs) {
    ScratchFolder folder = LD_TRY(ScratchFolder::create());
    LD_TRY(writeFileAtomically(folder.path() / "m.pte", job.program, Durability::Cached));
    for (const auto& [name, content] : inputs) {
        LD_TRY(createFolders((folder.path() / name).parent_path()));
        LD_TRY(writeFileAtomically(folder.path() / name, {&content, 1}, Durability::Cached));
    }
    return folder;
}

Error runnerFailure(const std::string& name, int exitCode, std::string_view log) {
    const std::string text = withoutControlCodes(log);
    std::vector<std::string> kernels;
    for (const std::string_view line : split(text, '\n')) {
        if (contains(line, "Missing operator: ["))
            addNames(kernels, {std::string(trimmed(line.substr(line.rfind("] ") + 2)))});
    }
    if (!kernels.empty()) return fail("{} was built with no kernel for {}", name, joined(kernels));
    if (contains(text, "Using newer context binary on old SDK")) {
        return fail("the QNN libraries are older than the SDK that compiled the program");
    }
    if (contains(text, "failed to write tensor to debug buffer")) {
        return fail("the intermediate tensors do not fit; raise the device's option debug-bytes");
    }
    const std::optional<std::string> cause = causeIn(text);
    if (!cause) return ending(name, exitCode);
    constexpr std::size_t maxLength = 300;
    return ending(name, exitCode).because(fail("{}", cause->substr(0, maxLength)));
}

void appendToLog(std::string& log, std::string_view text) {
    constexpr std::size_t endBytes = 64 << 10;  // at each end
    log += withoutControlCodes(text);
    if (log.size() <= 2 * endBytes) return;
    const std::size_t from = log.rfind('\n', endBytes) + 1;
    log.replace(from, log.find('\n', log.size() - endBytes) - from, "[...]");
}

std::optional<Bytes> fileIfThere(const Path& path) {
    Result<Bytes> content = readFile(path);
    return content ? std::optional(*std::move(content)) : std::nullopt;
}

void addNames(std::vector<std::string>& names, const std::vector<std::string>& more) {
    appendRange(names, more);
    sortUnique(names);
}

}  // namespace lowerdeck::batch
