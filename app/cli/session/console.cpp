#include "app/cli/session/console.h"

#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>
#include <thread>

#include "app/options/parser.h"
#include "compiler_core/base/text.h"
#include "compiler_core/report/html.h"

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

Console::Console(std::stop_token stop)
    : stop_(std::move(stop)), terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress Console::progress() {
    if (quiet) return {stop_};
    return {stop_, [this](std::string_view step, std::size_t done, std::size_t total) {
                showStep(step, done, total);
            }};
}

void Console::showStep(std::string_view step, std::size_t done, std::size_t total) {
    constexpr std::chrono::milliseconds terminalInterval{50};
    constexpr std::chrono::milliseconds logInterval{2000};
    const Clock::time_point now = Clock::now();
    const bool begins = step != step_;
    if (!begins && now < nextUpdate_) return;
    step_ = step;
    nextUpdate_ = now + (terminal_ ? terminalInterval : logInterval);
    if (client) {
        nextUpdate_ = now + terminalInterval;
        client(jsonText({{"event", "progress"}, {"step", step}, {"done", done}, {"total", total}}));
        return;
    }
    if (begins && !terminal_) return;  // a log gets only the slow steps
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
    if (client) {
        client(jsonText({{"event", "text"}, {"text", text}}));
        return {};
    }
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
        std::fflush(stdout) == 0) {
        return {};
    }
    return fail("cannot write to standard output: {}", systemReason());
}

bool Console::isClosed() {
    return std::ferror(stdout) != 0;
}

Result<void> Console::show(report::Report result, const Result<void>& verdict) {
    if (result.messages) tell(*result.messages);
    if (!verdict) {
        result.data["error"] = errorJson(verdict.error());
        shownVerdict_ = verdict.error();
    }
    if (client) {
        client(jsonText({{"event", "text"},
                         {"text", toText(result)},
                         {"html", report::toHtml({result.title, result.sections})}}));
        client(fmt::format(R"({{"event":"result","result":{}}})",
                           trimmed(toJsonLine(std::move(result)))));
        return verdict;
    }
    LD_TRY(print(json ? toJsonLine(std::move(result)) : toText(result)));
    return verdict;
}

void Console::say(std::string_view label, std::string_view text) {
    clearStep();
    if (client) {
        client(jsonText({{"event", label}, {"text", text}}));
        return;
    }
    writeError(fmt::format("{}: {}\n", label, report::printable(text)));
}

void Console::note(std::string_view text) {
    if (!quiet) say("note", text);
}

void Console::showNotice(std::string_view text) {
    clearStep();
    for (const std::string_view line : split(text, '\n'))
        writeError(report::printable(line) + '\n');
    writeError("\n");
}

void Console::tell(const Message& message) {
    const std::string text = message.message();
    if (!told_.insert(text).second) return;
    message.severity == Severity::Note ? note(text) : say("warning", text);
}

void Console::tell(const std::vector<Message>& messages) {
    for (const Message& message : messages) tell(message);
}

void Console::error(const Error& error) {
    say("error", error.message());
    const bool isShown = std::exchange(shownVerdict_, {}) == error;
    // If this fails too, standard error has already said what matters.
    if (json && !isShown) static_cast<void>(print(failureJson(error)));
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
