#include "app/workbench/resources.h"

#include <cstdlib>

namespace lowerdeck {
namespace {

/// The XDG specification says to ignore a relative path.
std::optional<Path> absolutePathIn(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || !Path(value).is_absolute()) return std::nullopt;
    return value;
}

}  // namespace

Result<Path> findResource(const Path& name) {
    std::error_code error;
    const Path program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) return fail("cannot tell where this program is: {}", error.message());
    const Path wanted = program.parent_path().parent_path() / "share/lowerdeck" / name;
    Path found = std::filesystem::canonical(wanted, error);
    if (error) return fail("the installation is incomplete: '{}' is missing", wanted);
    return found;
}

Result<Path> cacheFolder() {
    std::optional<Path> base = absolutePathIn("XDG_CACHE_HOME");
    if (!base) {
        const std::optional<Path> home = absolutePathIn("HOME");
        if (!home) return fail("there is no cache folder; set HOME or XDG_CACHE_HOME");
        base = *home / ".cache";
    }
    Path folder = *base / "lowerdeck";
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) return fail("cannot create the cache folder '{}': {}", folder, error.message());
    return folder;
}

}  // namespace lowerdeck
