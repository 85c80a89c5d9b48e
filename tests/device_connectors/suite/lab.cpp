#include "tests/device_connectors/suite/lab.h"

#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "compiler_core/base/text.h"
#include "device_connectors/resident/local_device.h"
#include "device_connectors/transport/shell.h"
#include "tests/device_connectors/suite/runner_faults.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

Path boardTool(const char* name) {
    return Path(BOARD_TOOLS_FOLDER) / "bin" / name;
}

/// Neither a proxy nor a configuration of the user's may come between the tests and their lab.
[[maybe_unused]] const int withoutUsersLab = ::unsetenv("LG_PROXY") + ::unsetenv("LG_ENV") +
                                             ::unsetenv("LG_COORDINATOR") +
                                             ::setenv("no_grpc_proxy", "127.0.0.1", 1);

/// Its output goes to a file, which unlike a pipe cannot fill up.
ChildProcess startInLab(const Path& folder, const char* tool, std::vector<std::string> words) {
    words.insert(words.begin(), {"-c", R"(exec "$@" >"$0.log" 2>&1)", tool, boardTool(tool)});
    return must(ChildProcess::start({"sh", words, folder, {{"PYTHONUNBUFFERED", "1"}}}));
}

std::map<std::string, std::string> servicesOf(const std::array<SshServer, 3>& boards) {
    std::map<std::string, std::string> resources;
    for (const SshServer& board : boards) {
        const std::string name = fmt::format("pi-{}", resources.size());
        resources[name] = fmt::format("NetworkService: {{address: {}, username: '{}', port: {}}}",
                                      name, ::getpwuid(::geteuid())->pw_name, board.port());
    }
    return resources;
}

}  // namespace

Lab::Lab(const std::map<std::string, std::string>& resources)
    : address_(fmt::format("127.0.0.1:{}", freePort())) {
    const auto placeOf = [](const std::string& name) {
        return fmt::format(
            "{0}: {{tags: {{board: test}}, matches: [{{exporter: '*', group: {0}, cls: '*'}}]}}\n",
            name);
    };
    std::string places = placeOf("a-dead-place");
    std::string exports;
    for (const auto& [name, resource] : resources) {
        places += placeOf(name);
        exports += fmt::format("{}:\n  {}\n", name, resource);
    }
    must(writeFileAtomically(folder_ / "places.yaml", places));
    must(writeFileAtomically(folder_ / "exports.yaml", exports));
    const auto awaitLog = [&](ChildProcess& process, const char* tool, std::string_view text) {
        for (const Path file = folder_ / fmt::format("{}.log", tool);;) {
            const bool runs = process.running();
            const Result<Bytes> content = readFile(file);
            const std::string log(content ? content->text() : "");
            if (contains(log, text)) return;
            if (!runs) throw std::runtime_error(fmt::format("{}: {}", tool, log));
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    };
    coordinator_ = startInLab(folder_.path(), "labgrid-coordinator", {"-l", address_});
    awaitLog(*coordinator_, "labgrid-coordinator", "listening on");
    exporter_ =
        startInLab(folder_.path(), "labgrid-exporter",
                   {"-c", address_, "-n", "rack", "--hostname", "127.0.0.1", "exports.yaml"});
    while (!contains(client({"resources"}), resources.rbegin()->first)) {
        awaitLog(*exporter_, "labgrid-exporter", "exporter name");
        if (!exporter_->running()) awaitLog(*exporter_, "labgrid-exporter", "it has ended");
    }
}

DeviceSettings Lab::settings() const {
    return {.url = fmt::format("labgrid://{}/board=test", address_),
            .options = {{"python", boardTool("python")}}};
}

std::string Lab::client(std::vector<std::string> words) const {
    words.insert(words.begin(), {"-x", address_});
    const Finished finished = must(runCommand(
        {boardTool("labgrid-client"), words, folder_.path(), {{"LG_USERNAME", "colleague"}}}));
    EXPECT_EQ(finished.exitCode, 0) << finished.errors;
    return finished.output;
}

std::vector<std::string> Lab::claims() const {
    const std::string listing = client({"places", "--acquired"}) + client({"reservations"});
    std::vector<std::string> claims;
    for (const std::string_view line : split(listing, '\n')) {
        if (!line.empty() && line[0] != ' ') claims.emplace_back(trimmed(line));
    }
    return claims;
}

std::vector<int> Lab::agents() const {
    return processesMentioning(std::string("labgrid_agent.py") + '\0' + address_);
}

SshLab::SshLab() : lab(servicesOf(boards)) {
    std::string config;
    for (std::size_t i = 0; i < boards.size(); ++i) {
        config +=
            fmt::format("Host pi-{}\n  Include \"{}/config\"\n", i, boards.at(i).folder().native());
        setLoginScript(i, "");
    }
    must(writeFileAtomically(boards[0].folder() / "lab.conf", config));
}

DeviceSettings SshLab::settings() const {
    DeviceSettings settings = lab.settings();
    settings.options.insert({{"ssh-config", boards[0].folder() / "lab.conf"},
                             {"runner", must(findLocalRunner())},
                             {"launcher", "$LAUNCHER"}});
    return settings;
}

void SshLab::setLoginScript(std::size_t board, const std::string& script) const {
    const SshServer& server = boards.at(board);
    server.setLoginScript(fmt::format("export XDG_CACHE_HOME={}\n{}",
                                      shellQuoted(server.boardFolder().native()), script));
}

void SshLab::unplug(std::size_t board) {
    const std::vector<int> connections = boards.at(board).connections();
    boards.at(board).stop();
    signalAll(connections, SIGKILL);
}

}  // namespace lowerdeck::test
