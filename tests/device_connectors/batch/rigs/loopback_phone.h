#pragma once

#include "device_connectors/connector.h"
#include "tests/support/paths.h"

namespace lowerdeck::test {

/// phone.py, behind the real adb client and a server on a port of its own. While this lives, the
/// variables lead every adb client to that port, and keep it from starting a server.
class LoopbackPhone {
public:
    /// `name` is that of the folder that holds the build, the SDK and the phone's files.
    explicit LoopbackPhone(const std::string& name = "work");
    LoopbackPhone(const LoopbackPhone&) = delete;
    LoopbackPhone& operator=(const LoopbackPhone&) = delete;
    ~LoopbackPhone();

    /// What steers the phone and the stand-ins; see phone.py and stand_in.h.
    void set(const std::string& file, const std::string& content) const;
    void unset(const std::string& file) const;
    /// What was added to such a file since the last call.
    [[nodiscard]] std::string take(const std::string& file) const;
    void setChip(const std::string& chip, const std::string& maker = "QTI") const;

    /// Puts a stand-in, or lowerdeck-runner, where a build leaves it.
    void addRunner(const std::string& name) const;
    /// Files that have the names of Qualcomm's libraries for V73 and V75, and that version.
    void addSdk(const std::string& version) const;

    [[nodiscard]] DeviceSettings settings() const;
    [[nodiscard]] Path buildFolder() const { return work_ / "build"; }
    [[nodiscard]] Path sdk() const { return work_ / "sdk"; }
    /// Its /data/local/tmp.
    [[nodiscard]] Path storage() const { return work_ / "storage"; }
    [[nodiscard]] static Path home();
    [[nodiscard]] static std::string serial();
    [[nodiscard]] static std::string serverPort();

private:
    TemporaryFolder folder_;
    Path work_;
    Path home_ = home();
};

Path standIn(const std::string& name);
/// The start of an ELF file for a Cortex-M, followed by these C strings.
Bytes armExecutable(const std::vector<std::string>& strings);

}  // namespace lowerdeck::test
