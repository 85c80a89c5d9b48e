// lowerdeck-runner: runs programs on the stock ExecuTorch runtime for a host that speaks
// protocol.fbs on its standard streams.

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "device_connectors/runner/channel.h"
#include "device_connectors/runner/failure.h"
#include "device_connectors/runner/framing.h"
#include "device_connectors/runner/loaded_method.h"
#include "device_connectors/runner/runtime.h"
#include "device_connectors/runner/system.h"

namespace lowerdeck::runner {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using Clock = std::chrono::steady_clock;

std::vector<std::int32_t> sizesOf(const auto& request) {
    return {request.sizes()->begin(), request.sizes()->end()};
}

/// Repeats one sample, and keeps the host from taking that for a hang.
class Repeater {
public:
    Repeater(Channel& channel, std::vector<Blob> inputs, std::vector<std::int32_t> sizes,
             std::chrono::milliseconds budget)
        : channel_(channel),
          inputs_(std::move(inputs)),
          sizes_(std::move(sizes)),
          budget_(budget) {}

    /// Each run's nanoseconds. After `minRuns` runs it stops early if the budget is spent.
    std::vector<std::int64_t> repeat(LoadedMethod& method, int runs, int minRuns) {
        std::vector<std::int64_t> times;
        const Clock::time_point began = Clock::now();
        for (int run = 0; run < runs && (run < minRuns || since(began) < budget_); ++run) {
            method.setInputs(inputs_, sizes_);
            const Clock::time_point start = Clock::now();
            method.execute();
            times.push_back(std::chrono::nanoseconds(Clock::now() - start).count());
            countRun();
        }
        return times;
    }

    /// How many of these runs succeed in a row. The first must.
    int runsUntilFull(LoadedMethod& method, int runs) {
        const int before = runsDone_;
        try {
            repeat(method, runs, 1);
        } catch (const Failure&) {
            if (runsDone_ == before) throw;
            runs = runsDone_ - before;
        }
        runsDone_ = before;
        return runs;
    }

private:
    static std::chrono::milliseconds since(Clock::time_point start) {
        return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    }

    void countRun() {
        constexpr std::chrono::milliseconds maxSilence{100};
        ++runsDone_;
        if (since(reported_) < maxSilence) return;
        channel_.reply([&](Builder& builder) { return protocol::CreateBusy(builder, runsDone_); });
        channel_.flush();
        reported_ = Clock::now();
    }

    Channel& channel_;
    std::vector<Blob> inputs_;
    std::vector<std::int32_t> sizes_;
    std::chrono::milliseconds budget_;
    int runsDone_ = 0;
    Clock::time_point reported_ = Clock::now();
};

class Server {
public:
    Server(Channel& channel, Store& store) : channel_(channel), store_(store) {}

    void serve() {
        greet();
        while (const protocol::Request* request = channel_.nextRequest()) {
            if (const auto* asLoad = request->body_as_Load()) {
                load(*asLoad);
            } else if (const auto* asInfer = request->body_as_Infer();
                       asInfer != nullptr && method_) {
                infer(*asInfer);
            } else if (const auto* asMeasure = request->body_as_Measure();
                       asMeasure != nullptr && method_) {
                measure(*asMeasure);
            } else if (const auto* asRead = request->body_as_Read()) {
                read(*asRead);
            } else {
                throw Failure(Problem::BadRequest);
            }
        }
    }

private:
    void greet() {
        std::vector<protocol::Blob> inherited;
        for (const auto [key, size] : store_.inherited()) {
            inherited.emplace_back(key, size, 0, protocol::Delivery::Keep);
        }
        channel_.reply([&](Builder& builder) {
            return protocol::CreateHello(builder, protocol::version,
                                         builder.CreateString(EXECUTORCH_VERSION),
                                         builder.CreateString(processorName()), usableCores(),
                                         builder.CreateVectorOfStrings(registeredBackends()),
                                         builder.CreateVectorOfStrings(registeredKernels()),
                                         builder.CreateVectorOfStructs(inherited), store_.room());
        });
    }

    void read(const protocol::Read& request) {
        store_.verify();  // a probe and a job each begin with this request
        std::vector<std::string> paths;
        std::vector<std::string> texts;
        for (const auto* pattern : *request.patterns()) {
            for (auto& [path, text] : readMatches(pattern->str())) {
                paths.push_back(std::move(path));
                texts.push_back(std::move(text));
            }
        }
        channel_.reply([&](Builder& builder) {
            return protocol::CreateFiles(builder, builder.CreateVectorOfStrings(paths),
                                         builder.CreateVectorOfStrings(texts));
        });
    }

    void load(const protocol::Load& request) {
        method_.reset();
        program_ = channel_.receive(*request.program(), store_);
        if (request.weight_pieces() > program_.size()) throw Failure(Problem::BadRequest);
        const auto firstOfWeights =
            program_.end() - static_cast<std::ptrdiff_t>(request.weight_pieces());
        weights_.assign(firstOfWeights, program_.end());
        program_.erase(firstOfWeights, program_.end());
        methodName_ = request.method()->str();
        for (const auto* path : *request.kernel_libraries()) loadKernelLibrary(path->str());
        const int threads = useThreads(request.threads());
        method_ = LoadedMethod::load(program_, weights_, methodName_, Tracing::Off);
        channel_.reply([&](Builder& builder) { return protocol::CreateLoaded(builder, threads); });
    }

