#include "tests/compiler_core/harness/altered_installation.h"

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

Path alteredInstallation(const Path& prefix, const std::string& script, std::string_view place,
                         std::string_view addition) {
    const Path scripts = prefix / "share/lowerdeck/python";
    create_directories(scripts);
    create_directory(prefix / "lib");
    create_directory_symlink(toolbox().plugins, prefix / "lib/lowerdeck");
    std::string text(must(readFile(toolbox().scripts / script)).text());
    text.insert(text.find(place) + place.size(), addition);
    must(writeFileAtomically(scripts / script, text));
    return prefix;
}

}  // namespace lowerdeck::test
