#include "device_connectors/bare_metal/stream.h"

#include "compiler_core/base/event_loop.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {

Result<void> Timeout::unlessCancelled() const {
    return Progress{stop}.report({});
}

std::string Timeout::text() const {
    return fmt::format("{:g} s", std::chrono::duration<double>(limit).count());
}

Result<HostAndPort> HostAndPort::parse(std::string_view text) {
    if (text.ends_with('/')) text.remove_suffix(1);
    const std::size_t colon = text.rfind(':');
    const std::string_view port = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    if (toNumber<std::uint16_t>(port).value_or(0) == 0)
        return wrongCall("'{}' is no host and port, such as localhost:3333", text);
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return HostAndPort{std::string(host.empty() ? "localhost" : host), std::string(port)};
}

struct Stream::Link {
    static void onConnect(uv_connect_t* request, int status) {
        static_cast<Link*>(request->data)->connected = status;
    }

    BufferedStream buffer;
    uv_connect_t request{.data = this};
    std::optional<int> connected;  // libuv's status, once it is known
    EventLoop loop;
};

Result<Stream> Stream::create(std::string name) {
    Stream stream;
    stream.name_ = std::move(name);
    stream.link_ = std::make_shared<Link>();
    LD_TRY(stream.link_->loop.open());
    return stream;
}

Result<Stream> Stream::open(Descriptor descriptor, std::string name) {
    Stream stream = LD_TRY(create(std::move(name)));
    LD_TRY(stream.link_->buffer.readFrom(stream.link_->loop, descriptor.release()));
    return stream;
}

Result<void> Stream::awaitConnection(const Timeout& timeout) {
    const auto known = [&] { return link_->connected.has_value(); };
    if (!LD_TRY(link_->loop.runUntil(known, timeout.limit, timeout.stop)))
        return fail("cannot reach {} in {}", name_, timeout.text());
    if (const Result<void> connected = uvResult(*link_->connected); !connected)
        return fail("cannot connect to {}: {}", name_, connected.error().message());
    return link_->buffer.startReading();
}

Result<Stream> Stream::connect(const HostAndPort& address, const std::string& name,
                               const Timeout& timeout) {
    EventLoop resolver;
    LD_TRY(resolver.open());
    const addrinfo wanted{.ai_socktype = SOCK_STREAM};
    uv_getaddrinfo_t found;
    const int code = uv_getaddrinfo(resolver.get(), &found, nullptr, address.host.c_str(),
                                    address.port.c_str(), &wanted);
    if (code != 0) return fail("cannot find the host '{}': {}", address.host, uv_strerror(code));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found.addrinfo, uv_freeaddrinfo);
    for (const addrinfo* next = found.addrinfo;; next = next->ai_next) {
        Stream stream = LD_TRY(create(name));
        Link& link = *stream.link_;
        uv_tcp_t* tcp = &link.buffer.handle().tcp;
        uv_tcp_init(link.loop.get(), tcp);
        uv_tcp_nodelay(tcp, 1);
        if (const int status = uv_tcp_connect(&link.request, tcp, next->ai_addr, Link::onConnect))
            link.connected = status;
        const Result<void> connected = stream.awaitConnection(timeout);
        if (connected) return stream;
        if (!link.connected || next->ai_next == nullptr) return connected.error();
    }
}

Result<Stream> Stream::connect(const Path& socket, const std::string& name,
                               const Timeout& timeout) {
    Stream stream = LD_TRY(create(name));
    Link& link = *stream.link_;
    uv_pipe_init(link.loop.get(), &link.buffer.handle().pipe, 0);
    uv_pipe_connect(&link.request, &link.buffer.handle().pipe, socket.c_str(), Link::onConnect);
    LD_TRY(stream.awaitConnection(timeout));
    return stream;
}

int Stream::descriptor() const {
    int number = -1;
    uv_fileno(&link_->buffer.handle().handle, &number);
    return number;
}

Result<void> Stream::write(std::string_view bytes, const Timeout& timeout) {
    BufferedStream& buffer = link_->buffer;
    buffer.write({Bytes::own(std::string(bytes))});
    const auto over = [&] { return buffer.unsent() == 0 || buffer.ended(); };
    if (!LD_TRY(link_->loop.runUntil(over, timeout.limit, timeout.stop)))
        return fail("{} took no data for {}", name_, timeout.text());
    return buffer.ended() ? fail("the connection to {} was lost", name_) : Result<void>();
}

Result<std::string> Stream::read(Milliseconds wait) {
    BufferedStream& buffer = link_->buffer;
    LD_TRY(
        link_->loop.runUntil([&] { return buffer.available() > 0 || buffer.ended(); }, wait, {}));
    if (buffer.available() > 0 || !buffer.ended()) return buffer.take();
    return fail("the connection to {} was lost", name_);
}

}  // namespace lowerdeck::bare_metal
