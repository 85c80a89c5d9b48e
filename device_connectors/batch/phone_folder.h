#pragma once

#include <set>

#include "compiler_core/base/progress.h"
#include "device_connectors/formats/tar.h"
#include "device_connectors/transport/transport.h"

namespace lowerdeck::batch {

/// Our folder on a phone, for the length of one job. Nothing outside it is written or deleted.
///
///     store/HASH-BYTES/  a bundle: files that never change, kept for later jobs
///     job-HOST-PID-N/    this job's own, which starts empty and goes with this object
class PhoneFolder {
public:
    PhoneFolder(Transport& transport, DevicePath root, const Progress& progress);
    PhoneFolder(const PhoneFolder&) = delete;
    PhoneFolder& operator=(const PhoneFolder&) = delete;
    ~PhoneFolder();

    /// Also clears away what this computer's earlier jobs could not.
    Result<void> open();
    /// As Device::clean, in place of a job.
    Result<std::string> clean();

    struct Supplied {
        std::string path;  // from the job's folder or the store; it needs no quoting
        bool sent = false;
    };
    /// Sends the files unless the phone has them. They stay at least until they are released.
    Result<Supplied> supply(const Files& files);
    void release(const Supplied& bundle);

    /// A script in the job's folder. One that may hang must first write `$PPID` to the file `pid`.
    [[nodiscard]] Command inJob(std::string_view script, std::vector<std::string> words = {}) const;
    /// Everything in the job's folder `out`, by its path from there.
    Result<Files> fetch();
    /// For a script that could not write.
    [[nodiscard]] Error writeError(const Finished& script) const;

private:
    /// What the script printed. It fails only where it cannot write.
    Result<std::string> write(const Command& command);
    Result<void> makeRoomFor(std::size_t bytes);
    Result<void> send(const std::string& name, const Files& files);

    Transport& transport_;
    DevicePath root_;
    std::string job_;
    const Progress& progress_;
    bool opened_ = false;
    std::vector<std::string> stored_;  // the most recently used first
    std::set<std::string> whole_;      // those that were seen to have all their bytes
    std::set<std::string> inUse_;
    std::vector<std::string> reused_;
};

/// From the output of `stat -f -c '%a %S'`.
std::optional<std::size_t> freeBytesIn(std::string_view text);

}  // namespace lowerdeck::batch
