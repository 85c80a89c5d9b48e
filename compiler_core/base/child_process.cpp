#include "compiler_core/base/child_process.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <sys/select.h>
#include <csignal>
#include <cstring>

#include "compiler_core/base/event_loop.h"

namespace lowerdeck {
namespace {

using std::chrono::milliseconds;

enum class Lifetime : std::uint8_t { Independent, DiesWithThisThread };

/// Set while this thread is inside uv_spawn, which has no hook between its fork and its exec.
thread_local std::optional<Lifetime> spawning;

void prepareChild() {
    if (spawning == Lifetime::DiesWithThisThread) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    constexpr unsigned closeRange = 436;  // which glibc 2.28 does not name
    constexpr unsigned onExec = 4;
    if (!spawning || ::syscall(closeRange, 3U, ~0U, onExec) == 0) return;
    // Linux before 5.11.
    for (int descriptor = 3; descriptor < FD_SETSIZE; ++descriptor)
        ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

std::vector<std::string> environmentFor(const Command& command) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        if (!command.environment.contains(name)) entries.emplace_back(*entry);
    }
    for (const auto& [name, value] : command.environment)
        entries.push_back(fmt::format("{}={}", name, value));
    return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

double inSeconds(milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

}  // namespace

struct ChildProcess::Process {
    explicit Process(const Command& command)
        : name(command.title.empty() ? Path(command.program).filename().native() : command.title) {}
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (running) ::kill(-handle.pid, SIGKILL);
        while (running) static_cast<void>(loop.run(std::chrono::seconds(1)));
    }

    Result<void> start(const Command& command, Lifetime lifetime) {
        const Result<void> started = spawn(command, lifetime);
        return started ? started
                       : fail("cannot start '{}'", command.program).because(started.error());
    }

    /// Whether it still runs. Once it does not, all that it wrote has been read.
    bool poll() {
        static_cast<void>(loop.run({}));
        if (!running) static_cast<void>(loop.run({}));  // one pass reads more than a pipe holds
        return running;
    }

    static constexpr int bufferSize = 1 << 20;

    /// The child's end. libuv's own are sockets, which a script cannot open as /dev/stdout.
    Result<Descriptor> pipeInto(BufferedStream& stream) {
        std::array<uv_file, 2> ends{};
        LD_TRY(uvResult(uv_pipe(ends.data(), 0, 0)));
        Descriptor theirs(ends[1]);
        LD_TRY(stream.readFrom(loop, ends[0]));
        return theirs;
    }

    static void onExit(uv_process_t* process, std::int64_t exitCode, int signal) {
        Process& self = *static_cast<Process*>(process->data);
        self.running = false;
        self.exitCode = static_cast<int>(exitCode);
        self.signal = signal;
        ::kill(-process->pid, SIGKILL);  // whatever it started
    }

    Result<void> spawn(const Command& command, Lifetime lifetime) {
        [[maybe_unused]] static const int registered =
            ::pthread_atfork(nullptr, nullptr, prepareChild);
        std::error_code ignored;
        const Path& folder = command.workingFolder;
        if (!folder.empty() && !is_directory(folder, ignored))
            return fail("'{}' is not a folder", folder);
        std::vector<std::string> words{command.program};
        // A path is relative to our folder, not to the command's.
        if (command.program.find('/') != std::string::npos)
            words[0] = std::filesystem::absolute(command.program, ignored);
        appendRange(words, command.arguments);
        std::vector<std::string> entries = environmentFor(command);
        std::vector<char*> arguments = nullTerminated(words);
        std::vector<char*> environment = nullTerminated(entries);

        LD_TRY(loop.open());
        uv_pipe_init(loop.get(), &input.handle().pipe, 0);
        const Descriptor outputEnd = LD_TRY(pipeInto(output));
        const Descriptor errorsEnd = LD_TRY(pipeInto(errors));
        ::fcntl(outputEnd.number(), F_SETPIPE_SZ, bufferSize);
        std::array<uv_stdio_container_t, 3> streams{
            {{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE),
              {.stream = &input.handle().stream}},
             {UV_INHERIT_FD, {.fd = outputEnd.number()}},
             {UV_INHERIT_FD, {.fd = errorsEnd.number()}}}};
        // Detached, it has a process group of its own, and no terminal that a prompt could wait on.
        const uv_process_options_t options{.exit_cb = onExit,
                                           .file = arguments[0],
                                           .args = arguments.data(),
                                           .env = environment.data(),
                                           .cwd = folder.empty() ? nullptr : folder.c_str(),
                                           .flags = UV_PROCESS_DETACHED,
                                           .stdio_count = streams.size(),
                                           .stdio = streams.data()};
        spawning = lifetime;
        const int status = uv_spawn(loop.get(), &handle, &options);
        spawning.reset();
        LD_TRY(uvResult(status));
        handle.data = this;
        running = true;
        int size = bufferSize;
        return uvResult(uv_send_buffer_size(&input.handle().handle, &size));
    }

