#include "device_connectors/runner/system.h"

#include <glob.h>
#include <sched.h>

#include <malloc.h>
#include <fstream>
#include <span>
#include <sstream>

namespace lowerdeck::runner {

bool pinToCores(const std::string& list) {
    if (list.empty()) return true;
    cpu_set_t wanted{};
    std::istringstream numbers(list);
    for (unsigned core = 0; numbers >> core; numbers.ignore()) CPU_SET(core, &wanted);
    // The system leaves out cores that it does not have, without a word.
    return ::sched_setaffinity(0, sizeof wanted, &wanted) == 0 &&
           usableCores() == CPU_COUNT(&wanted);
}

int usableCores() {
    cpu_set_t cores{};
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return {};
}

std::vector<std::pair<std::string, std::string>> readMatches(const std::string& pattern) {
    constexpr std::size_t maxBytes = 4096;
    std::vector<std::pair<std::string, std::string>> files;
    glob_t matches{};
    ::glob(pattern.c_str(), 0, nullptr, &matches);
    for (const char* path : std::span(matches.gl_pathv, matches.gl_pathc)) {
        std::string text(maxBytes, '\0');
        text.resize(std::ifstream(path).read(text.data(), maxBytes).gcount());
        if (!text.empty()) files.emplace_back(path, std::move(text));
    }
    ::globfree(&matches);
    return files;
}

std::size_t heapInUse() {
#if __GLIBC_PREREQ(2, 33)
    const auto heap = ::mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    const auto heap = ::mallinfo();
    return std::size_t{static_cast<unsigned>(heap.uordblks)} + static_cast<unsigned>(heap.hblkhd);
#endif
}

}  // namespace lowerdeck::runner
