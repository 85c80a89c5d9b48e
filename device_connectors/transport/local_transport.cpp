#include "device_connectors/transport/local_transport.h"

#include "compiler_core/base/progress.h"

namespace lowerdeck {
namespace {

Result<void> copyFile(const Path& from, const Path& to, const std::stop_token& stop) {
    namespace fs = std::filesystem;
    const Bytes content = LD_TRY(readFile(from));
    LD_TRY(Progress{.stop = stop}.report("copying"));
    LD_TRY(writeFileAtomically(to, std::span(&content, 1), Durability::Cached));
    std::error_code error;
    const fs::perms executable = fs::status(from, error).permissions() & fs::perms::owner_exec;
    if (!error) fs::permissions(to, executable, fs::perm_options::add, error);
    if (error) return fail("cannot write '{}': {}", to, error.message());
    return {};
}

class LocalTransport : public Transport {
public:
    [[nodiscard]] bool isLocal() const override { return true; }
    Result<void> push(const Path& from, const DevicePath& to,
                      const std::stop_token& stop) override {
        return copyFile(from, to, stop);
    }
    Result<void> pull(const DevicePath& from, const Path& to,
                      const std::stop_token& stop) override {
        return copyFile(from, to, stop);
    }
    Result<Finished> run(const Command& command, const std::stop_token& stop) override {
        return runCommand(command, stop);
    }
    Result<ChildProcess> start(const Command& command) override {
        return ChildProcess::start(command);
    }
};

}  // namespace

std::unique_ptr<Transport> localTransport() {
    return std::make_unique<LocalTransport>();
}

}  // namespace lowerdeck
