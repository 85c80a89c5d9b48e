#include <algorithm>
#include <set>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"
#include "device_connectors/bare_metal/emulated_npu.h"
#include "device_connectors/bare_metal/fit.h"
#include "device_connectors/bare_metal/gdb_device.h"

namespace lowerdeck::bare_metal {
namespace {

constexpr std::size_t markBytes = 64;

Placed headOf(const Placed& part) {
    return {part.address, part.bytes.slice(0, std::min(part.bytes.size(), markBytes))};
}

class GdbJob {
public:
    GdbJob(const GdbTarget& target, const Job& job, const Progress& progress)
        : target_(target),
          gdb_(target.gdb),
          board_(target.settings.board),
          layout_(*board_.debug),
          job_(job),
          progress_(progress),
          program_{layout_.program.address, Bytes::join(job.program)} {
        if (gdb_.isQemu() && target.firmware != nullptr) {
            npu_.emplace(*target.firmware, layout_);
        }
    }

    Result<JobReport> run() {
        LD_TRY(requireLayout());
        LD_TRY(findPlaces());
        job_.enter(Step::Send);
        LD_TRY(reset());
        LD_TRY(load(!target_.firmwareLoaded));
        for (const std::uint32_t place : places_) LD_TRY(gdb_.addBreakpoint(place));
        LD_TRY(count("_ZN10executorch7runtime6Method7executeEv", [this](std::uint64_t executed) {
            report_.counters.emplace(instructionsCounter, executed);
        }));
        LD_TRY(count("_ZN10executorch7runtime6Method19execute_instructionEv",
                     target_.settings.takeCallCount));

        job_.enter(Step::Run);
        LD_TRY(runSamples());
        LD_TRY(runForTime());
        job_.enter(Step::Fetch);
        LD_TRY(gdb_.removeBreakpoints());
        report_.threads = 1;
        return std::move(report_);
    }

private:
    [[nodiscard]] bool isHardware() const {
        return !gdb_.isQemu() && target_.settings.simulator.empty();
    }

    Result<void> requireLayout() const {
        if (gdb_.flashAt(layout_.inputs.address) != nullptr ||
            gdb_.flashAt(layout_.outputs.address) != nullptr) {
            return fail("the board's description puts inputs or outputs into flash; they need RAM");
        }
        const FlashRegion* flash = gdb_.flashAt(program_.address);
        if (flash != nullptr && ((program_.address - flash->start) % flash->blockSize != 0 ||
                                 layout_.program.size % flash->blockSize != 0)) {
            return fail("the program's place in flash must be whole blocks of {} bytes",
                        flash->blockSize);
        }
        return {};
    }

    [[nodiscard]] std::optional<std::uint32_t> addressOf(std::string_view place) const {
        const auto address =
            place.starts_with("0x") ? toNumber<std::uint32_t>(place.substr(2), 16) : std::nullopt;
        if (address) return *address & ~1U;
        return target_.firmware != nullptr ? target_.firmware->addressOf(place) : std::nullopt;
    }

    Result<void> findPlaces() {
        const std::optional<std::uint32_t> finished = addressOf(layout_.finished);
        if (!finished) {
            return fail("the board's description stops at '{}', and no firmware has that symbol",
                        layout_.finished);
        }
        finished_ = *finished;
        places_.insert(finished_);
        for (const std::string& fault : layout_.faults) {
            if (const auto address = addressOf(fault)) places_.insert(*address);
        }
        if (npu_) std::ranges::copy(npu_->places(), std::inserter(places_, places_.end()));
        return {};
    }

    /// A firmware without the symbol is not counted.
    Result<void> count(std::string_view function, const InstructionCounter::Sink& sink) {
        const std::optional<std::uint32_t> address = addressOf(function);
        if (target_.emulator == nullptr || !address || !sink) return {};
        return counters_.emplace_back(*target_.emulator, gdb_, *address, sink).start();
    }

    /// Every stop makes QEMU translate the firmware again, so later inferences go uncounted.
    Result<void> stopCounting() {
        for (; !counters_.empty(); counters_.pop_back()) LD_TRY(counters_.back().stop());
        return {};
    }

    Result<void> reset() {
        std::vector<std::string> commands{"reset halt", "reset"};
        if (gdb_.isQemu()) commands = {"system_reset"};
        if (!target_.settings.resetCommand.empty()) commands = {target_.settings.resetCommand};
        std::string firstRefusal;
        for (const std::string& command : commands) {
            const std::optional<std::string> refusal = LD_TRY(gdb_.reset(command));
            if (!refusal) return {};
            if (firstRefusal.empty()) firstRefusal = *refusal;
        }
        return fail(
            "{} did not reset and halt the core on '{}' ({}); check the board's power, or set the "
            "option 'reset'",
            gdb_.name(), commands.front(), firstRefusal);
    }

