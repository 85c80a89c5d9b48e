#include "tests/device_connectors/bare_metal/probe_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::test {
namespace {

using bare_metal::Stream;
using namespace std::chrono_literals;

const bare_metal::Timeout timeout{20s};
constexpr const char* toolsPython = BOARD_TOOLS_FOLDER "/bin/python";

Descriptor listenOnLoopback() {
    Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (::bind(listener.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
        ::listen(listener.number(), 4) != 0) {
        throw std::runtime_error("cannot listen");
    }
    return listener;
}

std::string addressOf(const Descriptor& listener) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size);
    return fmt::format("127.0.0.1:{}", ntohs(address.sin_port));
}

bool acceptInto(std::optional<Stream>& stream, const Descriptor& listener) {
    const int descriptor =
        ::accept4(listener.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor < 0) return false;
    const int on = 1;
    ::setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    stream = must(Stream::open(Descriptor(descriptor), "client"));
    return true;
}

}  // namespace

ProbeServer::ProbeServer(const std::string& server)
    : process_(must(ChildProcess::start(
          {toolsPython,
           {"-B", sourceDir() / "tests/device_connectors/bare_metal/probe/serve.py", server}}))),
      listener_(listenOnLoopback()) {
    const Result<Bytes> ports = process_.receive(10, 60s);
    if (!ports) throw std::runtime_error(ports.error().message() + process_.takeErrors());
    serverPort_ = ports->text().substr(0, 5);
    consolePort_ = ports->text().substr(5);
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                relayOnce();
            } catch (const std::runtime_error&) {  // either side has gone
                client_.reset();
                server_.reset();
            }
        }
    });
}

bool ProbeServer::isInstalled(const std::string& server) {
    const bool hasPython = pathExists(toolsPython) || std::getenv("CI") != nullptr;
    return canEmulate() && hasPython && (server != "openocd" || hasProgram(server));
}

DeviceSettings ProbeServer::settings() const {
    return {.url = "gdb://" + addressOf(listener_),
            .options = {
                {"board", board}, {"console", "127.0.0.1:" + consolePort_}, {"overwrite", "yes"}}};
}

void ProbeServer::setPower(bool on) {
    process_.send(Bytes::own(std::string(on ? "1" : "0")));
    must(process_.receive(1, timeout.limit));
}

Stream ProbeServer::connect() const {
    return must(Stream::connect({"127.0.0.1", serverPort_}, "server", timeout));
}

void ProbeServer::relayOnce() {
    std::vector<pollfd> watched{{listener_.number(), POLLIN}};
    if (server_) watched = {{client_->descriptor(), POLLIN}, {server_->descriptor(), POLLIN}};
    ::poll(watched.data(), watched.size(), 10);
    if (!server_ && acceptInto(client_, listener_)) server_ = connect();
    if (!server_) return;
    const std::string request = must(client_->read(0ms));
    if (dropping) throw std::runtime_error("dropped");
    if (contains(request, "$vFlashErase")) ++erasedBlocks;
    if (!request.empty() && !silent) {
        if (keepingAlive && contains(request, "$"))
            must(client_->write("%oocd_keepalive:2a#87", timeout));
        must(server_->write(request, timeout));
    }
    std::string reply = must(server_->read(0ms));
    if (reply.empty()) return;
    if (babbling) reply.back() ^= 4;
    must(client_->write(reply, timeout));
}

}  // namespace lowerdeck::test
