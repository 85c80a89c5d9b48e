#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include "app/cli/commands.h"
#include "app/options/report_command.h"
#include "compiler_core/base/places.h"

namespace lowerdeck::cli {
namespace {

constexpr int wrongCallStatus = 2;

Result<void> performSafely(const Invocation& call, Console& console) {
    try {
        return perform(call, console);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for '{}'", call.source.location);
    } catch (const std::exception& error) {
        return fail("an internal error stopped the work on '{}': {}", call.source.location,
                    error.what());
    }
}

/// Returns only if it fails.
Error handOverReport(std::span<const char* const> arguments) {
    const Path program = LD_TRY(installationPrefix()) / "bin/lowerdeck";
    std::vector<const char*> words(arguments.begin() + 1, arguments.end());
    words.front() = reportCommand;
    words.push_back(nullptr);
    ::execv(program.c_str(), const_cast<char* const*>(words.data()));
    return fail("reports need the window's program, '{}'", program);
}

int exitStatusOf(std::span<const char* const> arguments) {
    std::signal(SIGXFSZ, SIG_IGN);  // a write past the size limit then fails like any other
    const bool reports = arguments.size() > 1 && arguments[1] == std::string_view("report");
    const Result<Invocation> call = reports ? handOverReport(arguments) : parseArguments(arguments);
    Console console(call && call->quiet, stopOnSignals());
    const Result<void> done = call ? performSafely(*call, console) : call.error();
    if (done) return EXIT_SUCCESS;
    console.error(done.error());
    if (done.error().kind == ErrorKind::Cancelled) dieOfSignal();
    return done.error().kind == ErrorKind::WrongCall ? wrongCallStatus : EXIT_FAILURE;
}

}  // namespace
}  // namespace lowerdeck::cli

int main(int argc, char** argv) {
    // Everything is flushed and cleaned up by now, and LibTorch's static destructors take long.
    std::_Exit(lowerdeck::cli::exitStatusOf({argv, static_cast<std::size_t>(argc)}));
}
