#include "compiler_core/base/child_process.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "compiler_core/base/event_loop.h"
#include "compiler_core/base/file_system.h"

namespace lowerdeck {
namespace {

using std::chrono::milliseconds;

enum class Lifetime : std::uint8_t { Independent, DiesWithThisThread };

/// Set while this thread is inside uv_spawn, which has no hook between its fork and its exec.
thread_local std::optional<Lifetime> spawning;

void prepareChild() {
    if (spawning) ::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    if (spawning == Lifetime::DiesWithThisThread) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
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

class ChildProcess::Process {
public:
    explicit Process(const Command& command)
        : name_(command.title.empty() ? Path(command.program).filename().native() : command.title) {
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (running_) ::kill(-process_.pid, SIGKILL);
        while (running_) static_cast<void>(loop_.run(std::chrono::seconds(1)));
    }

    Result<void> start(const Command& command, Lifetime lifetime) {
        const Result<void> started = spawn(command, lifetime);
        if (!started) return fail("cannot start '{}'", command.program).because(started.error());
        return {};
    }

    Result<Finished> finish(const Command& command, const std::stop_token& stop) {
        input_.write({command.input});
        input_.shutDown();
        const auto unsent = [&] { return input_.unsent(); };
        if (!LD_TRY(loop_.runUntil([&] { return !running_; }, command.timeout, stop, unsent)))
            return fail("'{}' did not finish within {} s", name_, inSeconds(command.timeout));
        poll();
        if (signal_ != 0) return ending();
        return Finished{exitCode_, output_.take(), errors_.take()};
    }

    void send(Bytes bytes) { queued_.push_back(std::move(bytes)); }

    Result<Bytes> receive(std::size_t size, milliseconds timeout, const std::stop_token& stop) {
        input_.write(std::exchange(queued_, {}));
        const auto done = [&] { return output_.available() >= size || !running_; };
        const auto traffic = [&] { return output_.available() - input_.unsent(); };
        if (!LD_TRY(loop_.runUntil(done, timeout, stop, traffic)))
            return fail("'{}' did not answer for {} s", name_, inSeconds(timeout));
        if (!running_) poll();
        if (output_.available() < size) return ending();
        const std::string text = output_.take(size);
        return Bytes::copyOf(std::as_bytes(std::span(text)));  // which aligns it
    }

    std::optional<int> exitCode() {
        if (poll() || signal_ != 0) return std::nullopt;
        return exitCode_;
    }

    std::string takeErrors() {
        poll();
        return errors_.take();
    }

    /// Whether it still runs. Once it does not, all that it wrote has been read.
    bool poll() {
        static_cast<void>(loop_.run({}));
        if (!running_) static_cast<void>(loop_.run({}));  // one pass reads more than a pipe holds
        return running_;
    }

private:
    static constexpr int bufferSize = 1 << 20;

    /// The child's end. libuv's own are sockets, which a script cannot open as /dev/stdout.
    Result<Descriptor> pipeInto(BufferedStream& stream) {
        std::array<uv_file, 2> ends{};
        LD_TRY(uvResult(uv_pipe(ends.data(), 0, 0)));
        Descriptor theirs(ends[1]);
        LD_TRY(stream.readFrom(loop_, ends[0]));
        return theirs;
    }

    static void onExit(uv_process_t* process, std::int64_t exitCode, int signal) {
        Process& self = *static_cast<Process*>(process->data);
        self.running_ = false;
        self.exitCode_ = static_cast<int>(exitCode);
        self.signal_ = signal;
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
        words.insert(words.end(), command.arguments.begin(), command.arguments.end());
        std::vector<std::string> entries = environmentFor(command);
        std::vector<char*> arguments = nullTerminated(words);
        std::vector<char*> environment = nullTerminated(entries);

        LD_TRY(loop_.open());
        uv_pipe_init(loop_.get(), &input_.handle().pipe, 0);
        const Descriptor output = LD_TRY(pipeInto(output_));
        const Descriptor errors = LD_TRY(pipeInto(errors_));
        ::fcntl(output.number(), F_SETPIPE_SZ, bufferSize);
        std::array<uv_stdio_container_t, 3> streams{
            {{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE),
              {.stream = &input_.handle().stream}},
             {UV_INHERIT_FD, {.fd = output.number()}},
             {UV_INHERIT_FD, {.fd = errors.number()}}}};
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
        const int status = uv_spawn(loop_.get(), &process_, &options);
        spawning.reset();
        LD_TRY(uvResult(status));
        process_.data = this;
        running_ = true;
        int size = bufferSize;
        return uvResult(uv_send_buffer_size(&input_.handle().handle, &size));
    }

    [[nodiscard]] Error ending() const {
        if (signal_ == 0) return fail("'{}' exited with code {}", name_, exitCode_);
        if (signal_ == SIGKILL) return fail("'{}' was killed, perhaps for lack of memory", name_);
        return fail("'{}' crashed ({})", name_, ::strsignal(signal_));
    }

    std::string name_;
    uv_process_t process_{};
    bool running_ = false;
    int exitCode_ = 0;
    int signal_ = 0;
    std::vector<Bytes> queued_;  // written together, in one system call
    BufferedStream input_;
    BufferedStream output_;
    BufferedStream errors_{bufferSize};
    EventLoop loop_;
};

Result<Finished> runCommand(const Command& command, const std::stop_token& stop) {
    ChildProcess::Process process(command);
    LD_TRY(process.start(command, Lifetime::DiesWithThisThread));
    return process.finish(command, stop);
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
    process_->send(std::move(bytes));
}

Result<Bytes> ChildProcess::receive(std::size_t size, milliseconds timeout,
                                    const std::stop_token& stop) {
    return process_->receive(size, timeout, stop);
}

std::string ChildProcess::takeErrors() {
    return process_->takeErrors();
}

std::optional<int> ChildProcess::exitCode() {
    return process_->exitCode();
}

bool ChildProcess::running() {
    return process_->poll();
}

}  // namespace lowerdeck
