// For a Corstone FVP with a semihosting arm_executor_runner in it. It is the Corstone-320 if that
// is in its name. Its counters are made up: 1000 cycles for each MAC of the NPU.

#include <unistd.h>

#include <iostream>

#include "tests/device_connectors/batch/stand_ins/stand_in.h"

using namespace stand_in;

namespace {

[[noreturn]] void refuse(const std::string& message) {
    std::cerr << "ERROR: " << message << '\n';
    std::exit(1);
}

void print(const std::string& message, char level = 'I') {
    std::cout << level << " [executorch:arm_executor_runner.cpp:1 main()] " << message << "\r\n";
}

/// Without the prefix of the board or the subsystem.
Flags parametersIn(int argc, char** argv, bool is320) {
    const std::string board = is320 ? "mps4_board." : "mps3_board.";
    const std::string system = is320 ? "mps4_board.subsystem." : "";
    Flags names{{"vis_hdlcd.disable_visualisation", is320 ? "display" : ""}};
    for (const char* name :
         {"visualisation.disable-visualisation", "telnetterminal0.start_telnet", "uart0.out_file",
          "uart0.shutdown_on_eot", "uart0.unbuffered_output"}) {
        names[board + name] = name;
    }
    for (const char* name : {"ethosu.num_macs", "ethosu.extra_args", "cpu0.semihosting-enable",
                             "cpu0.semihosting-stack_base", "cpu0.semihosting-heap_limit",
                             "cpu0.semihosting-cwd", "cpu0.semihosting-cmd_line"}) {
        names[system + name] = name;
    }
    Flags parameters;
    for (int i = 1; i + 1 < argc; i += 2) {
        const std::string flag = argv[i];
        const std::string value = argv[i + 1];
        if (flag == "-a") read(value);
        if (flag == "-a" || flag == "--timelimit") continue;
        const std::string& name = names[value.substr(0, value.find('='))];
        if (flag != "-C" || name.empty()) refuse("parameter not found: " + value);
        parameters[name] = value.substr(value.find('=') + 1);
    }
    return parameters;
}

}  // namespace

int main(int argc, char** argv) {
    recordCall(argc, argv);
    const bool is320 = std::string(argv[0]).ends_with("SSE-320");
    Flags parameters = parametersIn(argc, argv, is320);
    if (parameters["cpu0.semihosting-enable"] != "1" || parameters["uart0.out_file"] != "-" ||
        parameters["telnetterminal0.start_telnet"] != "0" ||
        parameters["visualisation.disable-visualisation"] != "1" ||
        ::chdir(parameters["cpu0.semihosting-cwd"].c_str()) != 0) {
        refuse("it would open a window, or not find its files");
    }
    const auto words = split(parameters["cpu0.semihosting-cmd_line"].substr(0, 256), ' ');
    Flags files;
    std::vector<std::string> inputs;
    for (std::size_t i = 1; i + 1 < words.size(); i += 2) {
        files[words[i]] = words[i + 1];
        if (words[i] == "-i") inputs.push_back(words[i + 1]);
    }
    const bool fast = parameters["ethosu.extra_args"] == "--fast";
    print("PTE @ 0x70000000 [----ET12]");
    if (fast) print("Failed to initialize timing-adapter #0", 'E');
    Model model(files["-m"]);
    model.setInputs(inputs);
    model.execute();
    print("NPU Inferences : " + (setting("inferences").empty() ? "1" : setting("inferences")));
    print("Inference runtime: 123456 CPU cycles total (123456.00 per inference)");
    print("ethosu_pmu_cycle_cntr : " + (fast ? "7" : parameters["ethosu.num_macs"] + "000") +
          " (0.00 per inference)");
    for (int i = 0; i < (is320 ? 7 : 4); ++i) {
        print("ethosu_pmu_cntr" + std::to_string(i) + " : " + std::to_string(10 + i) +
              " (0.00 per inference)");
    }
    int index = 0;
    for (const std::string& output : model.outputs()) {
        write(files["-o"] + '-' + std::to_string(index++) + ".bin", output);
    }
    write("etdump.bin", model.etdump());
    if (setting("runner-fault") == "late") std::cout << "Hard fault. irq=-13, pc=0x10001234\r\n";
    print("Program complete, exiting.");
}
