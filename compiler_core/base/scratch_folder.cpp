#include "compiler_core/base/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <utility>

namespace lowerdeck {

Result<ScratchFolder> ScratchFolder::create() {
    std::error_code error;
    const Path parent = std::filesystem::temp_directory_path(error);
    if (error) return fail("there is no temporary folder: {}", error.message());
    std::string name = std::filesystem::absolute(parent / "lowerdeck-XXXXXX");
    if (::mkdtemp(name.data()) != nullptr) return ScratchFolder(name);
    return fail("cannot create a folder in '{}': {}", parent, systemReason());
}

ScratchFolder::ScratchFolder(ScratchFolder&& other) noexcept
    : path_(std::exchange(other.path_, {})) {}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!path_.empty()) remove_all(path_, ignored);
}

}  // namespace lowerdeck
