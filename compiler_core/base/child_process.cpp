#include "compiler_core/base/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <deque>
#include <system_error>

namespace lowerdeck {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr int bufferSize = 1 << 20;
constexpr std::size_t keptErrorBytes = 1 << 20;

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool isOpen() const { return number_ >= 0; }
    void close() {
        if (isOpen()) ::close(std::exchange(number_, -1));
    }

private:
    int number_;
};

struct Channel {
    Descriptor ours;
    Descriptor theirs;
};

Error systemError(int number) {
    return fail("{}", std::generic_category().message(number));
}

Result<Channel> channelFromChild() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return systemError(errno);
    return Channel{Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A socket, because unlike a pipe it can be written with no risk of SIGPIPE.
Result<Channel> channelToChild() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return systemError(errno);
    }
    ::setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &bufferSize, sizeof bufferSize);
    return Channel{Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> argumentsOf(const Command& command) {
    std::vector<std::string> words{command.program};
    if (command.program.find('/') != std::string::npos) {
        std::error_code ignored;  // the path is relative to our folder, not to the command's
        words[0] = std::filesystem::absolute(command.program, ignored);
    }
    words.insert(words.end(), command.arguments.begin(), command.arguments.end());
    return words;
}

std::vector<std::string> environmentOf(const Command& command) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        if (!command.environment.contains(name)) entries.emplace_back(*entry);
    }
    for (const auto& [name, value] : command.environment) {
        entries.push_back(fmt::format("{}={}", name, value));
    }
    return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Runs between fork and exec, where nothing may allocate or lock. Returns only on failure.
void becomeCommand(const std::array<int, 3>& streams, const Path& folder, char** arguments,
                   char** environment) {
    ::setsid();  // with no terminal, a prompt fails at once and does not stop the command
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    // By way of copies, since a stream may have one of the three numbers if ours were closed.
    std::array<int, 3> copies{};
    for (int i = 0; i < 3; ++i) copies[i] = ::fcntl(streams[i], F_DUPFD_CLOEXEC, 3);
    for (int i = 0; i < 3; ++i) ::dup2(copies[i], i);
    ::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    if (!folder.empty() && ::chdir(folder.c_str()) != 0) return;
    ::execvpe(arguments[0], arguments, environment);
}

/// Appends what is waiting, and closes the descriptor at its end. Says whether anything came.
bool readAvailable(Descriptor& from, std::string& into) {
    std::array<char, 1 << 16> block;  // NOLINT(*-member-init): filled by the read
    const ssize_t count = ::read(from.number(), block.data(), block.size());
    if (count > 0) into.append(block.data(), count);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) from.close();
    return count > 0;
}

double secondsOf(milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

}  // namespace

class ChildProcess::Process {
public:
    enum class Lifetime : std::uint8_t { Independent, DiesWithThisThread };