    void infer(const protocol::Infer& request) {
        const std::vector<std::int32_t> shapes = sizesOf(request);
        method_->setInputs(channel_.receive(*request.inputs(), store_), shapes);
        const Clock::time_point start = Clock::now();
        method_->execute();
        const std::chrono::nanoseconds latency = Clock::now() - start;
        const std::vector<std::span<const std::byte>> outputs = method_->outputs();
        std::vector<std::uint64_t> sizes;
        sizes.reserve(outputs.size());
        for (const auto output : outputs) sizes.push_back(output.size());
        channel_.reply([&](Builder& builder) {
            const auto resized = shapes.empty() ? shapes : method_->outputShapes();
            return protocol::CreateOutputsDirect(builder, &sizes, latency.count(),
                                                 resized.empty() ? nullptr : &resized);
        });
        for (const auto output : outputs) channel_.attach(output);
    }

    void measure(const protocol::Measure& request) {
        Repeater repeater(channel_, channel_.receive(*request.inputs(), store_), sizesOf(request),
                          std::chrono::milliseconds(request.budget_ms()));
        const auto reload = [&](Tracing tracing) {
            method_.reset();
            method_ = LoadedMethod::load(program_, weights_, methodName_, tracing);
        };
        int warmUpRuns = request.warm_up_runs();
        int timedRuns = request.timed_runs();
        int tracedRuns = request.traced_runs();
        if (request.has_state()) {
            // A cache fills up after some calls, so no more are made than a fresh state takes.
            reload(Tracing::Off);
            const int room =
                repeater.runsUntilFull(*method_, std::max(warmUpRuns + timedRuns, tracedRuns + 2));
            reload(Tracing::Off);
            warmUpRuns = std::min(warmUpRuns, std::max(room - timedRuns, room / 8));
            timedRuns = std::min(timedRuns, room - warmUpRuns);
            tracedRuns = std::min(tracedRuns, room - 2);
        }
        const auto warmUps = repeater.repeat(*method_, warmUpRuns, 1);
        const auto latencies = repeater.repeat(*method_, timedRuns, 3);
        const std::size_t loaded = heapInUse();
        method_.reset();
        const std::size_t heapBytes =
            latencies.empty() ? 0 : loaded - std::min(loaded, heapInUse());

        std::vector<std::int64_t> traced;
        std::vector<std::byte> etdump;
        if (tracedRuns > 0) {
            // A tracer can be attached only while loading, and a first run is never typical.
            reload(Tracing::On);
            repeater.repeat(*method_, 2, 1);
            method_->discardTrace();
            traced = repeater.repeat(*method_, tracedRuns, 1);
            etdump = method_->finishTrace();
        }
        method_.reset();
        program_.clear();
        channel_.reply([&](Builder& builder) {
            return protocol::CreateMeasuredDirect(builder, static_cast<int>(warmUps.size()),
                                                  static_cast<int>(traced.size()), &latencies,
                                                  etdump.size(), heapBytes);
        });
        channel_.attach(etdump);
    }

    Channel& channel_;
    Store& store_;
    std::vector<Blob> program_;
    std::vector<Blob> weights_;
    std::string methodName_;
    std::unique_ptr<LoadedMethod> method_;
};

int report(Channel& channel, const Failure& failure) {
    channel.reply([&](Builder& builder) {
        return protocol::CreateFailure(builder, static_cast<std::uint8_t>(failure.problem),
                                       builder.CreateVectorOfStrings(failure.arguments),
                                       failure.runtimeError, builder.CreateString(failure.detail));
    });
    channel.flush();
    return EXIT_FAILURE;
}

struct Options {
    std::string store;
    std::string cores;
};

std::optional<Options> optionsOf(std::span<char*> arguments) {
    Options options;
    for (; arguments.size() >= 2; arguments = arguments.subspan(2)) {
        const std::string_view name = arguments[0];
        if (name != "--store" && name != "--cores") break;
        (name == "--store" ? options.store : options.cores) = arguments[1];
    }
    return arguments.empty() ? std::optional(options) : std::nullopt;
}

int serve(const Options& options) {
    // A board may never learn that its link is gone, and with a store a new start costs little.
    constexpr int maxIdleMs = 15 * 60 * 1000;
    const bool pinned = pinToCores(options.cores);
    Channel channel(options.store.empty() ? -1 : maxIdleMs);
    try {
        if (!pinned) {
            throw Failure(Problem::NoSuchCores,
                          {options.cores, std::to_string(::sysconf(_SC_NPROCESSORS_ONLN))});
        }
        startRuntime();
        Server(channel, *openStore(options.store)).serve();
        return EXIT_SUCCESS;
    } catch (const Failure& failure) {
        return report(channel, failure);
    } catch (const std::bad_alloc&) {
        return report(channel, Failure(Problem::OutOfMemory));
    } catch (const std::exception& error) {  // a custom kernel may throw
        return report(channel, Failure(Problem::ExecutionFailed, {}, error.what()));
    }
}

}  // namespace
}  // namespace lowerdeck::runner

int main(int argc, char** argv) {
    const auto options = lowerdeck::runner::optionsOf({argv + 1, argv + argc});
    if (options && ::isatty(STDIN_FILENO) == 0) return lowerdeck::runner::serve(*options);
    const std::string_view option = argc == 2 ? argv[1] : "";
    if (option == "--version") {
        std::printf("lowerdeck-runner, protocol %u, ExecuTorch %s\n", lowerdeck::protocol::version,
                    EXECUTORCH_VERSION);
        return EXIT_SUCCESS;
    }
    const bool askedForHelp = option == "--help" || option == "-h";
    std::fputs(
        "usage: lowerdeck-runner [--store FOLDER] [--cores N,N,...] | --version\n"
        "Lowerdeck starts this program and talks to it over its standard streams.\n"
        "To run a .pte yourself: lowerdeck-cli run PROGRAM.pte --data DATA\n",
        askedForHelp ? stdout : stderr);
    return askedForHelp ? EXIT_SUCCESS : 2;
}
