#include "app/workbench/resources.h"

#include <workbench/python.h>

namespace lowerdeck {

Result<Toolbox> findToolbox() {
    Toolbox tools{.python = ownPython, .runtime = ownExecutorch};
    tools.scripts = LD_TRY(findResource("python"));
    tools.plugins = LD_TRY(installationPrefix()) / "lib/lowerdeck";
    tools.installed = LD_TRY(dataFolder()) / "tools";
    return tools;
}

}  // namespace lowerdeck
