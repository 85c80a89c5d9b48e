#pragma once

#include <memory>

#include "device_connectors/transport/transport.h"

namespace lowerdeck {

struct SshHost {
    std::string destination;  // "pi@bench", or an alias of the user's configuration
    std::string port;         // empty leaves it to that configuration
    Path configuration;       // in place of ~/.ssh/config, if not empty
    std::chrono::milliseconds timeout{30'000};  // of silence while connecting or copying
};

/// "[user@]host[:port]", with an IPv6 address in brackets.
Result<SshHost> parseSshAddress(std::string_view address);

/// Through the system's `ssh`, so that the user's keys, agent, jump hosts and known hosts apply. It
/// never asks a question: what would need an answer fails, with advice.
std::unique_ptr<Transport> sshTransport(SshHost host);

}  // namespace lowerdeck
