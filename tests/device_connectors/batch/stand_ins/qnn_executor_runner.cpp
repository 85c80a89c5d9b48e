// For examples/qualcomm/executor_runner. The file `htp` in its home holds the phone's HTP version,
// and the link `emulator` there leads to the x86 libraries that stand in for the phone's.

#include <dlfcn.h>

#include <filesystem>
#include <fstream>

#include "tests/device_connectors/batch/stand_ins/stand_in.h"

using namespace stand_in;

namespace {

void requireOnPath(const char* variable, const std::string& library) {
    const char* path = std::getenv(variable);
    for (const std::string& folder : split(path != nullptr ? path : "", ':')) {
        if (std::filesystem::exists(std::filesystem::path(folder) / library)) return;
    }
    die("Cannot load " + library);
}

void startHtp(const std::string& version) {
    for (const std::string& name :
         {std::string("Htp"), std::string("System"), "HtpV" + version + "Stub"}) {
        requireOnPath("LD_LIBRARY_PATH", "libQnn" + name + ".so");
    }
    requireOnPath("ADSP_LIBRARY_PATH", "libQnnHtpV" + version + "Skel.so");
    const auto folder = std::filesystem::path(std::getenv("STAND_IN_HOME")) / "emulator";
    if (!exists(folder)) return;
    for (const char* name : {"libQnnHtp.so", "libQnnSystem.so"}) {
        if (::dlopen(canonical(folder / name).c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr)
            die(::dlerror());
    }
}

void requireShapes(const std::string& path) {
    for (const std::string& line : split(read(path), '\n')) {
        if (line.empty()) die("stoi");
        log("Shape " + line);
    }
}

void runList(Model& model, Flags& flags) {
    const int iterations = std::stoi(flags["iteration"]);
    std::ifstream list(flags["input_list_path"]);
    int sample = 0;
    double total = 0;
    for (std::string line; std::getline(list, line); ++sample) {
        model.setInputs(split(line, ' '));  // once, as the real one does
        for (int i = 0; i < std::stoi(flags["warm_up"]); ++i) model.execute();
        double time = 0;
        for (int i = 0; i < iterations; ++i) time += model.execute();
        total += time;
        log(flags["iteration"] + " inference took " + std::to_string(time) + " ms, avg " +
            std::to_string(time / iterations) + " ms");
        int index = 0;
        for (const std::string& output : model.outputs()) {
            write(flags["output_folder_path"] + "/output_" + std::to_string(sample) + '_' +
                      std::to_string(index++) + ".raw",
                  output);
        }
    }
    log("Total " + std::to_string(sample) + " inference took " + std::to_string(total) +
        " ms, avg " + std::to_string(total / sample) + " ms");
    write(flags["performance_output_path"], std::to_string(total / sample));
}

}  // namespace

int main(int argc, char** argv) {
    Flags flags = parseFlags(argc, argv,
                             {{"model_path", "model.pte"},
                              {"output_folder_path", "outputs"},
                              {"input_list_path", "input_list.txt"},
                              {"iteration", "1"},
                              {"warm_up", "0"},
                              {"shared_buffer", "false"},
                              {"method_index", "0"},
                              {"etdump_path", "etdump.etdp"},
                              {"dump_intermediate_outputs", "false"},
                              {"debug_output_path", "debug_output.bin"},
                              {"input_shape_path", ""},
                              {"output_shape_path", ""},
                              {"debug_buffer_size", "100000000"},
                              {"performance_output_path", "inference_speed.txt"},
                              {"log_level", ""},
                              {"htp_performance_mode", ""},
                              {"profile_level", ""}});
    if (const std::string version = setting("htp"); !version.empty()) startHtp(version);
    if (!flags["profile_level"].empty()) setQnnProfileLevel(std::stoi(flags["profile_level"]));
    if (!flags["input_shape_path"].empty() && !flags["output_shape_path"].empty()) {
        requireShapes(flags["input_shape_path"]);
        requireShapes(flags["output_shape_path"]);
    }
    Model model(flags["model_path"], std::stoul(flags["method_index"]));
    const bool dumps = flags["dump_intermediate_outputs"] == "true";
    std::string tensors(dumps ? std::stoul(flags["debug_buffer_size"]) : 0, '\0');
    if (dumps) model.keepTensors(tensors);
    runList(model, flags);
    write(flags["etdump_path"], model.etdump());
    if (dumps) write(flags["debug_output_path"], tensors);
}
