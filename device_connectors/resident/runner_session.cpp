#include "device_connectors/resident/runner_session.h"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "compiler_core/base/text.h"
#include "device_connectors/runner/framing.h"
#include "device_connectors/runner/problem.h"

namespace lowerdeck {
namespace {

Error explainProblem(const protocol::Failure& failure) {
    const auto argument = [&](flatbuffers::uoffset_t index) {
        return index < failure.arguments()->size() ? failure.arguments()->Get(index)->str() : "?";
    };
    using protocol::Problem;
    switch (static_cast<Problem>(failure.problem())) {
        case Problem::BadRequest: break;
        case Problem::OutOfMemory: return fail("the device has too little memory for the program");
        case Problem::LibraryNotLoaded:
            return fail("cannot load the kernel library '{}'", argument(0));
        case Problem::ProgramNotLoaded: return fail("the runtime cannot load the program");
        case Problem::NoSuchMethod:
            return fail("the program has no method '{}'; it has {}", argument(0), argument(1));
        case Problem::MissingBackend:
            return fail("the program needs the back end {}, and the device has only {}",
                        argument(0), argument(1));
        case Problem::MissingKernels: return fail("the device has no kernel for {}", argument(0));
        case Problem::MethodNotLoaded:
            return fail("the runtime cannot load the method '{}'", argument(0));
        case Problem::UnsupportedInput:
            return fail("input {} of the program is not a tensor, a number or a string",
                        argument(0));
        case Problem::UnsupportedOutput:
            return fail("output {} of the program is not a tensor, a number or a string",
                        argument(0));
        case Problem::WrongInputCount:
            return fail("the number of the program's tensor inputs is {}, but a sample has {}",
                        argument(0), argument(1));
        case Problem::WrongInputSize:
            return fail("input {} of the program takes {} bytes, but the sample has {}",
                        argument(0), argument(1), argument(2));
        case Problem::InputTooLarge:
            return fail(
                "input {} of the program has a dimension {} of at most {}, but the sample has {}",
                argument(0), argument(1), argument(2), argument(3));
        case Problem::ExecutionFailed: return fail("the program failed while running");
        case Problem::NoSuchCores:
            return fail("cannot run on the cores {}; the device has {}, numbered from 0",
                        argument(0), argument(1));
        case Problem::StoreNotWritten:
            return fail("cannot write to '{}' on the device", argument(0));
        case Problem::StoreDamaged:
            return fail("a file in '{}' on the device was damaged; deploy again to send it anew",
                        argument(0));
    }
    return fail("the runner did not understand what it was sent");
}

std::vector<std::int32_t> sizesOf(const Job& job, std::size_t index) {
    std::vector<std::int32_t> sizes;
    if (!job.shapesOf) return sizes;
    for (const Shape& shape : job.shapesOf(index))
        sizes.insert(sizes.end(), shape.begin(), shape.end());
    return sizes;
}

/// The numbers are those of ExecuTorch's runtime/core/error.h.
Error explainRuntimeError(std::uint32_t code) {
    switch (code) {
        case 0x01: return fail("the runtime had an internal error");
        case 0x10:
        case 0x11: return fail("it needs something that this runtime does not support");
        case 0x12: return fail("an argument is invalid");
        case 0x13: return fail("a value has the wrong type");
        case 0x14: return fail("a kernel is missing");
        case 0x20: return fail("something that it refers to is missing");
        case 0x21:
        case 0x25:
        case 0x31: return fail("memory ran out");
        case 0x22: return fail("part of it cannot be read");
        case 0x23: return fail("it is damaged or not an ExecuTorch program");
        case 0x24: return fail("its weights are in a separate file");
        case 0x30: return fail("a delegate was compiled for another version of its back end");
        default: return fail("the runtime gave error {}", fmt::format("{:#x}", code));
    }
}

Error withDetail(Error error, const std::string& detail) {
    return detail.empty() ? error : std::move(error).because(fail("{}", detail));
}

Error explain(const protocol::Failure& failure) {
    std::string detail(trimmed(failure.detail()->str()));
    if (detail.ends_with('.')) detail.pop_back();
    if (failure.runtime_error() == 0) return withDetail(explainProblem(failure), detail);
    return explainProblem(failure).because(
        withDetail(explainRuntimeError(failure.runtime_error()), detail));
}

using Builder = flatbuffers::FlatBufferBuilder;
using Kind = BlobCache::Kind;
using BlobsOffset = flatbuffers::Offset<protocol::Blobs>;

constexpr std::size_t programBudget = 256 << 20;
constexpr std::size_t sampleBudget = 64 << 20;
constexpr std::size_t diskBudget = std::size_t{2} << 30;  // for each of the two

Error garbled() {
    return fail("the runner sent something that is not part of its protocol");
}

std::vector<std::string> stringsOf(
    const flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>* list) {
    std::vector<std::string> strings;
    if (list == nullptr) return strings;
    for (const flatbuffers::String* text : *list) strings.push_back(text->str());
    return strings;
}

/// A shell reports a signal as 128 and its number.
std::optional<Error> signalIn(int exitCode) {
    const int signal = exitCode - 128;
    if (signal <= 0 || signal >= SIGRTMIN) return std::nullopt;
    if (signal == SIGKILL) return fail("the runner was killed, perhaps for lack of memory");
    return fail("the runner crashed ({})", ::strsignal(signal));
}

/// A pipe on this computer carries a sample faster than it can be packed.
BlobCache::Packing packingFor(const Transport& transport) {
    return transport.isLocal() ? BlobCache::Packing::Never : BlobCache::Packing::WhereItPays;
}

/// How many samples like this one to have under way: enough that the runner never waits.
std::size_t windowFor(std::span<const Bytes> sample) {
    constexpr std::size_t bytesUnderWay = 2 << 20;
    return std::clamp<std::size_t>(bytesUnderWay / (1 + totalBytes(sample)), 2, 128);
}

}  // namespace

RunnerSession::RunnerSession(ChildProcess runner, const Transport& transport)
    : runner_(std::move(runner)),
      transport_(transport),
      programs_(Kind::Program, programBudget),
      samples_(Kind::Sample, sampleBudget, packingFor(transport)) {}

template <typename Build>
void RunnerSession::send(Build build) {
    Builder builder;
    const auto body = build(builder);
    const auto kindOf = []<typename Table>(flatbuffers::Offset<Table>) {
        return protocol::RequestBodyTraits<Table>::enum_value;
    };
    builder.Finish(protocol::CreateRequest(builder, kindOf(body), body.Union()));
    const protocol::FrameHeader header{.messageSize = builder.GetSize()};
    runner_.send(Bytes::copyOf(std::as_bytes(std::span(&header, 1))));
    runner_.send(Bytes::own(builder.Release()));
}

template <typename Build>
void RunnerSession::send(BlobCache& cache, std::span<const Bytes> blobs, Build build) {
    BlobCache::Shipment shipment = cache.ship(blobs);
    send([&](Builder& builder) {
        return build(builder,
                     protocol::CreateBlobsDirect(builder, &shipment.forget, &shipment.items));
    });
    for (Bytes& blob : shipment.payload) runner_.send(std::move(blob));
}

Result<Bytes> RunnerSession::receive(std::size_t size) {
    Result<Bytes> bytes = runner_.receive(size, timeout_, stop_);
    if (bytes || bytes.error().kind == ErrorKind::Cancelled || runner_.running()) return bytes;
    const std::string log = runner_.takeErrors();
    Error ending = bytes.error();
    if (const std::optional<int> code = runner_.exitCode()) {
        if (std::optional<Error> lost = transport_.linkFailure(*code, log)) return *std::move(lost);
        ending = signalIn(*code).value_or(ending);
    }
    // An abort or a missing shared library is explained by the last line of the log.
    return withDetail(ending, lastLogLines(log));
}

Result<void> RunnerSession::skipTo(std::string_view marker) {
    constexpr std::size_t maxGreeting = 64 << 10;
    for (std::string seen; !seen.ends_with(marker);) {
        if (seen.size() > maxGreeting) return garbled();
        seen += LD_TRY(receive(1)).text();
    }
    return {};
}

Result<const protocol::Reply*> RunnerSession::receiveReply() {
    protocol::FrameHeader header;
    const Bytes headerBytes = LD_TRY(receive(sizeof header));
    std::memcpy(static_cast<void*>(&header), headerBytes.data(), sizeof header);
    if (!header.valid()) return garbled();
    reply_ = LD_TRY(receive(header.messageSize));
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(reply_.data()),
                                   reply_.size());
    if (!verifier.VerifyBuffer<protocol::Reply>(nullptr)) return garbled();
    const auto* reply = flatbuffers::GetRoot<protocol::Reply>(reply_.data());
    if (const protocol::Failure* failure = reply->body_as_Failure()) return explain(*failure);
    return reply;
}

