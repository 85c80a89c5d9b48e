#pragma once

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "compiler_core/base/files.h"

namespace lowerdeck::bare_metal {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

/// How long the other side may keep us waiting, and how the user ends that.
struct Timeout {
    Milliseconds limit{};
    std::stop_token stop;

    [[nodiscard]] Result<void> unlessCancelled() const;
    /// "120 s"
    [[nodiscard]] std::string text() const;
};

struct HostAndPort {
    std::string host;
    std::string port;

    /// "bench:3333", "[::1]:3333" or ":3333".
    static Result<HostAndPort> parse(std::string_view text);
};

/// A socket or a serial port.
class Stream {
public:
    /// `name` is for errors: "the GDB server at bench:3333".
    static Result<Stream> open(Descriptor descriptor, std::string name);
    static Result<Stream> connect(const HostAndPort& address, const std::string& name,
                                  const Timeout& timeout);
    static Result<Stream> connect(const Path& socket, const std::string& name,
                                  const Timeout& timeout);

    Result<void> write(std::string_view bytes, const Timeout& timeout);
    /// What has arrived, or nothing once `wait` is over. Fails if the other side has gone.
    Result<std::string> read(Milliseconds wait);

    [[nodiscard]] int descriptor() const;
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    struct Link;

    static Result<Stream> create(std::string name);
    Result<void> awaitConnection(const Timeout& timeout);

    std::shared_ptr<Link> link_;
    std::string name_;
};

/// The longest that a wait goes on without looking for Cancel.
inline constexpr Milliseconds waitSlice{20};

}  // namespace lowerdeck::bare_metal