    explicit Process(const Command& command)
        : name_(command.title.empty() ? Path(command.program).filename().native() : command.title) {
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { killAndReap(); }

    Result<void> start(const Command& command, Lifetime lifetime) {
        const Result<void> started = spawn(command, lifetime);
        if (!started) return fail("cannot start '{}'", command.program).because(started.error());
        return {};
    }

    Result<Finished> finish(milliseconds timeout, const std::stop_token& stop) {
        Clock::time_point started = Clock::now();
        while (running()) {
            if (unsent_.empty()) input_.close();
            if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
            if (std::chrono::duration_cast<milliseconds>(Clock::now() - started) > timeout) {
                return fail("'{}' did not finish within {} s", name_, secondsOf(timeout));
            }
            if (const bool feeding = input_.isOpen(); exchange() && feeding) started = Clock::now();
        }
        if (WIFSIGNALED(status_)) return ending();
        return Finished{WEXITSTATUS(status_), std::move(received_), takeErrors()};
    }

    void send(Bytes bytes) {
        if (!bytes.empty()) unsent_.push_back(std::move(bytes));
    }

    Result<Bytes> receive(std::size_t size, milliseconds timeout, const std::stop_token& stop) {
        if (!unsent_.empty() && input_.isOpen()) writeAvailable();
        for (Clock::time_point heard = Clock::now(); received_.size() - taken_ < size;) {
            if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
            if (id_ == 0) return ending();
            if (exchange()) {
                heard = Clock::now();
            } else if (running() &&
                       std::chrono::duration_cast<milliseconds>(Clock::now() - heard) > timeout) {
                return fail("'{}' did not answer for {} s", name_, secondsOf(timeout));
            }
        }
        Bytes bytes = Bytes::copyOf(std::as_bytes(std::span(received_).subspan(taken_, size)));
        taken_ += size;
        if (taken_ >= received_.size() / 2) received_.erase(0, std::exchange(taken_, 0));
        return bytes;
    }

    std::optional<int> exitCode() {
        if (running() || WIFSIGNALED(status_)) return std::nullopt;
        return WEXITSTATUS(status_);
    }

    std::string takeErrors() {
        if (errors_.isOpen()) readErrors();
        return std::exchange(errorText_, {});
    }

    /// Once this is false, all that the command wrote has been read.
    bool running() {
        if (id_ == 0) return false;
        siginfo_t info{};
        // Left a zombie for now, so that no other process can take its group's number.
        const int waited = ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
        if (waited == 0 && info.si_pid == 0) return true;
        killAndReap();
        while (output_.isOpen() && readAvailable(output_, received_)) continue;
        while (errors_.isOpen() && readErrors()) continue;
        return false;
    }

private:
    Result<void> spawn(const Command& command, Lifetime lifetime) {
        std::error_code ignored;
        if (!command.workingFolder.empty() && !is_directory(command.workingFolder, ignored)) {
            return fail("'{}' is not a folder", command.workingFolder);
        }
        Channel input = LD_TRY(channelToChild());
        Channel output = LD_TRY(channelFromChild());
        Channel errors = LD_TRY(channelFromChild());
        Channel failure = LD_TRY(channelFromChild());  // a successful exec closes it
        std::vector<std::string> words = argumentsOf(command);
        std::vector<std::string> entries = environmentOf(command);
        std::vector<char*> arguments = nullTerminated(words);
        std::vector<char*> environment = nullTerminated(entries);

        const pid_t id = ::fork();
        if (id < 0) return systemError(errno);
        if (id == 0) {
            if (lifetime == Lifetime::DiesWithThisThread) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
            becomeCommand({input.theirs.number(), output.theirs.number(), errors.theirs.number()},
                          command.workingFolder, arguments.data(), environment.data());
            const int reason = errno;
            ::_exit(::write(failure.theirs.number(), &reason, sizeof reason) < 0 ? 2 : 1);
        }
        id_ = id;
        failure.theirs.close();
        int reason = 0;
        if (TEMP_FAILURE_RETRY(::read(failure.ours.number(), &reason, sizeof reason)) > 0) {
            return systemError(reason);
        }
        input_ = std::move(input.ours);
        output_ = std::move(output.ours);
        errors_ = std::move(errors.ours);
        ::fcntl(output_.number(), F_SETPIPE_SZ, bufferSize);
        ::fcntl(output_.number(), F_SETFL, O_NONBLOCK);
        ::fcntl(errors_.number(), F_SETFL, O_NONBLOCK);
        return {};
    }

    /// Waits a moment for the streams and serves them. Says whether input or output moved.
    bool exchange() {
        std::array<pollfd, 3> streams{{{unsent_.empty() ? -1 : input_.number(), POLLOUT, 0},
                                       {output_.number(), POLLIN, 0},
                                       {errors_.number(), POLLIN, 0}}};
        const int momentMs = output_.isOpen() ? 20 : 1;  // its exit follows the end of its output
        if (::poll(streams.data(), streams.size(), momentMs) <= 0) return false;
        const bool wrote = streams[0].revents != 0 && writeAvailable();
        const bool read = streams[1].revents != 0 && readAvailable(output_, received_);
        if (streams[2].revents != 0) readErrors();
        return wrote || read;
    }

    bool writeAvailable() {
        std::vector<iovec> parts;
        for (const Bytes& bytes : unsent_) {
            parts.push_back({const_cast<std::byte*>(bytes.data()), bytes.size()});
            if (parts.size() == 256) break;
        }
        const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
        const ssize_t count = ::sendmsg(input_.number(), &message, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN && errno != EINTR) input_.close();
        std::size_t left = std::max<ssize_t>(count, 0);
        while (left > 0 && left >= unsent_.front().size()) {
            left -= unsent_.front().size();
            unsent_.pop_front();
        }
        if (left > 0) unsent_.front() = unsent_.front().slice(left, unsent_.front().size() - left);
        return count > 0;
    }

    bool readErrors() {
        if (errorText_.size() > 2 * keptErrorBytes) errorText_.erase(0, keptErrorBytes);
        return readAvailable(errors_, errorText_);
    }

    void killAndReap() {
        if (id_ == 0) return;
        ::kill(-id_, SIGKILL);
        ::kill(id_, SIGKILL);  // in case it left its group
        TEMP_FAILURE_RETRY(::waitpid(id_, &status_, 0));
        id_ = 0;
    }

    [[nodiscard]] Error ending() const {
        if (!WIFSIGNALED(status_)) {
            return fail("'{}' exited with code {}", name_, WEXITSTATUS(status_));
        }
        if (WTERMSIG(status_) == SIGKILL) {
            return fail("'{}' was killed, perhaps for lack of memory", name_);
        }
        return fail("'{}' crashed ({})", name_, ::strsignal(WTERMSIG(status_)));
    }

    std::string name_;
    pid_t id_ = 0;  // also its process group's; 0 once it has ended
    int status_ = 0;
    Descriptor input_;
    Descriptor output_;
    Descriptor errors_;
    std::deque<Bytes> unsent_;
    std::string received_;
    std::size_t taken_ = 0;  // of `received_`
    std::string errorText_;
};

Result<Finished> runCommand(const Command& command, const std::stop_token& stop) {
    using Process = ChildProcess::Process;
    Process process(command);
    LD_TRY(process.start(command, Process::Lifetime::DiesWithThisThread));
    process.send(command.input);
    return process.finish(command.timeout, stop);
}

Result<ChildProcess> ChildProcess::start(const Command& command) {
    auto process = std::make_unique<Process>(command);
    LD_TRY(process->start(command, Process::Lifetime::Independent));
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
    return process_->running();
}

}  // namespace lowerdeck
