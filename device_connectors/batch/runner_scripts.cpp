#include "device_connectors/batch/runner_scripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/boards/console.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck::batch {
namespace {

constexpr int detailedProfile = 2;

std::string inputName(std::string_view sample, std::size_t index) {
    return fmt::format("input_{}_{}.raw", sample, index);
}

/// A line a tensor. The runner cannot read an empty line, so a number has the shape 1.
Bytes shapeFile(const std::vector<Port>& ports) {
    std::string text;
    for (const Port& port : ports) {
        text += port.shape.empty() ? "1\n" : fmt::format("{}\n", fmt::join(port.shape, ", "));
    }
    return Bytes::own(std::move(text));
}

double numberIn(const LinePattern::Fields& fields, const char* name) {
    return leadingNumber<double>(fields.at(name)).value_or(0);
}

std::chrono::nanoseconds fromMilliseconds(double milliseconds) {
    return std::chrono::nanoseconds(std::llround(milliseconds * 1e6));
}

}  // namespace

std::map<std::string, std::string> environmentFor(const Installed& installed) {
    if (installed.libraries.empty()) return {{"LD_LIBRARY_PATH", installed.runner}};
    return {{"LD_LIBRARY_PATH", installed.runner + ':' + installed.libraries},
            {"ADSP_LIBRARY_PATH", installed.libraries}};
}

std::vector<std::string> pinnedTo(const std::vector<int>& cores) {
    if (cores.empty()) return {};
    // Android's taskset takes only a mask, in hexadecimal with no prefix.
    std::vector<unsigned> digits(cores.back() / 4 + 1);
    for (const int core : cores) digits[digits.size() - 1 - core / 4] |= 1U << (core % 4);
    return {"taskset", fmt::format("{:x}", fmt::join(digits, ""))};
}

LoggedTimes timesIn(std::string_view log) {
    static const LinePattern portable = *LinePattern::parse("Iteration {run} of {runs}: {ms} ms");
    static const LinePattern portableTotal =
        *LinePattern::parse("Model executed successfully {runs} time(s) in {ms} ms");
    static const LinePattern qnn = *LinePattern::parse("inference took {total} ms, avg {ms} ms");
    static const LinePattern threads = *LinePattern::parse("with num threads = {count}");
    LoggedTimes times;
    for (const std::string_view line : split(log, '\n')) {
        if (const auto one = portable.match(line)) {
            times.each.push_back(fromMilliseconds(numberIn(*one, "ms")));
        } else if (const auto all = portableTotal.match(line)) {
            times.mean =
                fromMilliseconds(numberIn(*all, "ms") / std::max(numberIn(*all, "runs"), 1.0));
        } else if (const auto sample = qnn.match(line)) {
            if (contains(line, "Total ")) continue;
            times.each.push_back(fromMilliseconds(numberIn(*sample, "ms")));
        } else if (const auto pool = threads.match(line)) {
            times.threads = static_cast<int>(numberIn(*pool, "count"));
        }
    }
    return times;
}

RunnerScripts::RunnerScripts(const Kit& kit, const Job& job, std::optional<HtpNeeds> htp,
                             std::vector<int> cores)
    : kit_(kit), job_(job), htp_(std::move(htp)), cores_(std::move(cores)) {}

bool RunnerScripts::needsShapes() const {
    return isQnn() && kit_.has("input_shape_path") &&
           std::ranges::any_of(job_.facts.inputs, &Port::dynamic);
}

Files RunnerScripts::programFiles() const {
    Files files{
        {"model.pte", job_.program.size() == 1 ? job_.program[0] : Bytes::join(job_.program)}};
    if (!needsShapes()) return files;
    files["input_shape.txt"] = shapeFile(job_.facts.inputs);
    // A kernel may give less than the bound. With no lines, the runner writes what there is.
    files["output_shape.txt"] =
        job_.facts.kernels.empty() ? shapeFile(job_.facts.outputs) : Bytes();
    return files;
}

Files RunnerScripts::sampleFiles(const Samples& samples) const {
    Files files;
    std::string list;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        std::vector<std::string> line;
        for (const Bytes& input : samples[sample]) {
            const std::string name = inputName(std::to_string(sample), line.size());
            files[name] = input;
            line.push_back("in/" + name);
        }
        list += joined(line, " ") + '\n';
    }
    if (isQnn() || files.empty()) files["input_list.txt"] = Bytes::own(std::move(list));
    return files;
}

std::string RunnerScripts::outputName(std::size_t sample, std::size_t index) const {
    return isQnn() ? fmt::format("output_{}_{}.raw", sample, index)
                   : fmt::format("output_{}-{}.bin", sample, index);
}

std::string RunnerScripts::commonFlags() const {
    std::string flags = fmt::format("--model_path {}/model.pte", installed_.program);
    if (isQnn()) {
        if (kit_.has("method_index"))
            flags += fmt::format(" --method_index {}", job_.facts.methodIndex);
        if (htp_ && htp_->sharedBuffer && kit_.has("shared_buffer")) flags += " --shared_buffer";
        if (!needsShapes()) return flags;
        return flags + fmt::format(
                           " --input_shape_path {0}/input_shape.txt"
                           " --output_shape_path {0}/output_shape.txt",
                           installed_.program);
    }
    if (kit_.has("method_name")) flags += " --method_name=" + shellQuoted(job_.method);
    if (kit_.has("print_output")) flags += " --print_output none";
    const std::size_t threads = job_.threads > 0 ? job_.threads : cores_.size();
    if (threads > 0 && kit_.has("cpu_threads")) flags += fmt::format(" --cpu_threads {}", threads);
    return flags;
}