Result<DeviceInfo> RunnerSession::handshake(std::string_view marker,
                                            std::chrono::milliseconds timeout,
                                            const Progress& progress) {
    timeout_ = timeout;
    stop_ = progress.stop;
    LD_TRY(skipTo(marker));
    const protocol::Hello* hello = LD_TRY(receiveReply())->body_as_Hello();
    if (hello == nullptr) return garbled();
    if (hello->protocol_version() != protocol::version) {
        return fail("the runner speaks version {} of the protocol, and this program version {}",
                    hello->protocol_version(), protocol::version);
    }
    planStorage(*hello);
    return DeviceInfo{.processor = flatbuffers::GetString(hello->processor()),
                      .cores = hello->cores(),
                      .backends = stringsOf(hello->backends()),
                      .kernels = stringsOf(hello->kernels()),
                      .runtime = flatbuffers::GetString(hello->runtime_version())};
}

void RunnerSession::planStorage(const protocol::Hello& hello) {
    if (hello.room() < 0) return;
    // Half of the disk's room at the most, since it is the user's.
    const auto quarter = static_cast<std::size_t>(hello.room()) / 4;
    programs_ = BlobCache(Kind::Program, std::min(quarter, diskBudget));
    samples_ = BlobCache(Kind::Sample, std::min(quarter, diskBudget), packingFor(transport_));
    if (hello.inherited() == nullptr) return;
    for (const protocol::Blob* blob : *hello.inherited()) {
        programs_.inherit(blob->key(), blob->size());
        samples_.inherit(blob->key(), blob->size());
    }
}

