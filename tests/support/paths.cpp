#include "tests/support/paths.h"

#include <cstdlib>
#include <stdexcept>

namespace lowerdeck::test {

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
