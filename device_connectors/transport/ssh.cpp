#include "device_connectors/transport/ssh.h"

#include <algorithm>
#include <cctype>

#include "compiler_core/base/text.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck {
namespace {

/// Printed before each command, since login scripts may print too.
constexpr std::string_view outputMarker = "lowerdeck-output";

class SshTransport : public Transport {
public:
    explicit SshTransport(SshHost host) : Transport(host.timeout), host_(std::move(host)) {}

    Result<Finished> run(const Command& command, const std::stop_token& stop) override {
        const std::string line = fmt::format("printf {}; {}", outputMarker, shellLine(command));
        Finished finished = LD_TRY(runCommand(through(command, line), stop));
        if (auto lost = linkFailure(finished.exitCode, finished.errors)) return *std::move(lost);
        const std::size_t start = finished.output.find(outputMarker);
        if (start == std::string::npos) {
            return fail("the account on {} does not run commands: {}", host_.destination,
                        lastLogLines(finished.output + finished.errors));
        }
        finished.output.erase(0, start + outputMarker.size());
        return finished;
    }

    Result<ChildProcess> start(const Command& command) override {
        return ChildProcess::start(through(command, shellLine(command)));
    }

    [[nodiscard]] std::optional<Error> linkFailure(int exitCode,
                                                   std::string_view errors) const override {
        constexpr int sshFailed = 255;
        if (exitCode != sshFailed) return std::nullopt;
        // With StrictHostKeyChecking off, ssh warns of a changed key and goes on.
        if (contains(errors, "REMOTE HOST IDENTIFICATION HAS CHANGED") &&
            contains(errors, "Host key verification failed")) {
            return fail("the host key of {} has changed; run `{}` to see why that matters",
                        host_.destination, byHand());
        }
        if (contains(errors, "Host key verification failed")) {
            return fail("the host key of {} is not known; run `{}` once, and check the key there",
                        host_.destination, byHand());
        }
        if (contains(errors, "Permission denied (")) {
            return fail(
                "{} accepts none of your keys, and Lowerdeck asks for no password; copy a key "
                "there with ssh-copy-id, and unlock it with ssh-add",
                host_.destination);
        }
        std::string reason = lastLogLines(errors);
        if (reason.ends_with('.')) reason.pop_back();
        if (reason.empty()) return fail("the connection to {} was lost", host_.destination);
        return fail("the connection to {} failed: {}", host_.destination, reason);
    }

private:
    [[nodiscard]] std::vector<std::string> addressing() const {
        std::vector<std::string> words;
        if (!host_.configuration.empty()) words = {"-F", host_.configuration};
        if (!host_.port.empty()) words.insert(words.end(), {"-p", host_.port});
        words.push_back(host_.destination);
        return words;
    }

    [[nodiscard]] std::string byHand() const {
        std::vector<std::string> words = addressing();
        if (!host_.configuration.empty()) words[1] = shellQuoted(words[1]);
        return "ssh " + joined(words, " ");
    }

    [[nodiscard]] Command through(const Command& command, const std::string& line) const {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(host_.timeout).count();
        // A shared connection of the user's is used but never started, since we end ours by force.
        std::vector<std::string> words{"-T",
                                       "-x",
                                       "-oBatchMode=yes",
                                       "-oControlMaster=no",
                                       "-oClearAllForwardings=yes",
                                       "-oRemoteCommand=none",
                                       "-oSessionType=default",
                                       "-oStdinNull=no",
                                       "-oForkAfterAuthentication=no",
                                       "-oLogLevel=INFO",
                                       fmt::format("-oConnectTimeout={}", seconds),
                                       "-oServerAliveInterval=10"};
        appendRange(words, addressing());
        words.push_back("exec sh -c " +
                        shellQuoted(line));  // whichever shell the user logs in with
        return {.program = "ssh",
                .arguments = std::move(words),
                // BatchMode does not reach the ssh that is started for a jump host.
                .environment = {{"SSH_ASKPASS_REQUIRE", "never"}},
                .timeout = command.timeout,
                .input = command.input,
                .title = command.title.empty() ? host_.destination : command.title};
    }

    SshHost host_;
};

/// The user's configuration may hand these to a shell, as in ProxyCommand.
bool isPlainName(std::string_view name, std::string_view punctuation) {
    const auto allowed = [&](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter >= 0x80 ||
               punctuation.find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return !name.empty() && !name.starts_with('-') && std::ranges::all_of(name, allowed);
}

}  // namespace

Result<SshHost> parseSshAddress(std::string_view address) {
    std::string_view host = address;
    if (host.ends_with('/')) host.remove_suffix(1);
    SshHost parsed;
    bool good = true;
    if (const std::size_t at = host.rfind('@'); at != std::string_view::npos) {
        good = isPlainName(host.substr(0, at), "._-@+");
        parsed.destination = host.substr(0, at + 1);
        host.remove_prefix(at + 1);
    }
    if (const std::size_t colon = host.rfind(':');
        colon != std::string_view::npos && !host.ends_with(']')) {
        parsed.port = host.substr(colon + 1);
        good = good && toNumber<std::uint16_t>(parsed.port) > 0;
        host = host.substr(0, colon);
    }
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (bracketed) host = host.substr(1, host.size() - 2);
    if (!good || !isPlainName(host, bracketed ? ".:%_-" : "._-+"))
        return wrongCall("'ssh://{}' should read ssh://host, or ssh://user@host:port", address);
    parsed.destination += host;
    return parsed;
}

std::unique_ptr<Transport> sshTransport(SshHost host) {
    return std::make_unique<SshTransport>(std::move(host));
}

}  // namespace lowerdeck
