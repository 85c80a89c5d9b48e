#include "app/workbench/firmware/firmware.h"

#include <algorithm>

#include "app/workbench/deploy/program_facts.h"
#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/text.h"
#include "compiler_core/program/memory_plan.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/bare_metal/firmware_files.h"
#include "device_connectors/bare_metal/fit.h"
#include "device_connectors/resident/local_device.h"

namespace lowerdeck {
namespace {

/// Generous for a 64-bit runtime, and so for a 32-bit one.
std::size_t loadedBytesOf(const StoredMethod& method) {
    const auto listBytes = [](const auto& argument) -> std::size_t {
        if constexpr (requires { argument.size(); }) {
            return 64 + 24 * argument.size();
        } else {
            return 0;
        }
    };
    std::size_t bytes = 512 * method.delegates.size();
    for (const StoredValue& value : method.values) {
        bytes += 24 + std::visit(listBytes, value.argument);
        if (value.tensor) bytes += 80 + 12 * value.tensor->type.shape.size();
    }
    for (const StoredInstruction& instruction : method.instructions) {
        bytes += 48 + 8 * (instruction.arguments.size() + 2 * instruction.results.size());
    }
    for (const Operand output : method.outputs) {
        const std::optional<StoredTensor>& tensor = method[output].tensor;
        if (tensor && tensor->storage == StoredTensor::Storage::Unplanned) {
            bytes += alignUp(tensor->type.byteSize(), 16);
        }
    }
    return bytes;
}

/// A program of one delegate call, in the form that its simulator takes.
Result<Program> programOfCall(const Method& method, const Instruction& instruction) {
    Plan alone;
    const auto copies = [&](const Operands& operands) {
        Operands fresh;
        for (const Operand each : operands) {
            fresh.push_back(alone.method.add({.type = method.slots[each.index].type}));
        }
        return fresh;
    };
    DelegateCall call = std::get<DelegateCall>(instruction.call);
    call.inputs = alone.method.inputs = copies(call.inputs);
    alone.method.outputs = copies(instruction.results);
    alone.method.instructions.push_back({std::move(call), alone.method.outputs});
    alone.memory = planMemory(alone.method);
    return linkForSimulation(alone);
}

/// Computes NPU calls on this computer, from what their vendor's compiler was given.
class NpuSimulation {
public:
    explicit NpuSimulation(const Method& method) : method_(method) {
        for (const Instruction& instruction : method.instructions) {
            const auto* call = std::get_if<DelegateCall>(&instruction.call);
            if (call != nullptr && call->source && !call->source->simulatorId.empty()) {
                calls_.push_back(&instruction);
            }
        }
    }

    Result<std::vector<Bytes>> compute(std::size_t call, std::vector<Bytes> inputs,
                                       const Progress& progress) {
        if (call >= calls_.size())
            return fail("the firmware made more NPU calls than the program has");
        if (!device_) device_ = openLocalDevice(LD_TRY(findLocalRunner()));
        if (!jobs_.contains(call)) jobs_[call] = LD_TRY(jobFor(*calls_[call]));
        Job job = jobs_[call];
        std::vector<Bytes> outputs;
        job.inputsOf = [&](std::size_t /*index*/) -> Result<std::vector<Bytes>> { return inputs; };
        job.takeOutputs = [&](std::size_t /*index*/, std::vector<Bytes> computed) {
            outputs = std::move(computed);
            return Result<void>();
        };
        const Result<JobReport> report = device_->run(job, {progress.stop});
        if (!report) return fail("the stand-in NPU failed").because(report.error());
        return outputs;
    }

private:
    [[nodiscard]] Result<Job> jobFor(const Instruction& instruction) const {
        const std::string_view id = std::get<DelegateCall>(instruction.call).source->simulatorId;
        const Simulator* simulator = findSimulator(id);
        if (simulator == nullptr) return fail("there is no simulator for {}", id);
        SimulatorSetup setup = LD_TRY(simulator->setUp(LD_TRY(findToolbox())));
        Program program = LD_TRY(programOfCall(method_, instruction));
        return Job{.program = std::move(program.pieces),
                   .kernelLibraries = std::move(setup.libraries),
                   .environment = std::move(setup.environment),
                   .sampleCount = 1,
                   .threads = 1,
                   .warmUpRuns = 0,
                   .timedRuns = 0,
                   .timeout = std::chrono::minutes(15)};
    }

    const Method& method_;
    std::vector<const Instruction*> calls_;
    std::unique_ptr<Device> device_;
    std::map<std::size_t, Job> jobs_;
};

Result<std::vector<Path>> exportProgram(const Program& program, const Build* build,
                                        const Path& folder, const std::string& boardName,
                                        const std::string& method) {
    Board board;
    if (!boardName.empty()) board = LD_TRY(loadBoard(boardName));
    if (board.kind != BoardKind::Microcontroller) {
        return fail("{} is not a microcontroller's board", board.title).as(ErrorKind::WrongCall);
    }
    const Bytes file = Bytes::join(program.pieces);
    const ProgramContents contents = LD_TRY(readProgram(file));
    Job job;
    job.facts = LD_TRY(factsOf(contents, method, build));
    describeForFirmware(*LD_TRY(contents.method(method)), nullptr, job);
    for (const StoredDelegate& delegate : LD_TRY(contents.method(method))->delegates) {
        if (!deviceNeeds(delegate).operatingSystem) continue;
        return fail("no microcontroller has the delegate {}; choose the target cpu, or its NPU's",
                    delegate.id);
    }
    LD_TRY(bare_metal::requireFit(job.facts, file.size(), board));
    return bare_metal::writeFirmwareFiles(folder, file, job.facts, board);
}

}  // namespace

void describeForFirmware(const StoredMethod& method, const Plan* plan, Job& job) {
    ProgramFacts& facts = job.facts;
    facts.instructions = method.instructions.size();
    facts.loadedBytes = loadedBytesOf(method);
    for (const StoredDelegate& delegate : method.delegates) {
        if (delegate.contents)
            facts.scratchBytes = std::max(facts.scratchBytes, delegate.contents->scratchBytes);
        const DeviceNeeds needs = deviceNeeds(delegate);
        if (facts.memoryMode.empty()) facts.memoryMode = needs.memoryMode;
        if (facts.target.empty()) facts.target = needs.target;
    }
    for (const StoredInstruction& instruction : method.instructions) {
        if (!instruction.name.starts_with("aten::topk") || instruction.arguments.empty()) continue;
        constexpr std::size_t queueEntry = 16;
        for (const std::int64_t extent : typeOf(method[instruction.arguments[0]]).shape)
            facts.scratchBytes = std::max<std::size_t>(facts.scratchBytes, queueEntry * extent);
    }
    if (plan == nullptr) return;
    job.computeNpuCall = [simulation = std::make_shared<NpuSimulation>(plan->method)](
                             std::size_t call, std::vector<Bytes> inputs,
                             const Progress& progress) {
        return simulation->compute(call, std::move(inputs), progress);
    };
}

Result<std::vector<Path>> exportFirmware(const Build& build, const Path& folder,
                                         const std::string& board) {
    if (build.program.pieces.empty()) {
        return build.missingTool.value_or(
            fail("the build has not been through its vendor's compiler"));
    }
    return exportProgram(build.program, &build, folder, board, "forward");
}

Result<std::vector<Path>> exportFirmware(const Program& program, const Path& folder,
                                         const std::string& board, const std::string& method) {
    return exportProgram(program, nullptr, folder, board, method);
}

}  // namespace lowerdeck
