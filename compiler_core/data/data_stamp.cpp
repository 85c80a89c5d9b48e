#include "compiler_core/data/data_stamp.h"

#include <sys/stat.h>

#include <algorithm>
#include <thread>

#include "compiler_core/data/data_files.h"

namespace lowerdeck {
namespace {

using WallClock = std::chrono::system_clock;

/// 0 for a file that is not there.
Hash fileState(const Path& file, WallClock::time_point& newest) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return 0;
    const auto changed = std::chrono::seconds(status.st_ctim.tv_sec) +
                         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
    newest = std::max(newest, WallClock::time_point(changed));
    return hashOf(status.st_ino, status.st_size, changed.count());
}

}  // namespace

DataStamp::DataStamp(const DataSource& source) : location_(source.location) {
    WallClock::time_point newest;
    for (const std::string& root :
         {source.location, source.labels, source.masks, source.classes, source.targets}) {
        if (root.empty() || isKeyword(root)) continue;
        for (Path path : filesOfDataSet(root)) {
            // Its folders too: their state tells of files that come and go.
            for (; !states_.contains(path); path = path.parent_path()) {
                states_[path] = fileState(path, newest);
                if (path == root || !path.native().starts_with(root)) break;
            }
        }
    }

    // A second write within one tick of the kernel's clock would leave the same time.
    constexpr std::chrono::milliseconds tick{10};
    if (newest <= WallClock::now()) std::this_thread::sleep_until(newest + tick);
}

void DataStamp::ignore(std::span<const std::string> names) {
    for (const std::string& name : names) states_.erase(location_ / name);
}

bool DataStamp::isCurrent() const {
    WallClock::time_point newest;
    return std::ranges::all_of(
        states_, [&](const auto& state) { return fileState(state.first, newest) == state.second; });
}

Hash DataStamp::hash() const {
    Hash hash = 0;
    for (const auto& [path, state] : states_) hash = hashOf(hash, path.native(), state);
    return hash;
}

}  // namespace lowerdeck
