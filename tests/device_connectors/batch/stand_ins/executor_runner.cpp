// For examples/portable/executor_runner. With EARLY_RELEASE, one from before it had a server mode
// or logged each run, built without the event tracer.

#include <iostream>

#include "tests/device_connectors/batch/stand_ins/stand_in.h"

using namespace stand_in;

namespace {

void writeOutputs(const Model& model, const std::string& base) {
    if (base.empty()) return;
    int index = 0;
    for (const std::string& output : model.outputs()) {
        write(base + '-' + std::to_string(index++) + ".bin", output);
    }
}

}  // namespace

int main(int argc, char** argv) {
    Flags flags{{"model_path", "model.pte"}, {"data_path", ""},       {"inputs", ""},
                {"output_file", ""},         {"num_executions", "1"}, {"cpu_threads", "-1"}};
#ifndef EARLY_RELEASE
    flags.insert({{"server_mode", "false"},
                  {"print_output", "summary"},
                  {"method_name", ""},
                  {"etdump_path", "model.etdump"}});
#endif
    flags = parseFlags(argc, argv, flags);
    log("Resetting threadpool with num threads = " +
        (flags["cpu_threads"] == "-1" ? "3" : flags["cpu_threads"]));
    const std::vector<std::string> inputs = split(flags["inputs"], ',');
#ifdef EARLY_RELEASE
    Model model(flags["model_path"]);
#else
    Model model(flags["model_path"], 0, flags["method_name"]);
    if (flags["server_mode"] == "true") {
        for (std::string line; std::getline(std::cin, line);) {
            model.setInputs(inputs);
            model.execute();
            writeOutputs(model, flags["output_file"]);
            log("SERVER MODE DONE");
        }
        return 0;
    }
#endif
    const std::string runs = flags["num_executions"];
    double total = 0;
    for (int run = 1; run <= std::stoi(runs); ++run) {
        model.setInputs(inputs);
        const double time = model.execute();
        total += time;
#ifndef EARLY_RELEASE
        log("Iteration " + std::to_string(run) + " of " + runs + ": " + std::to_string(time) +
            " ms");
#endif
    }
    log("Model executed successfully " + runs + " time(s) in " + std::to_string(total) + " ms.");
    writeOutputs(model, flags["output_file"]);
#ifndef EARLY_RELEASE
    write(flags["etdump_path"], model.etdump());
#endif
}
