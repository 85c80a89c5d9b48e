#include "device_connectors/bare_metal/stream.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <memory>

namespace lowerdeck::bare_metal {

Result<void> Timeout::unlessCancelled() const {
    if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
    return {};
}

std::string Timeout::text() const {
    return fmt::format("{:g} s", std::chrono::duration<double>(limit).count());
}

Result<HostAndPort> HostAndPort::parse(std::string_view text) {
    if (text.ends_with('/')) text.remove_suffix(1);
    const std::size_t colon = text.rfind(':');
    const std::string_view port = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    std::uint16_t number = 0;
    const auto read = std::from_chars(port.begin(), port.end(), number);
    if (read.ec != std::errc() || read.ptr != port.end() || number == 0) {
        return fail("'{}' is no host and port, such as localhost:3333", text)
            .as(ErrorKind::WrongCall);
    }
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return HostAndPort{std::string(host.empty() ? "localhost" : host), std::string(port)};
}

Stream::~Stream() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Result<Stream> Stream::connect(const HostAndPort& address, const std::string& name,
                               const Timeout& timeout) {
    const addrinfo wanted{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    const int code = ::getaddrinfo(address.host.c_str(), address.port.c_str(), &wanted, &found);
    if (code != 0) return fail("cannot find the host '{}': {}", address.host, ::gai_strerror(code));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);

    const auto deadline = Clock::now() + timeout.limit;
    int problem = 0;
    for (const addrinfo* next = found; next != nullptr; next = next->ai_next) {
        Stream stream(::socket(next->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                      name);
        if (::connect(stream.descriptor_, next->ai_addr, next->ai_addrlen) != 0 &&
            errno != EINPROGRESS) {
            problem = errno;
            continue;
        }
        while (!stream.ready(POLLOUT, waitSlice)) {
            LD_TRY(timeout.unlessCancelled());
            if (Clock::now() > deadline) return fail("cannot reach {} in {}", name, timeout.text());
        }
        socklen_t size = sizeof problem;
        ::getsockopt(stream.descriptor_, SOL_SOCKET, SO_ERROR, &problem, &size);
        if (problem != 0) continue;
        const int on = 1;
        ::setsockopt(stream.descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        return stream;
    }
    return fail("cannot connect to {}: {}", name, std::generic_category().message(problem));
}

bool Stream::ready(short events, Milliseconds wait) const {
    pollfd watched{.fd = descriptor_, .events = events};
    return ::poll(&watched, 1, static_cast<int>(wait.count())) > 0;
}

Error Stream::lost() const {
    return fail("the connection to {} was lost", name_);
}

Result<void> Stream::write(std::string_view bytes, const Timeout& timeout) {
    const auto deadline = Clock::now() + timeout.limit;
    while (!bytes.empty()) {
        ssize_t count = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno == ENOTSOCK)
            count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EAGAIN && errno != EINTR) return lost();
        if (count > 0) {
            bytes.remove_prefix(count);
        } else if (!ready(POLLOUT, waitSlice)) {
            LD_TRY(timeout.unlessCancelled());
            if (Clock::now() > deadline)
                return fail("{} took no data for {}", name_, timeout.text());
        }
    }
    return {};
}

Result<std::string> Stream::read(Milliseconds wait) {
    if (!ready(POLLIN, wait)) return std::string();
    std::array<char, 16384> buffer;
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count > 0) return std::string(buffer.data(), count);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::string();
    return lost();
}

}  // namespace lowerdeck::bare_metal
