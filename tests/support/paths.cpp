#include "tests/support/paths.h"

#include <cstdlib>
#include <stdexcept>

namespace lowerdeck::test {

namespace {

/// No test may see the user's devices, fill their cache, or reach their adb server.
const TemporaryFolder ownConfiguration;
[[maybe_unused]] const int isolated =
    ::setenv("XDG_CONFIG_HOME", ownConfiguration.path().c_str(), 1) +
    ::setenv("XDG_CACHE_HOME", (ownConfiguration.path() / "cache").c_str(), 1) +
    ::setenv("XDG_STATE_HOME", (ownConfiguration.path() / "state").c_str(), 1) +
    ::setenv("LOWERDECK_ADB", "/nonexistent/adb", 1);

}  // namespace

Path sourceDir() {
    return SOURCE_DIR;
}

Path binaryDir() {
    return BINARY_DIR;
}

Path python() {
    return PYTHON;
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "lowerdeck test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace lowerdeck::test