std::string RunnerScripts::inputsFlag(std::string_view sample) const {
    std::vector<std::string> names;
    while (names.size() < job_.facts.inputs.size()) {
        names.push_back("in/" + inputName(sample, names.size()));
    }
    return "--inputs=" + joined(names, ",");
}

/// A build with Android's own platform layer logs to logcat, by the number of its process.
std::string RunnerScripts::script(const std::string& body) const {
    std::string variables;
    for (const auto& [name, value] : environmentFor(installed_)) {
        variables += fmt::format(" {}={}", name, value);
    }
    return fmt::format(
        R"(echo $PPID >pid && rm -rf in out now ended && ln -s "$1" in && mkdir out || exit {}
began=${{EPOCHREALTIME:-$(date +%s).000}}
run() {{
  {{ {} {} {}/{} {} "$@" <&3 2>&1 & }} 3<&0
  echo $! >runner; wait $!
}}
({})
code=$?
read -r p <runner && logcat -d -v raw -T "$began" --pid="$p" -s ExecuTorch 2>/dev/null
exit $code)",
        cannotWrite, variables, joined(pinnedTo(cores_), " "), installed_.runner,
        kit_.abilities.name, commonFlags(), body);
}

/// It runs at each line of its input, from and to files with fixed names. Its last output appears
/// only after it has read the inputs, and can be renamed while it is being written.
std::string RunnerScripts::serveSamples(std::size_t count) const {
    std::string stage;
    std::string collect;
    std::vector<std::string> inputs;
    for (std::size_t i = 0; i < job_.facts.inputs.size(); ++i) {
        inputs.push_back(fmt::format("now/{}", i));
        stage += fmt::format("ln -sf ../in/{} now/{} && ", inputName("${i}", i), i);
    }
    for (std::size_t i = 0; i < job_.facts.outputs.size(); ++i) {
        collect += fmt::format("mv now/output-{0}.bin out/output_$i-{0}.bin && ", i);
    }
    return fmt::format(R"(mkdir now; i=0
while [ $i -lt {} ] && {}echo; do
  until [ -e now/output-{}.bin ] || [ -e ended ]; do sleep 0.001; done
  [ ! -e ended ] && {}i=$((i + 1)) || break
done | {{ run --server_mode --inputs={} --output_file now/output; code=$?; : >ended; exit $code; }})",
                       count, stage, job_.facts.outputs.size() - 1, collect, joined(inputs, ","));
}

std::string RunnerScripts::runSamples(std::size_t count, std::int64_t bufferBytes) const {
    if (isQnn()) {
        std::string flags = unprofiled();
        if (htp_ && htp_->dumpsTensors) {
            flags += fmt::format(
                " --dump_intermediate_outputs --debug_buffer_size {} --debug_output_path /dev/null",
                bufferBytes);
        }
        return script("run --input_list_path in/input_list.txt --output_folder_path out" + flags);
    }
    if (count > 1 && kit_.has("server_mode")) return script(serveSamples(count));
    return script(
        fmt::format("i=0; while [ $i -lt {} ]; do run {} --output_file out/output_$i || exit; "
                    "i=$((i + 1)); done",
                    count, inputsFlag("${i}")));
}

std::string RunnerScripts::unprofiled() const {
    return htp_ && htp_->profileLevel > 0 && kit_.has("profile_level") ? " --profile_level 0" : "";
}

/// The outputs go to a folder that does not exist, which the runner does not mind.
std::string RunnerScripts::onFirstSample(int lines, const std::string& flags) const {
    if (!isQnn()) return script(fmt::format("run {} {}", inputsFlag("0"), flags));
    return script(fmt::format(R"(read -r line <in/input_list.txt; i=0
while [ $i -lt {} ]; do echo "$line" || exit; i=$((i + 1)); done >list || exit
run --input_list_path list --output_folder_path nowhere {})",
                              lines, flags));
}

/// The QNN runner logs one time for each line of its list, and would warm up before each.
std::string RunnerScripts::timeEach(int runs) const {
    return onFirstSample(runs, isQnn() ? unprofiled() : fmt::format("--num_executions {}", runs));
}

std::string RunnerScripts::timeTogether(int warmUpRuns, int runs) const {
    if (!isQnn()) return timeEach(runs);
    return onFirstSample(1, fmt::format("--warm_up {} --iteration {}{} && mv {} out", warmUpRuns,
                                        runs, unprofiled(), meanFile));
}

std::string RunnerScripts::trace(int runs) const {
    // An optrace cannot be turned on again at run time, so it is left as it is.
    const bool raisesLevel =
        htp_ && htp_->profileLevel < detailedProfile && kit_.has("profile_level");
    const std::string flags =
        fmt::format("--etdump_path out/{}{}", traceFile,
                    raisesLevel ? fmt::format(" --profile_level {}", detailedProfile) : "");
    // The QNN runner sets its inputs once a line, and an inference may overwrite them.
    return onFirstSample(runs,
                         isQnn() ? flags : fmt::format("{} --num_executions {}", flags, runs));
}

std::string RunnerScripts::dumpTensors(std::int64_t bufferBytes) const {
    return onFirstSample(1, fmt::format("--dump_intermediate_outputs --debug_buffer_size {} "
                                        "--debug_output_path out/{} --etdump_path out/{}",
                                        bufferBytes, tensorsFile, traceFile));
}

}  // namespace lowerdeck::batch
