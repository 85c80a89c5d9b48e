#include "tests/device_connectors/bare_metal/probe_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "device_connectors/bare_metal/gdb_packets.h"

namespace lowerdeck::test {
namespace {

using bare_metal::Stream;
using namespace std::chrono_literals;

const bare_metal::Timeout timeout{20s};
constexpr std::uint64_t blockSize = 0x400;
constexpr std::string_view memoryMap = R"(l<memory-map>
<memory type="flash" start="0x0" length="0x10000"><property name="blocksize">0x400</property></memory>
<memory type="ram" start="0x20000000" length="0x80000"/>
<memory start="0x90000000" length="0x2000000" type="flash">
  <property name="blocksize">0x400</property></memory></memory-map>)";

bool isFlash(std::uint64_t address) {
    return address < 0x10000 || (address >= 0x90000000 && address < 0x92000000);
}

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

std::optional<std::string> takePayload(std::string& bytes) {
    const std::size_t start = bytes.find('$');
    const std::size_t end = bytes.find('#', start);
    if (end == std::string::npos || end + 3 > bytes.size()) return std::nullopt;
    std::string payload = bytes.substr(start + 1, end - start - 1);
    bytes.erase(0, end + 3);
    return payload;
}

std::uint64_t hexAfter(const std::string& payload, char mark) {
    return std::stoull(payload.substr(payload.find(mark) + 1, 16), nullptr, 16);
}

}  // namespace

ProbeServer::ProbeServer(bool admitsQemu)
    : admitsQemu_(admitsQemu),
      gdbListener_(listenOnLoopback()),
      consoleListener_(listenOnLoopback()) {
    must(writeFileAtomically(folder.path / "blank", ""));
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                serveOnce();
            } catch (const std::runtime_error&) {  // either side has gone
                client_.reset();
                qemu_.reset();
            }
        }
    });
}

DeviceSettings ProbeServer::settings() const {
    return {.url = "gdb://" + addressOf(gdbListener_),
            .options = {{"board", board}, {"console", addressOf(consoleListener_)}}};
}

void ProbeServer::serveOnce() {
    std::vector<pollfd> watched{{gdbListener_.number(), POLLIN}};
    if (qemu_) {
        for (const Stream* stream : {&*client_, &qemu_->gdb, &qemu_->console}) {
            watched.push_back({stream->descriptor(), POLLIN});
        }
    }
    ::poll(watched.data(), watched.size(), 10);
    while (acceptInto(console_, consoleListener_)) {
    }
    if (acceptInto(client_, gdbListener_)) {
        fromClient_ = fromQemu_ = "";
        qemu_.emplace(
            must(bare_metal::Emulator::start("mps3-an547", folder.path / "blank", timeout)));
    }
    if (!qemu_) return;
    fromClient_ += must(client_->read(0ms));
    if (dropping) throw std::runtime_error("dropped");
    const std::string printed = must(qemu_->console.read(0ms));
    if (console_ && !console_->write(printed, timeout)) console_.reset();
    if (fromClient_.ends_with('\x03'))
        must(qemu_->gdb.write(std::exchange(fromClient_, {}), timeout));
    fromQemu_ += must(qemu_->gdb.read(0ms));
    if (const auto stop = takePayload(fromQemu_)) must(client_->write(gdb::framed(*stop), timeout));
    while (const std::optional<std::string> request = takePayload(fromClient_)) {
        if (silent) continue;
        const std::optional<std::string> reply = targetGone ? "E0E" : answer(*request);
        std::string sent = '+' + (reply ? gdb::framed(*reply) : "");
        if (babbling) sent[sent.size() / 2] ^= 4;
        must(client_->write(sent, timeout));
    }
}

std::string ProbeServer::askQemu(const std::string& payload) {
    must(qemu_->gdb.write(gdb::framed(payload), timeout));
    for (;;) {
        const std::optional<std::string> reply = takePayload(fromQemu_);
        if (reply && (*reply == "OK" || !reply->starts_with('O'))) return *reply;
        if (!reply) fromQemu_ += must(qemu_->gdb.read(100ms));
    }
}

std::optional<std::string> ProbeServer::answer(const std::string& payload) {
    if (payload == "c") {
        must(qemu_->gdb.write(gdb::framed(payload), timeout));
        return std::nullopt;
    }
    if (payload == "D") return "OK";
    std::optional<std::string> reply = admitsQemu_ ? std::nullopt : answerAsProbe(payload);
    return reply ? *reply : askQemu(payload);
}

void ProbeServer::writeMemory(std::uint64_t address, std::string_view bytes) {
    askQemu(fmt::format("M{:x},{:x}:{}", address, bytes.size(), gdb::toHex(bytes)));
}

std::optional<std::string> ProbeServer::answerAsProbe(const std::string& payload) {
    if (payload == "qSupported")
        return "PacketSize=400;qXfer:features:read+;qXfer:memory-map:read+";
    if (payload.starts_with("qXfer:memory-map")) return std::string(memoryMap);
    if (payload.starts_with("qqemu")) return "";
    if (payload.starts_with("qRcmd,")) {
        if (payload != "qRcmd," + gdb::toHex("reset halt")) return "E01";
        must(client_->write(gdb::framed('O' + gdb::toHex("Resetting target\n")), timeout));
        return askQemu("qRcmd," + gdb::toHex("system_reset"));
    }
    if (payload.starts_with('M') && isFlash(hexAfter(payload, 'M'))) return "E0E";
    if (payload.starts_with("vFlashErase:")) {
        const std::uint64_t address = hexAfter(payload, ':');
        if (address % blockSize != 0 || hexAfter(payload, ',') != blockSize) return "E01";
        writeMemory(address, std::string(blockSize, '\xFF'));
        ++erasedBlocks;
        return "OK";
    }
    if (payload.starts_with("vFlashWrite:")) {
        writeMemory(hexAfter(payload, ':'),
                    gdb::expanded(payload.substr(payload.find(':', 12) + 1)));
        return "OK";
    }
    if (payload == "vFlashDone") return "OK";
    if (!payload.starts_with("qCRC:")) return std::nullopt;
    return fmt::format("C{:08x}", gdb::crc(gdb::fromHex(askQemu('m' + payload.substr(5))).value()));
}

}  // namespace lowerdeck::test
