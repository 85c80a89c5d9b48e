#include "tests/device_connectors/batch/rigs/installed_simulator.h"

#include <cstdlib>
#include <fstream>

#include "tests/device_connectors/batch/rigs/loopback_phone.h"

namespace lowerdeck::test {

InstalledSimulator::InstalledSimulator(const std::string& url, const std::string& name)
    : tools(folder / name), settings{.url = url} {
    create_directory(tools);
    ::setenv("STAND_IN_HOME", folder.path().c_str(), 1);
    const auto add = [&](const char* option, const char* file) -> Path {
        return settings.options[option] = tools / file;
    };
    if (settings.scheme() == "fvp") {
        const bool is320 = url.ends_with("320");
        create_symlink(standIn("fvp"), add("program", is320 ? "FVP_Corstone_SSE-320"
                                                            : "FVP_Corstone_SSE-300_Ethos-U55"));
        std::ofstream(add("runner", "arm_executor_runner")) << armExecutable({}).text();
        return;
    }
    create_symlink(standIn("nxp_executor_runner"), add("runner", "nxp_executor_runner"));
    for (const char* option : {"nsys", "firmware", "config"})
        std::ofstream(add(option, option)) << option;
}

void InstalledSimulator::set(const std::string& file, const std::string& content) const {
    std::ofstream(folder / file) << content;
}

std::string InstalledSimulator::calls() const {
    const Result<Bytes> content = readFile(folder / "calls");
    return content ? std::string(content->text()) : std::string();
}

}  // namespace lowerdeck::test