    /// Flash comes first, as working on it may overwrite RAM.
    Result<void> load(bool withFirmware) {
        std::vector<Placed> inFlash;
        std::vector<Placed> inRam;
        if (target_.firmware != nullptr) {
            for (const Placed& part : target_.firmware->image)
                (gdb_.flashAt(part.address) != nullptr ? inFlash : inRam).push_back(part);
        }
        if (withFirmware) LD_TRY(loadImage(gdb_, inFlash, "Loading the firmware", progress_));
        report_.programBytesSent +=
            LD_TRY(loadImage(gdb_, std::span(&program_, 1), "Loading the program", progress_));
        if (withFirmware || gdb_.flashAt(program_.address) != nullptr)
            LD_TRY(loadImage(gdb_, inRam, "Loading the firmware", progress_));
        return {};
    }

    /// A reset clears the RAM of some boards, and a boot loader may use it.
    Result<bool> isStillLoaded() {
        if (target_.firmware != nullptr) {
            for (const Placed& part : target_.firmware->image) {
                const bool changes =
                    isAmong(part.address, target_.firmware->variables, &Placed::address);
                if (!changes && !LD_TRY(gdb_.holds(headOf(part)))) return false;
            }
        }
        return gdb_.holds(headOf(program_));
    }

    /// Leaves the core at the firmware's first instruction.
    Result<void> restart() {
        LD_TRY(reset());
        if (!LD_TRY(isStillLoaded())) LD_TRY(load(/*withFirmware=*/true));
        if (target_.firmware == nullptr) return {};
        for (const Placed& variables : target_.firmware->variables) {
            if (gdb_.flashAt(variables.address) != nullptr) continue;
            LD_TRY(loadImage(gdb_, std::span(&variables, 1), {}, progress_));
        }
        for (const char* name : {"__VECTOR_TABLE", "__Vectors", "__isr_vector", "_vector_table"}) {
            const std::optional<std::uint32_t> table = target_.firmware->addressOf(name);
            if (!table) continue;
            LD_TRY(gdb_.set(Register::Sp, LD_TRY(gdb_.readWord(*table))));
            break;
        }
        return gdb_.set(Register::Pc, target_.firmware->entry);
    }

    /// Whether anything came.
    Result<bool> listen(Milliseconds wait) {
        if (target_.console == nullptr) return false;
        const std::string text = LD_TRY(target_.console->read(wait));
        appendConsole(console_, text);
        return !text.empty();
    }

    /// Until the console is silent for `wait`, or has said its last.
    Result<void> drainConsole(Milliseconds wait) {
        const auto deadline =
            Clock::now() + std::min<Milliseconds>(job_.timeout, Milliseconds(2000));
        while (Clock::now() < deadline) {
            if (LD_TRY(listen({}))) continue;
            if (wait.count() == 0 || parseConsole(console_, board_.console).finished) break;
            if (!LD_TRY(listen(wait))) break;
        }
        return {};
    }

    Result<std::string> describeLocation() {
        const std::uint32_t place = LD_TRY(gdb_.get(Register::Pc));
        return target_.firmware != nullptr ? target_.firmware->describe(place)
                                           : fmt::format("{:#x}", place);
    }

    Result<void> runToStop() {
        const Timeout timeout{job_.timeout, progress_.stop};
        LD_TRY(gdb_.resume());
        for (const auto deadline = Clock::now() + timeout.limit; Clock::now() < deadline;) {
            const bool talking = LD_TRY(listen({}));
            if (LD_TRY(gdb_.stopped(Milliseconds(talking ? 1 : 5)))) return {};
            LD_TRY(timeout.unlessCancelled());
        }
        gdb_.setTimeout({Milliseconds(500), progress_.stop});
        const Result<std::string> place = gdb_.interrupt() ? describeLocation() : fail("no answer");
        if (!place) return fail("{} did not answer for {}", gdb_.name(), timeout.text());
        return fail("the firmware did not finish in {}, and hangs in {}", timeout.text(), *place);
    }

    /// Whether the core stopped for a counter or the emulated NPU, and may go on.
    Result<bool> answer(std::uint32_t place) {
        for (InstructionCounter& counter : counters_) {
            if (LD_TRY(counter.answer(place, {job_.timeout, progress_.stop}))) return true;
        }
        return npu_ && LD_TRY(npu_->answer(gdb_, place));
    }

    Result<void> runToEnd() {
        std::uint32_t place = 0;
        do {
            LD_TRY(runToStop());
            place = LD_TRY(gdb_.get(Register::Pc));
        } while (LD_TRY(answer(place)));
        LD_TRY(stopCounting());
        LD_TRY(drainConsole(Milliseconds(target_.settings.server ? 500 : 0)));
        if (place != finished_)
            return fail("the firmware crashed, in {}", LD_TRY(describeLocation()));
        if (parseConsole(console_, board_.console).failures.empty()) return {};
        return fail("the firmware failed");
    }

