#include "app/cli/session/console.h"

#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>

#include "compiler_core/base/text.h"
#include "compiler_core/report/report.h"

namespace lowerdeck::cli {
namespace {

sem_t signalled;
volatile std::sig_atomic_t receivedSignal = SIGINT;

void onSignal(int number) {
    receivedSignal = number;
    ::sem_post(&signalled);
}

void writeError(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

Console::Console(bool quiet, std::stop_token stop)
    : quiet_(quiet), stop_(std::move(stop)), terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress Console::progress() {
    if (quiet_) return {stop_};
    return {stop_, [this](std::string_view step, std::size_t done, std::size_t total) {
                showStep(step, done, total);
            }};
}

void Console::showStep(std::string_view step, std::size_t done, std::size_t total) {
    constexpr std::chrono::milliseconds terminalPace{50};
    constexpr std::chrono::milliseconds logPace{2000};
    const Clock::time_point now = Clock::now();
    const bool begins = step != step_;
    if (!begins && now < nextUpdate_) return;
    step_ = step;
    nextUpdate_ = now + (terminal_ ? terminalPace : logPace);
    if (begins && !terminal_) return;  // a log hears only of steps that last
    const std::string line = report::printable(
        total > 0 ? fmt::format("{}: {} of {}", step, done, total) : step_ + "...");
    writeError(terminal_ ? "\r\x1b[K" + line : line + '\n');
    stepShown_ = terminal_;
}

void Console::clearStep() {
    if (std::exchange(stepShown_, false)) writeError("\r\x1b[K");
    step_.clear();
}

Result<void> Console::print(std::string_view text) {
    clearStep();
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
        std::fflush(stdout) == 0) {
        return {};
    }
    return fail("cannot write to standard output: {}", systemReason());
}

void Console::say(std::string_view label, std::string_view text) {
    clearStep();
    writeError(fmt::format("{}: {}\n", label, report::printable(text)));
}

void Console::note(std::string_view text) {
    if (!quiet_) say("note", text);
}

void Console::showNotice(std::string_view text) {
    clearStep();
    for (const std::string_view line : split(text, '\n'))
        writeError(report::printable(line) + '\n');
    writeError("\n");
}

void Console::warn(std::string_view text) {
    say("warning", text);
}

void Console::error(const Error& error) {
    say("error", error.message());
}

std::stop_token stopOnSignals() {
    const std::stop_source source;
    ::sem_init(&signalled, 0, 0);
    std::thread([source] {
        constexpr std::chrono::seconds grace{3};
        while (::sem_wait(&signalled) != 0) continue;
        source.request_stop();
        std::this_thread::sleep_for(grace);
        dieOfSignal();
    }).detach();
    struct sigaction action {};
    action.sa_handler = onSignal;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int number : {SIGINT, SIGTERM}) ::sigaction(number, &action, nullptr);
    return source.get_token();
}

void dieOfSignal() {
    std::signal(receivedSignal, SIG_DFL);
    std::raise(receivedSignal);
    std::_Exit(EXIT_FAILURE);
}

}  // namespace lowerdeck::cli
