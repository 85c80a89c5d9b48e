#include "compiler_core/backends/qnn/worker.h"

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::qnn {
namespace {

/// Workers that wait for a graph. Each serves one spec, and ends with this process.
class IdleWorkers {
public:
    std::optional<ChildProcess> take(Hash key) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(workers_, key, &Entry::first);
        if (found == workers_.end()) return {};
        ChildProcess worker = std::move(found->second);
        workers_.erase(found);
        if (!worker.running()) return {};
        return worker;
    }

    void add(Hash key, ChildProcess worker) {
        constexpr std::size_t maxIdle =
            4;  // partitions compile side by side, with and without fp16
        const std::scoped_lock lock(mutex_);
        workers_.emplace_front(key, std::move(worker));
        if (workers_.size() > maxIdle) workers_.pop_back();
    }

private:
    using Entry = std::pair<Hash, ChildProcess>;

    std::mutex mutex_;
    std::list<Entry> workers_;
};

std::string hexadecimal(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return text;
}

/// The SDK's first error, which is the cause of the rest; or else Python's last line.
std::string complaintIn(std::string_view log) {
    constexpr std::size_t longest = 300;
    constexpr std::string_view mark = "[ERROR] [Qnn ExecuTorch]:";
    constexpr std::string_view harmless = "unexpected GraphHtpSettings option";
    std::string_view last;
    for (std::string_view line : split(log, '\n')) {
        if (contains(line, harmless)) continue;
        if (const std::size_t at = line.find(mark); at != std::string_view::npos) {
            line = trimmed(line.substr(at + mark.size()));
            if (line.starts_with("<E>")) line = trimmed(line.substr(3));
            return std::string(line.substr(0, longest));
        }
        if (contains(line, "Error: ")) last = trimmed(line);
    }
    return std::string(last.substr(0, longest));
}

Error explained(Error error, std::string_view log) {
    const std::string complaint = complaintIn(log);
    return complaint.empty() ? error : std::move(error).because(fail("{}", complaint));
}

Command commandFor(const Bytes& spec, const Path& folder, const Toolbox& tools,
                   const Libraries& libraries) {
    return {.program = tools.python,
            .arguments = {"-I", "-B", tools.scripts / "qnn_worker.py",
                          tools.runtime / "backends/qualcomm/python", hexadecimal(spec.text())},
            .workingFolder = folder,
            // NumPy would start threads, which take time and do not survive a fork.
            .environment = {{"LD_LIBRARY_PATH", libraries.searchPath()},
                            {"OPENBLAS_NUM_THREADS", "1"},
                            {"OMP_NUM_THREADS", "1"}}};
}

Result<WorkerReply> exchange(ChildProcess& worker, const Path& folder,
                             const std::stop_token& stop) {
    constexpr std::chrono::hours timeout{1};
    worker.send(Bytes::own(hexadecimal(folder.native()) + "\n"));
    std::int32_t code = 0;
    const Result<Bytes> reply = worker.receive(sizeof code, timeout, stop);
    if (!reply && reply.error().kind == ErrorKind::Cancelled) return reply.error();
    const Result<Bytes> ownLog = readFile(folder / "log");
    const std::string startLog = worker.takeErrors();
    const std::string_view log = ownLog ? ownLog->text() : startLog;
    if (!reply) return explained(fail("the QNN worker ended ({})", reply.error().message()), log);

    std::memcpy(&code, reply->data(), sizeof code);
    if (code < 0) return explained(fail("the QNN worker crashed ({})", ::strsignal(-code)), log);
    if (code > 0) return explained(fail("the QNN worker failed"), log);
    if (const Result<Bytes> refused = readFile(folder / "refused"))
        return WorkerReply{.refused = leadingNumber(refused->text()).value_or(0),
                           .complaint = complaintIn(log)};
    const Bytes binary = LD_TRY(readFile(folder / "binary"));
    return WorkerReply{binary};
}

}  // namespace

Result<WorkerReply> askWorker(std::span<const Bytes> graph, const Bytes& spec, const Path& folder,
                              const Toolbox& tools, const Libraries& libraries,
                              const std::stop_token& stop) {
    static IdleWorkers idle;
    const Command command = commandFor(spec, folder, tools, libraries);
    const Hash key = hashOf(command.program, command.arguments, libraries.searchPath());
    std::optional<ChildProcess> worker = idle.take(key);
    if (!worker) worker = LD_TRY(ChildProcess::start(command));
    LD_TRY(writeFileAtomically(folder / "graph", graph, Durability::Cached));
    // After a failure the worker is killed here, before its folder is removed.
    WorkerReply reply = LD_TRY(exchange(*worker, folder, stop));
    idle.add(key, *std::move(worker));
    return reply;
}

}  // namespace lowerdeck::qnn
