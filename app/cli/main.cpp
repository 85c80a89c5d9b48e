#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "app/cli/command_table.h"

int main(int argc, char** argv) {
    using namespace lowerdeck;
    std::signal(SIGXFSZ, SIG_IGN);  // a write past the size limit then fails like any other
    cli::Console console(cli::stopOnSignals());
    const Result<void> done = cli::runCommandLine({argv + 1, argv + argc}, console);
    if (!done) console.error(done.error());
    if (!done && done.error().kind == ErrorKind::Cancelled) cli::dieOfSignal();
    // Everything is flushed and cleaned up by now, and LibTorch's static destructors take long.
    // One of them is OpenMP's, which would remove this file.
    ::unlink(fmt::format("/dev/shm/__KMP_REGISTERED_LIB_{}_{}", ::getpid(), ::getuid()).c_str());
    std::_Exit(done ? EXIT_SUCCESS : exitStatusOf(done.error()));
}
