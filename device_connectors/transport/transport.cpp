#include "device_connectors/transport/transport.h"

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// The size is checked because a dropped link looks like the end of the file.
constexpr std::string_view receiveScript = R"sh(
part=$1.part$$
cat >"$part" && [ $(wc -c <"$part") -eq "$2" ] && chmod "$3" "$part" && mv -f "$part" "$1" && exit
rm -f "$part"
exit 1)sh";

class LocalTransport : public Transport {
public:
    LocalTransport() : Transport(Command().timeout) {}

    [[nodiscard]] bool isLocal() const override { return true; }
    Result<Finished> run(const Command& command, const std::stop_token& stop) override {
        return runCommand(command, stop);
    }
    Result<ChildProcess> start(const Command& command) override {
        return ChildProcess::start(command);
    }
};

}  // namespace

Command Transport::script(std::string_view text, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"-c", std::string(text), "sh"});
    return {.program = "sh", .arguments = std::move(arguments), .timeout = timeout_};
}

Result<void> Transport::push(const Path& from, const DevicePath& to, const std::stop_token& stop) {
    const Bytes content = LD_TRY(readFile(from));
    const char* mode = findProgram(absolute(from).native()) ? "700" : "600";
    Command command = script(receiveScript, {to, std::to_string(content.size()), mode});
    command.input = content;
    const Finished finished = LD_TRY(run(command, stop));
    if (finished.exitCode == 0) return {};
    return fail("cannot write '{}': {}", to, lastLogLines(finished.errors));
}

Result<void> Transport::pull(const DevicePath& from, const Path& to, const std::stop_token& stop) {
    const Finished finished = LD_TRY(run({"cat", {"--", from}}, stop));
    if (finished.exitCode == 0) return writeFileAtomically(to, finished.output);
    return fail("cannot read '{}': {}", from, lastLogLines(finished.errors));
}

std::unique_ptr<Transport> localTransport() {
    return std::make_unique<LocalTransport>();
}

}  // namespace lowerdeck
