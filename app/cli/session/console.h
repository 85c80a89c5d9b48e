#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <string_view>

#include "compiler_core/base/progress.h"

namespace lowerdeck::cli {

/// Results go to standard output, and everything else to standard error.
class Console {
public:
    Console(bool quiet, std::stop_token stop);

    /// A line that updates itself on a terminal, and a line for each slow step elsewhere.
    [[nodiscard]] Progress progress();
    /// Fails if standard output cannot take it.
    Result<void> print(std::string_view text);
    void note(std::string_view text);
    /// Several lines that must be seen, such as a licence's.
    void showNotice(std::string_view text);
    void warn(std::string_view text);
    void error(const Error& error);

private:
    using Clock = std::chrono::steady_clock;

    void showStep(std::string_view step, std::size_t done, std::size_t total);
    void clearStep();
    void say(std::string_view label, std::string_view text);

    bool quiet_;
    std::stop_token stop_;
    bool terminal_;
    bool stepShown_ = false;
    std::string step_;
    Clock::time_point nextUpdate_;
};

/// Requested by SIGINT and SIGTERM, so that temporary files and child processes are cleaned up. A
/// second signal, or work that does not stop within seconds, ends the process outright.
std::stop_token stopOnSignals();
/// Ends the process as the signal that stopped it would have.
[[noreturn]] void dieOfSignal();

}  // namespace lowerdeck::cli
