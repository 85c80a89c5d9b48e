#include "tests/device_connectors/suite/ssh_server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <limits>
#include <thread>

#include "device_connectors/transport/shell.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

std::string statusOf(int process, const std::string& field) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    for (std::string name, value; status >> name && std::getline(status >> std::ws, value);) {
        if (name == field + ':') return value;
    }
    return {};
}

}  // namespace

int freePort() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    EXPECT_EQ(::bind(socket, reinterpret_cast<sockaddr*>(&address), size), 0);
    ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
    ::close(socket);
    return ntohs(address.sin_port);
}

SshServer::SshServer(Kind kind)
    : program_(kind == Kind::Dropbear ? "dropbear" : "sshd"),
      folder_(must(ScratchFolder::create())),
      port_(freePort()) {
    start();
    setLoginScript("");
    create_directories(boardFolder());
    create_symlink(folder() / "config", folder() / (awkwardName + ".conf"));
}

SshServer::~SshServer() {
    for (const int process : connections()) ::kill(process, SIGKILL);
    for (const int process : processesMentioning(folder())) ::kill(process, SIGKILL);
}

void SshServer::start() {
    process_ = must(ChildProcess::start({sourceDir() / "tests/device_connectors/ssh/start_sshd.sh",
                                         {folder(), std::to_string(port_), program_}}));
    const char* ready = program_ == "sshd" ? "Server listening" : "Not backgrounding";
    for (std::string log; log.find(ready) == std::string::npos;) {
        if (!process_->running()) throw std::runtime_error("sshd: " + log + process_->takeErrors());
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        log += process_->takeErrors();
    }
}

Path SshServer::boardFolder() const {
    return folder() / "home" / (awkwardName + ": x=1");
}

DeviceSettings SshServer::settings() const {
    return {
        .url = "ssh://board",
        .options = {{"ssh-config", folder() / (awkwardName + ".conf")}, {"folder", boardFolder()}}};
}

void SshServer::setLoginScript(const std::string& script) const {
    must(writeFileAtomically(folder() / "home/.bashrc", "echo Welcome to the board\n" + script));
}

void SshServer::pretendToBe(const std::string& platform) const {
    const Path uname = folder() / "uname";
    must(writeFileAtomically(uname, "#!/bin/sh\necho " + platform));
    permissions(uname, std::filesystem::perms::owner_all);
    setLoginScript("PATH=" + shellQuoted(folder().native()) + ":$PATH");
}

int SshServer::listener() const {
    for (const int process : processesMentioning(folder())) {
        if (statusOf(process, "Name") == program_ &&
            statusOf(process, "PPid") == std::to_string(::getpid()))
            return process;
    }
    return std::numeric_limits<int>::max();  // no process has this number
}

std::vector<int> SshServer::connections() const {
    std::vector<int> found{listener()};
    const std::vector<int> candidates = processesMentioning(program_);
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::string parent = std::to_string(found[next]);
        std::ranges::copy_if(candidates, std::back_inserter(found),
                             [&](int process) { return statusOf(process, "PPid") == parent; });
    }
    found.erase(found.begin());
    return found;
}

std::vector<int> SshServer::runners() const {
    std::vector<int> found = processesMentioning((boardFolder() / "lowerdeck-board").native());
    std::erase_if(found, [](int process) {
        const std::string name = statusOf(process, "Name");
        return name == "sh" || name == "bash" || name == "ssh";
    });
    return found;
}

}  // namespace lowerdeck::test
