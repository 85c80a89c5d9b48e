#pragma once

#include <chrono>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include "compiler_core/base/progress.h"
#include "compiler_core/report/report.h"

namespace lowerdeck {
class Builder;
struct ModelSource;
}  // namespace lowerdeck

namespace lowerdeck::cli {

/// Results go to standard output, and everything else to standard error.
class Console {
public:
    explicit Console(std::stop_token stop);

    /// A line that updates itself on a terminal, and a line for each slow step elsewhere.
    [[nodiscard]] Progress progress();
    /// Fails if standard output cannot take it.
    Result<void> print(std::string_view text);
    /// Whether printing has failed.
    [[nodiscard]] static bool isClosed();
    /// Prints a result after its messages. A result can be a failure too, such as a missed check:
    /// its JSON then has the error, and the error is returned.
    Result<void> show(report::Report result, const Result<void>& verdict = {});

    void note(std::string_view text);
    /// As a note or as a warning, and once only, so that a watch does not repeat itself.
    void tell(const Message& message);
    void tell(const std::vector<Message>& messages);
    /// Several lines that must be seen, such as a licence's.
    void showNotice(std::string_view text);
    /// With --json it prints an object too, unless the last result held this error.
    void error(const Error& error);

    /// If set, it gets all that would be printed, as the lines of JSON that `serve` sends.
    std::function<void(std::string_view line)> client;
    /// If set, it may have the model imported and calibrated already.
    std::function<std::shared_ptr<Builder>(const ModelSource&)> builders;
    bool json = false;
    bool quiet = false;

private:
    using Clock = std::chrono::steady_clock;

    void showStep(std::string_view step, std::size_t done, std::size_t total);
    void clearStep();
    void say(std::string_view label, std::string_view text);

    std::stop_token stop_;
    bool terminal_;
    bool stepShown_ = false;
    std::string step_;
    Clock::time_point nextUpdate_;
    std::set<std::string> told_;
    std::optional<Error> shownVerdict_;
};

/// Requested by SIGINT and SIGTERM, so that temporary files and child processes are cleaned up. A
/// second signal, or work that does not stop within seconds, ends the process outright.
std::stop_token stopOnSignals();
/// Ends the process as the signal that stopped it would have.
[[noreturn]] void dieOfSignal();

}  // namespace lowerdeck::cli