Result<SystemFiles> RunnerSession::read(const std::string& root,
                                        std::span<const std::string> patterns,
                                        std::chrono::milliseconds timeout,
                                        const std::stop_token& stop) {
    timeout_ = timeout;
    stop_ = stop;
    LD_TRY(Progress{.stop = stop}.report({}));
    std::vector<std::string> rooted;
    for (const std::string& pattern : patterns) rooted.push_back(root + pattern);
    send([&](Builder& builder) {
        return protocol::CreateRead(builder, builder.CreateVectorOfStrings(rooted));
    });
    const protocol::Files* reply = LD_TRY(receiveReply())->body_as_Files();
    if (reply == nullptr || reply->paths()->size() != reply->texts()->size()) return garbled();
    SystemFiles files;
    for (flatbuffers::uoffset_t i = 0; i < reply->paths()->size(); ++i) {
        const std::string path = reply->paths()->Get(i)->str();
        if (!path.starts_with(root)) return garbled();
        files[path.substr(root.size())] = trimmed(reply->texts()->Get(i)->string_view());
    }
    return files;
}

Result<JobReport> RunnerSession::run(const Job& job, const Progress& progress) {
    timeout_ = job.timeout;
    stop_ = progress.stop;
    programs_.beginJob();
    samples_.beginJob();
    const int threads = LD_TRY(load(job, progress));
    job.enter(Step::Run);
    latencies_.clear();
    const std::vector<Bytes> firstSample = LD_TRY(inferAll(job, progress));
    JobReport report = LD_TRY(measure(job, firstSample, progress));
    if (job.inTurn) report.turns = latencies_;
    report.outputShapes = std::exchange(outputShapes_, {});
    report.threads = threads;
    report.log = runner_.takeErrors();
    report.programBytesSent = programs_.bytesSentThisJob();
    report.dataBytesSent = samples_.bytesSentThisJob();
    return report;
}

