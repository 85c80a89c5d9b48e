#include "compiler_core/backends/toolbox.h"

namespace lowerdeck {

Result<Path> Toolbox::find(std::string_view name, std::string_view title) const {
    Path folder = installed / name;
    std::error_code absent;
    if (exists(folder / receiptName, absent)) return folder;
    return fail("{} is not installed; `lowerdeck-cli install {}` installs it", title, name)
        .as(ErrorKind::MissingTool);
}

Result<Path> Toolbox::plugin(std::string_view name) const {
    Path file = plugins / fmt::format("{}.so", name);
    std::error_code absent;
    if (exists(file, absent)) return file;
    return fail("the installation is incomplete: '{}' is missing", file);
}

}  // namespace lowerdeck
