#include "compiler_core/backends/api/toolbox.h"

#include "compiler_core/base/places.h"

namespace lowerdeck {

Result<Toolbox> toolboxAt(const Path& prefix) {
    const Path own = prefix / "lib/lowerdeck";
    std::error_code error;
    // In a build tree these are links, and Python finds its library from where it really is.
    const auto real = [&](const Path& path) { return weakly_canonical(path, error); };
    Toolbox tools{.python = real(own / "python") / "bin/python",
                  .scripts = real(prefix / "share/lowerdeck/python"),
                  .plugins = own,
                  .runtime = real(own / "executorch")};
    if (!exists(tools.scripts, error))
        return fail("the installation is incomplete: '{}' is missing", tools.scripts);
    tools.installed = LD_TRY(dataFolder()) / "tools";
    return tools;
}

Result<Toolbox> findToolbox() {
    return toolboxAt(LD_TRY(installationPrefix()));
}

Result<Path> Toolbox::find(std::string_view name, std::string_view title) const {
    Path folder = installed / name;
    if (pathExists(folder / receiptName)) return folder;
    return fail("{} is not installed; `lowerdeck-cli install {}` installs it", title, name)
        .as(ErrorKind::MissingTool);
}

Result<Path> Toolbox::plugin(std::string_view name) const {
    Path file = plugins / fmt::format("{}.so", name);
    if (pathExists(file)) return file;
    return fail("the installation is incomplete: '{}' is missing", file);
}

}  // namespace lowerdeck