    [[nodiscard]] Error ending() const {
        if (signal == 0) return fail("'{}' exited with code {}", name, exitCode);
        if (signal == SIGKILL) return fail("'{}' was killed, perhaps for lack of memory", name);
        return fail("'{}' crashed ({})", name, ::strsignal(signal));
    }

    std::string name;
    uv_process_t handle{};
    bool running = false;
    int exitCode = 0;
    int signal = 0;
    std::vector<Bytes> queued;  // written together, in one system call
    BufferedStream input;
    BufferedStream output;
    BufferedStream errors{bufferSize};
    EventLoop loop;
};

Result<Finished> runCommand(const Command& command, const std::stop_token& stop) {
    ChildProcess::Process child(command);
    LD_TRY(child.start(command, Lifetime::DiesWithThisThread));
    child.input.write({command.input});
    child.input.shutDown();
    const auto unsent = [&] { return child.input.unsent(); };
    if (!LD_TRY(child.loop.runUntil([&] { return !child.running; }, command.timeout, stop, unsent)))
        return fail("'{}' did not finish within {} s", child.name, inSeconds(command.timeout));
    child.poll();
    if (child.signal != 0) return child.ending();
    return Finished{child.exitCode, child.output.take(), child.errors.take()};
}

Result<ChildProcess> ChildProcess::start(const Command& command) {
    auto process = std::make_unique<Process>(command);
    LD_TRY(process->start(command, Lifetime::Independent));
    return ChildProcess(std::move(process));
}

ChildProcess::ChildProcess(std::unique_ptr<Process> process) : process_(std::move(process)) {}
ChildProcess::ChildProcess(ChildProcess&& other) noexcept = default;
ChildProcess& ChildProcess::operator=(ChildProcess&& other) noexcept = default;
ChildProcess::~ChildProcess() = default;

void ChildProcess::send(Bytes bytes) {
    process_->queued.push_back(std::move(bytes));
}

Result<Bytes> ChildProcess::receive(std::size_t size, milliseconds timeout,
                                    const std::stop_token& stop) {
    Process& child = *process_;
    child.input.write(std::exchange(child.queued, {}));
    const auto done = [&] { return child.output.available() >= size || !child.running; };
    const auto traffic = [&] { return child.output.available() - child.input.unsent(); };
    if (!LD_TRY(child.loop.runUntil(done, timeout, stop, traffic)))
        return fail("'{}' did not answer for {} s", child.name, inSeconds(timeout));
    if (!child.running) child.poll();
    if (child.output.available() < size) return child.ending();
    const std::string text = child.output.take(size);
    return Bytes::copyOf(std::as_bytes(std::span(text)));  // which aligns it
}

std::string ChildProcess::takeErrors() {
    process_->poll();
    return process_->errors.take();
}

std::optional<int> ChildProcess::exitCode() {
    if (process_->poll() || process_->signal != 0) return std::nullopt;
    return process_->exitCode;
}

bool ChildProcess::running() {
    return process_->poll();
}

}  // namespace lowerdeck
