#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/files.h"
#include "compiler_core/base/result.h"

namespace lowerdeck {

/// No shell is involved: every argument arrives as it is.
struct Command {
    std::string program;  // a path, or a name to look up in PATH
    std::vector<std::string> arguments;
    Path workingFolder;                              // ours, if empty
    std::map<std::string, std::string> environment;  // added to ours
    std::chrono::milliseconds timeout = std::chrono::minutes(10);
    Bytes input;        // for `runCommand`; the timeout counts from when the last of it was taken
    std::string title;  // what errors call it, in place of the program's name
};

struct Finished {
    int exitCode = 0;
    std::string output;
    std::string errors;  // the last megabyte or so
};

/// Runs a command to its end. A non-zero exit code is data. It
/// is a failure if the command cannot start, dies of a signal, times out or is cancelled. Whatever
/// it started is killed when this returns.
Result<Finished> runCommand(const Command& command, const std::stop_token& stop = {});

/// A running command to talk to over its standard streams. Any thread may use it, one at a time.
/// Destroying it kills the command and whatever that started. The command outlives a killed parent,
/// so it should exit at the end of its input.
class ChildProcess {
public:
    /// The command's own timeout is not used.
    static Result<ChildProcess> start(const Command& command);
    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&& other) noexcept;
    ~ChildProcess();

    /// Queues input, which is written while `receive` waits, so neither side can block the other.
    void send(Bytes bytes);
    /// Exactly `size` bytes of output. Fails if the command ends first, or neither reads nor writes
    /// for as long as `timeout`.
    Result<Bytes> receive(std::size_t size, std::chrono::milliseconds timeout,
                          const std::stop_token& stop = {});
    /// What it wrote to its standard error since the last call.
    std::string takeErrors();
    [[nodiscard]] bool running();
    /// None while it runs, or if a signal ended it.
    std::optional<int> exitCode();

private:
    struct Process;
    explicit ChildProcess(std::unique_ptr<Process> process);
    friend Result<Finished> runCommand(const Command& command, const std::stop_token& stop);

    std::unique_ptr<Process> process_;
};

}  // namespace lowerdeck