Result<int> RunnerSession::load(const Job& job, const Progress& progress) {
    LD_TRY(progress.report("Sending the program"));
    std::vector<Bytes> pieces = job.program;
    pieces.insert(pieces.end(), job.weightsFile.begin(), job.weightsFile.end());
    send(programs_, pieces, [&](Builder& builder, BlobsOffset program) {
        return protocol::CreateLoad(builder, program, builder.CreateString(job.method),
                                    builder.CreateVectorOfStrings(job.kernelLibraries), job.threads,
                                    job.weightsFile.size());
    });
    const protocol::Loaded* loaded = LD_TRY(receiveReply())->body_as_Loaded();
    if (loaded == nullptr) return garbled();
    return loaded->threads();
}

Result<std::vector<Bytes>> RunnerSession::inferAll(const Job& job, const Progress& progress) {
    const auto inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        return job.inputsOf ? job.inputsOf(index) : std::vector<Bytes>();
    };
    const bool repeats = job.timedRuns > 0 || job.tracedRuns > 0;
    if (job.sampleCount == 0 && !repeats) return std::vector<Bytes>();
    std::vector<Bytes> first = LD_TRY(inputsOf(0));
    const std::size_t window = job.inTurn ? 1 : windowFor(first);
    const Progress stopOnly{.stop = progress.stop};

    constexpr std::chrono::milliseconds reportInterval{30};
    std::chrono::steady_clock::time_point reported;
    for (std::size_t sent = 0, done = 0; done < job.sampleCount; ++done) {
        if (const auto now = std::chrono::steady_clock::now(); now - reported > reportInterval) {
            LD_TRY(progress.report("Running the samples", done, job.sampleCount));
            reported = now;
        }
        // Topped up half a window at a time, so that many samples share one write.
        const std::size_t target = sent - done <= window / 2 ? done + window : sent;
        for (; sent < std::min(target, job.sampleCount); ++sent) {
            LD_TRY(stopOnly.report({}));
            const std::vector<Bytes> inputs = sent == 0 ? first : LD_TRY(inputsOf(sent));
            if (job.inTurn && inputs.empty()) return first;
            send(samples_, inputs, [&](Builder& builder, BlobsOffset blobs) {
                return protocol::CreateInfer(builder, blobs,
                                             builder.CreateVector(sizesOf(job, sent)));
            });
        }
        std::vector<Bytes> outputs = LD_TRY(receiveOutputs());
        if (job.takeOutputs) LD_TRY(job.takeOutputs(done, std::move(outputs)));
    }
    return first;
}

Result<std::vector<Bytes>> RunnerSession::receiveOutputs() {
    const protocol::Outputs* announced = LD_TRY(receiveReply())->body_as_Outputs();
    if (announced == nullptr) return garbled();
    latencies_.emplace_back(announced->latency_ns());
    if (const auto* shapes = announced->shapes())
        outputShapes_.assign(shapes->begin(), shapes->end());
    std::vector<Bytes> outputs;
    for (const std::uint64_t size : *announced->sizes()) outputs.push_back(LD_TRY(receive(size)));
    return outputs;
}

Result<JobReport> RunnerSession::measure(const Job& job, std::span<const Bytes> inputs,
                                         const Progress& progress) {
    const int warmUpRuns = job.timedRuns > 0 ? job.warmUpRuns : 0;
    send(samples_, inputs, [&](Builder& builder, BlobsOffset blobs) {
        return protocol::CreateMeasure(builder, blobs, warmUpRuns, job.timedRuns, job.tracedRuns,
                                       job.timingBudget.count(), job.facts.hasState,
                                       builder.CreateVector(sizesOf(job, 0)));
    });
    const std::size_t total = std::size_t{0} + warmUpRuns + job.timedRuns + job.tracedRuns;
    const protocol::Reply* reply = nullptr;
    for (std::size_t done = 0;;) {
        LD_TRY(progress.report("Timing", std::min(done, total), total));
        reply = LD_TRY(receiveReply());
        const protocol::Busy* busy = reply->body_as_Busy();
        if (busy == nullptr) break;
        done = busy->runs_done();
    }
    const protocol::Measured* measured = reply->body_as_Measured();
    if (measured == nullptr) return garbled();
    JobReport report{.warmUpRuns = measured->warm_up_runs(), .tracedRuns = measured->traced_runs()};
    for (const std::int64_t time : *measured->latencies_ns()) report.latencies.emplace_back(time);
    report.heapBytes = measured->heap_bytes();
    report.etdump = LD_TRY(receive(measured->etdump_size()));
    return report;
}

}  // namespace lowerdeck
