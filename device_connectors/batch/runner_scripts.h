#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "device_connectors/batch/kit.h"

namespace lowerdeck::batch {

/// Where a job's bundles are, from its folder on the phone.
struct Installed {
    std::string runner;
    std::string libraries;  // empty if the program needs none
    std::string program;
};

/// The variables that a runner needs, for a shell in the job's folder or the store.
std::map<std::string, std::string> environmentFor(const Installed& installed);
/// The words in front of a command that keep it on these cores, which are sorted.
std::vector<std::string> pinnedTo(const std::vector<int>& cores);

/// What a runner's log says of its times.
struct LoggedTimes {
    std::vector<std::chrono::nanoseconds> each;
    std::optional<std::chrono::nanoseconds> mean;
    int threads = 0;
};

LoggedTimes timesIn(std::string_view log);

/// Shell scripts for ExecuTorch's two example runners, whose flags and files differ. Each takes
/// the bundle of its samples as $1, leaves its results in `out`, prints the log and exits as the
/// runner did.
class RunnerScripts {
public:
    RunnerScripts(const Kit& kit, const Job& job, std::optional<HtpNeeds> htp,
                  std::vector<int> cores);

    [[nodiscard]] Files programFiles() const;
    [[nodiscard]] Files sampleFiles(const Samples& samples) const;
    [[nodiscard]] std::string outputName(std::size_t sample, std::size_t index) const;
    void setPlaces(Installed installed) { installed_ = std::move(installed); }

    /// Each sample once: a second run could find its inputs overwritten.
    [[nodiscard]] std::string runSamples(std::size_t count, std::int64_t bufferBytes) const;
    /// These repeat the first sample. The first has each run logged.
    [[nodiscard]] std::string timeEach(int runs) const;
    [[nodiscard]] std::string timeTogether(int warmUpRuns, int runs) const;
    [[nodiscard]] std::string trace(int runs) const;
    [[nodiscard]] std::string dumpTensors(std::int64_t bufferBytes) const;

    static constexpr int cannotWrite = 99;  // an exit code
    static constexpr const char* traceFile = "etdump.etdp";
    static constexpr const char* meanFile = "inference_speed.txt";
    static constexpr const char* tensorsFile = "debug_output.bin";

private:
    [[nodiscard]] bool isQnn() const { return kit_.kind == RunnerKind::Qnn; }
    [[nodiscard]] bool needsShapes() const;
    [[nodiscard]] std::string commonFlags() const;
    [[nodiscard]] std::string inputsFlag(std::string_view sample) const;
    [[nodiscard]] std::string onFirstSample(int lines, const std::string& flags) const;
    [[nodiscard]] std::string unprofiled() const;
    [[nodiscard]] std::string serveSamples(std::size_t count) const;
    [[nodiscard]] std::string script(const std::string& body) const;

    const Kit& kit_;
    const Job& job_;
    std::optional<HtpNeeds> htp_;
    std::vector<int> cores_;
    Installed installed_;
};

}  // namespace lowerdeck::batch