    /// Each output starts as `mark`, so that one that was never written shows.
    Result<std::vector<Bytes>> runOnce(const Placed& inputs, const Bytes& mark) {
        LD_TRY(restart());
        LD_TRY(drainConsole({}));
        console_.clear();
        LD_TRY(loadImage(gdb_, std::span(&inputs, 1), {}, progress_));
        report_.dataBytesSent += inputs.bytes.size();
        std::vector<std::uint32_t> addresses{layout_.outputs.address};
        for (const Port& port : job_.facts.outputs) {
            LD_TRY(gdb_.write({addresses.back(), mark.slice(0, std::min(port.bytes, markBytes))}));
            addresses.push_back(addresses.back() + port.bytes);
        }
        LD_TRY(runToEnd());
        std::vector<Bytes> outputs;
        outputs.reserve(job_.facts.outputs.size());
        for (const Port& port : job_.facts.outputs) {
            outputs.push_back(LD_TRY(gdb_.read(addresses[outputs.size()], port.bytes)));
        }
        return outputs;
    }

    /// An output may equal its mark by chance, but not two different ones.
    Result<std::vector<Bytes>> runUntilWritten(const Placed& inputs) {
        std::set<std::size_t> written;
        for (const char fill : {'\xA5', '\x5A'}) {
            const Bytes mark = Bytes::own(std::string(markBytes, fill));
            std::vector<Bytes> outputs = LD_TRY(runOnce(inputs, mark));
            for (std::size_t index = 0; index < outputs.size(); ++index) {
                const std::string_view head = outputs[index].text().substr(0, markBytes);
                if (head.empty() || !mark.text().starts_with(head)) written.insert(index);
            }
            if (written.size() == outputs.size()) return outputs;
        }
        return fail("the firmware ended without writing its outputs to {}",
                    fmt::format("{:#x}", layout_.outputs.address));
    }

    Result<std::vector<Bytes>> infer(std::size_t sample) {
        const std::vector<Bytes> inputs = LD_TRY(checkedInputs(job_, sample));
        Result<std::vector<Bytes>> outputs =
            runUntilWritten({layout_.inputs.address, Bytes::join(inputs)});
        if (!outputs) return withConsole(outputs.error(), console_, board_.console);
        if (inferences_++ == 0) report_.log = withoutControlCodes(console_);
        if (isHardware())
            addConsoleFigures(report_, parseConsole(console_, board_.console), board_);
        return outputs;
    }

    Result<void> runSamples() {
        for (std::size_t index = 0; index < job_.sampleCount; ++index) {
            LD_TRY(progress_.report("Running samples", index, job_.sampleCount));
            LD_TRY(job_.takeOutputs(index, LD_TRY(infer(index))));
        }
        return {};
    }

    /// Every run follows a reset, so the samples' own times count, and warming up is of no use.
    Result<void> runForTime() {
        constexpr std::size_t minRuns = 3;
        const auto wanted = static_cast<std::size_t>(std::max(job_.timedRuns, 0));
        if (inferences_ == 0) LD_TRY(infer(0));
        if (isHardware() && wanted > 0 && report_.latencies.empty()) {
            report_.warnings.push_back(
                target_.console == nullptr
                    ? warning("there is no latency without the board's console; set the option "
                              "'console'")
                    : warning(
                          "there is no latency: the console gave no time, nor cycles and a clock"));
        }
        const auto deadline = Clock::now() + job_.timingBudget;
        while (!report_.latencies.empty() && inferences_ < wanted &&
               (inferences_ < minRuns || Clock::now() < deadline)) {
            LD_TRY(progress_.report("Timing", inferences_, wanted));
            LD_TRY(infer(0));
        }
        report_.latencies.resize(std::min(report_.latencies.size(), wanted));
        return {};
    }

    const GdbTarget& target_;
    GdbClient& gdb_;
    const Board& board_;
    const DebugLayout& layout_;
    const Job& job_;
    const Progress& progress_;
    Placed program_;
    std::optional<EmulatedNpu> npu_;
    std::vector<InstructionCounter> counters_;
    std::set<std::uint32_t> places_;
    std::uint32_t finished_ = 0;
    std::string console_;  // of the current run
    std::size_t inferences_ = 0;
    JobReport report_;
};

}  // namespace

Result<JobReport> runThroughGdb(const GdbTarget& target, const Job& job, const Progress& progress) {
    return GdbJob(target, job, progress).run();
}

}  // namespace lowerdeck::bare_metal
