#include "compiler_core/backends/ethos_u/verifier.h"

#include <random>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

std::size_t bytesOnNpu(const TensorType& type) {
    return elementCount(type.shape) * sizeOf(onNpu(type.dtype));
}

/// The reference model takes about as long for a hundred million products as Vela takes to start.
std::size_t sampleCountFor(const Graph& graph, const Partition& partition) {
    double work = 0;
    for (const ValueId id : partition.nodes) work += workOf(graph, graph[id]);
    if (work < 3e7) return 4;
    return work < 4e8 ? 2 : 1;
}

/// Values like real ones, then any values, then small ones. Plain integers may be indices.
Bytes madeUp(const TensorType& type, std::size_t sample, std::mt19937_64& random) {
    const DType dtype = onNpu(type.dtype);
    auto [low, high] = std::pair<std::int64_t, std::int64_t>(
        0, dtype == DType::Bool ? 1 : std::array{1, 0, 7, 99}.at(sample));
    if (type.quantization || dtype == DType::UInt8) {
        const auto [least, most] = integerRange(dtype == DType::Int32 ? DType::Int16 : dtype);
        low = least;
        high = most;
    }
    if (type.quantization && sample == 2) {
        const std::int64_t reach = (high - low) / 16;
        const std::int64_t zero = type.quantization->zeroPoint;
        std::tie(low, high) = std::pair(std::max(low, zero - reach), std::min(high, zero + reach));
    }
    const std::uint64_t span = high - low + 1;
    std::vector<std::int64_t> values(elementCount(type.shape));
    for (std::int64_t& value : values) {
        const std::uint64_t bits = random();
        const std::uint64_t first = (bits & 0xffff) * span;
        const std::uint64_t second = (bits >> 48) * span;
        value = low + static_cast<std::int64_t>(sample == 0 ? (first + second) >> 17 : first >> 16);
    }
    return Tensor::of<std::int64_t>(type.shape, std::move(values)).cast(dtype).bytes();
}

PartitionRun samplesFor(const Graph& graph, const Partition& partition) {
    PartitionRun run{.environment = {{"OMP_NUM_THREADS", "1"}}};
    for (const ValueId id : partition.outputs)
        run.outputBytes.push_back(bytesOnNpu(graph[id].type));
    const std::size_t count = sampleCountFor(graph, partition);
    std::mt19937_64 random(count);
    for (std::size_t sample = 0; sample < count; ++sample) {
        run.inputs.push_back(transformed<Bytes>(
            partition.inputs, [&](ValueId id) { return madeUp(graph[id].type, sample, random); }));
    }
    return run;
}

Result<PartitionResults> runReference(PartitionRun run, const Bytes& tosa, const Toolbox& tools,
                                      const std::stop_token& stop) {
    run.kind = "plug-in";
    run.program = {tosa};
    run.arguments = {LD_TRY(tools.plugin("tosa"))};
    PartitionResults results = LD_TRY(runPartition(run, tools, stop));
    if (results.samples.size() < run.inputs.size())
        return fail("the TOSA reference model failed: {}", results.errors);
    return results;
}

}  // namespace

Verifier::Verifier(const Graph& graph, const Partition& partition, const Bytes& tosa,
                   const Toolbox& tools, std::stop_token stop)
    : graph_(graph),
      partition_(partition),
      tools_(tools),
      stop_(std::move(stop)),
      run_(samplesFor(graph, partition)) {
    std::packaged_task<Result<PartitionResults>(std::stop_token)> task(
        std::bind_front(runReference, run_, tosa, std::cref(tools)));
    expected_ = task.get_future();
    reference_ = std::jthread(std::move(task));
}

Result<std::optional<std::string>> Verifier::differenceOf(const NamedFiles& compiled) {
    using Difference = std::optional<std::string>;
    // Vela makes one output of two that it takes for the same.
    const Result<CompiledPayload> made = payloadOf(graph_, partition_, compiled);
    if (!made) return Difference(made.error().message());
    run_.kind = "commands";
    run_.program = {made->bytes};
    run_.arguments = {std::to_string(made->fastScratchBytes)};
    const PartitionResults actual = LD_TRY(runPartition(run_, tools_, stop_));
    const std::stop_callback cancel(stop_, [&] { reference_.request_stop(); });
    if (!expected_.get()) return expected_.get().error();
    compared_ = 0;
    for (std::size_t sample = 0; sample < run_.inputs.size(); ++sample) {
        const auto& [isDefined, outputs] = expected_.get()->samples[sample];
        // A sample with no defined result may stop the simulator too.
        if (sample >= actual.samples.size())
            return isDefined ? Difference(actual.errors) : Difference();
        if (!isDefined) continue;
        const auto differing = std::ranges::mismatch(outputs, actual.samples[sample].outputs).in1;
        if (differing != outputs.end()) {
            const Node& node = graph_[partition_.outputs[differing - outputs.begin()]];
            return Difference(fmt::format("'{}' gets other values", displayName(graph_, node)));
        }
        ++compared_;
    }
    return Difference();
}

}  // namespace lowerdeck::ethos_u
