// For examples/nxp/executor_runner, as it takes --inputs with a folder a sample.

#include <filesystem>
#include <iostream>
#include <set>

#include "tests/device_connectors/batch/stand_ins/stand_in.h"

using namespace stand_in;
namespace fs = std::filesystem;

int main(int argc, char** argv) {
    Flags flags = parseFlags(argc, argv,
                             {{"model", ""},
                              {"dataset", ""},
                              {"inputs", ""},
                              {"output", "results"},
                              {"firmware", ""},
                              {"nsys", ""},
                              {"nsys_config", ""}});
    for (const char* name : {"nsys_config", "firmware", "nsys"}) {
        if (fs::exists(flags[name])) continue;
        std::cerr << "ERROR: missing --" << name << " argument.\n";
        return -1;
    }
    Model model(flags["model"]);
    const fs::path results = flags["output"];
    for (const std::string& folder : split(flags["inputs"], ',')) {
        std::set<std::string> files;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            files.insert(entry.path());
        model.setInputs({files.begin(), files.end()});
        model.execute();
        std::cout << "Method executed successfully...\n";
        const fs::path sample = results / fs::path(folder).filename();
        create_directories(sample);
        int index = 10'000;
        for (const std::string& output : model.outputs()) {
            write(sample / (std::to_string(index++).substr(1) + ".bin"), output);
        }
    }
    write(results / "trace.etdump", model.etdump());
}
