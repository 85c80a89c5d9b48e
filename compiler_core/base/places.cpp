#include "compiler_core/base/places.h"

#include <unistd.h>

#include <cstdlib>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// The XDG specification says to ignore a relative path.
Result<Path> userFolder(const char* variable, const Path& underHome) {
    for (const Path& base :
         {Path(environmentVariable(variable)), environmentVariable("HOME") / underHome}) {
        if (base.is_absolute()) return base / "lowerdeck";
    }
    return fail("there is no folder for Lowerdeck's files; set HOME or {}", variable);
}

}  // namespace

Result<Path> installationPrefix() {
    std::error_code error;
    const Path program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) return fail("cannot tell where this program is: {}", error.message());
    return program.parent_path().parent_path();
}

Result<Path> findResource(const Path& name) {
    const Path wanted = LD_TRY(installationPrefix()) / "share/lowerdeck" / name;
    std::error_code error;
    Path found = std::filesystem::canonical(wanted, error);
    if (error) return fail("the installation is incomplete: '{}' is missing", wanted);
    return found;
}

Result<Path> cacheFolder() {
    Path folder = LD_TRY(userFolder("XDG_CACHE_HOME", ".cache"));
    LD_TRY(createFolders(folder));
    return folder;
}

Result<Path> configFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

Result<Path> dataFolder() {
    return userFolder("XDG_DATA_HOME", ".local/share");
}

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<Path> findProgram(std::string_view name) {
    const auto runs = [](const Path& path) {
        return isRegularFile(path) && ::access(path.c_str(), X_OK) == 0;
    };
    if (contains(name, "/")) return runs(name) ? std::optional<Path>(name) : std::nullopt;
    const std::string folders = environmentVariable("PATH");
    for (const std::string_view folder : split(folders, ':')) {
        if (Path path = Path(folder) / name; runs(path)) return path;
    }
    return std::nullopt;
}

}  // namespace lowerdeck
