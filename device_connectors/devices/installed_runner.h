#pragma once

#include "device_connectors/devices/resident.h"

namespace lowerdeck {

/// The files that make up our runner for one kind of processor. They are put into one folder.
struct RunnerKit {
    std::vector<Path> files;  // the runner first, then its libraries
    /// The dynamic loader first, then the C and C++ libraries. They are sent only to a device whose
    /// own do not do.
    std::vector<Path> system;
};

struct Installation {
    /// Our own folder is made in this one. Empty stands for the cache folder of the user there.
    DevicePath parentFolder;
    /// Takes what `uname -sm` says: "Linux aarch64".
    std::function<Result<RunnerKit>(const std::string& platform)> kit;
    DevicePath ownRunner;  // one that is on the device already, in place of a kit
    std::string launcher;  // the user's shell words to put before the runner: "nice -n 5"
};

/// A resident device that gets its runner on first use, and keeps programs and samples on its
/// disk. It needs a POSIX shell there, and touches nothing outside its folder, lowerdeck-board.
/// The residence's runner, marker and library sender are filled in here.
std::unique_ptr<Device> openInstalledDevice(const std::shared_ptr<Transport>& transport,
                                            Installation installation, Residence residence);

}  // namespace lowerdeck
