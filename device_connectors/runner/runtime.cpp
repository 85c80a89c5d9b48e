#include "device_connectors/runner/runtime.h"

#include <dlfcn.h>
#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/kernel/operator_registry.h>
#include <executorch/runtime/platform/platform.h>
#include <executorch/runtime/platform/runtime.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <set>
#include <string_view>

#include "device_connectors/runner/failure.h"
#include "device_connectors/runner/system.h"

// The wheel exports these but has no header for them.
// NOLINTBEGIN(readability-identifier-naming)
namespace executorch::extension::threadpool {
class ThreadPool {
public:
    [[nodiscard]] std::size_t get_thread_count() const;
    bool _unsafe_reset_threadpool(std::uint32_t count);
};
ThreadPool* get_threadpool();
}  // namespace executorch::extension::threadpool
// NOLINTEND(readability-identifier-naming)

namespace lowerdeck::runner {
namespace {

namespace et = executorch::runtime;

struct ErrorLog {
    static constexpr std::size_t maxLines = 10'000;
    std::mutex mutex;  // kernels log from the pool's threads
    std::vector<std::string> lines;
};

ErrorLog& errorLog() {
    static ErrorLog log;
    return log;
}

void emitLogMessage(et_timestamp_t /*time*/, et_pal_log_level_t level, const char* file,
                    const char* /*function*/, std::size_t line, const char* message,
                    std::size_t /*length*/) {
    // The pool remarks on each change of its size, and on each Arm file that it does not find.
    const std::string_view source = file;
    const bool fromPool = source == "threadpool.cpp" || source == "cpuinfo_utils.cpp";
    if (level == kDebug || (level == kInfo && fromPool)) return;
    std::fprintf(stderr, "%s (%s:%zu)\n", message, file, line);
    ErrorLog& log = errorLog();
    const std::scoped_lock lock(log.mutex);
    if (level != kInfo && log.lines.size() < ErrorLog::maxLines) log.lines.emplace_back(message);
}

}  // namespace

void startRuntime() {
    et::register_pal(et::PalImpl::create(emitLogMessage, "lowerdeck-runner"));
    et::runtime_init();
}

std::vector<std::string> takeLoggedErrors() {
    ErrorLog& log = errorLog();
    const std::scoped_lock lock(log.mutex);
    return std::exchange(log.lines, {});
}

std::vector<std::string> registeredBackends() {
    std::vector<std::string> names(et::get_num_registered_backends());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = et::get_backend_name(i).get();
    return names;
}

std::vector<std::string> registeredKernels() {
    std::set<std::string> names;
    for (const et::Kernel& kernel : et::get_registered_kernels()) names.insert(kernel.name_);
    return {names.begin(), names.end()};
}

void loadKernelLibrary(const std::string& path) {
    if (::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr) return;
    std::string reason = ::dlerror();
    if (reason.starts_with(path + ": ")) reason.erase(0, path.size() + 2);
    throw Failure(Problem::LibraryNotLoaded, {path}, reason);
}

int useThreads(int count) {
    auto* pool = executorch::extension::threadpool::get_threadpool();
    if (pool == nullptr) return 1;
    const auto inUse = [&] { return static_cast<int>(pool->get_thread_count()); };
    // The runtime counts the machine's cores, even those that this process is kept from.
    static const int byDefault = std::min(inUse(), usableCores());
    const int wanted = count > 0 ? count : byDefault;
    if (wanted != inUse()) pool->_unsafe_reset_threadpool(wanted);
    return inUse();
}

}  // namespace lowerdeck::runner
