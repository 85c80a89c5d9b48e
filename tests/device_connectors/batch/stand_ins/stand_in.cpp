#include "tests/device_connectors/batch/stand_ins/stand_in.h"

#include <executorch/devtools/etdump/etdump_flatcc.h>
#include <executorch/extension/memory_allocator/malloc_memory_allocator.h>
#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/executor/program.h>
#include <executorch/runtime/platform/platform.h>
#include <executorch/runtime/platform/runtime.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <executorch/extension/data_loader/buffer_data_loader.h>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>

namespace stand_in {
namespace {

namespace et = executorch::runtime;

std::string inHome(const std::string& name) {
    const char* home = std::getenv("STAND_IN_HOME");
    return std::string(home != nullptr ? home : "/nonexistent") + '/' + name;
}

void suffer(const std::string& fault) {
    if (fault == "kill") std::raise(SIGKILL);
    if (fault == "hang") {
        std::signal(SIGHUP, SIG_IGN);
        std::signal(SIGTERM, SIG_IGN);
        ::sleep(120);
    }
    if (fault == "full") {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit nothing{};
        ::setrlimit(RLIMIT_FSIZE, &nothing);
    }
    if (fault == "garbage") {
        std::cout << "\x1b[2J\xff\xfe\x01 garbage" << std::flush;
        std::_Exit(0);
    }
}

void check(et::Error error, const std::string& what) {
    if (error == et::Error::Ok) return;
    std::ostringstream message;
    message << what << " failed with status 0x" << std::hex << static_cast<int>(error);
    die(message.str());
}

template <typename T>
T valueOf(et::Result<T> result, const std::string& what) {
    check(result.error(), what);
    return std::move(result.get());
}

}  // namespace

void recordCall(int argc, char** argv) {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    std::string line = "cores=" + std::to_string(CPU_COUNT(&cores));
    for (int i = 0; i < argc; ++i) line += std::string(" ") + argv[i];
    std::ofstream(inHome("calls"), std::ios::app) << line + '\n';
}

Flags parseFlags(int argc, char** argv, Flags defaults) {
    recordCall(argc, argv);
    Flags flags = defaults;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        const std::size_t equals = word.find('=');
        const std::string name = word.substr(0, equals).erase(0, 2);
        if (!word.starts_with("--") || !flags.contains(name)) {
            std::cerr << "ERROR: unknown command line flag '" << word << "'\n";
            std::exit(1);
        }
        if (equals != std::string::npos) {
            flags[name] = word.substr(equals + 1);
        } else {
            flags[name] = defaults[name] == "false" ? "true" : argv[std::min(++i, argc - 1)];
        }
    }
    return flags;
}

std::string setting(const std::string& name) {
    std::string word;
    std::ifstream(inHome(name)) >> word;
    return word;
}

void log(const std::string& message, char level) {
    static const std::string destination = setting("logging");
    if (destination == "logcat") {
        std::ofstream(inHome("log-" + std::to_string(::getpid())), std::ios::app)
            << message << '\n';
    } else if (destination.empty()) {
        std::cerr << level + (" 00:00:00.000001 executorch:runner.cpp:1] " + message + '\n');
    }
}

void die(const std::string& message) {
    log(message, 'F');
    const rlimit noCore{};
    ::setrlimit(RLIMIT_CORE, &noCore);
    std::abort();
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

std::string read(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) die("Failed to open " + path);
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

void write(const std::string& path, const std::string& content) {
    std::ofstream(path, std::ios::binary) << content;
}

void setQnnProfileLevel(int level) {
    et::BackendOptions<1> options;
    check(options.set_option("qnn_runtime_profile_level", level), "Setting the profile level");
    check(et::set_option("QnnBackend", options.view()), "Setting the options");
}

struct Model::Parts {
    std::uint8_t* allocate(std::size_t size) {
        constexpr std::size_t overRead = 128;
        return static_cast<std::uint8_t*>(
            std::memset(memory.allocate(size + overRead, 256), 0, size));
    }

    executorch::extension::MallocMemoryAllocator memory;
    executorch::extension::MallocMemoryAllocator temporary;
    std::optional<executorch::extension::BufferDataLoader> loader;
    std::optional<et::Program> program;
    std::vector<et::Span<std::uint8_t>> arenas;
    std::optional<et::HierarchicalAllocator> planned;
    std::optional<et::MemoryManager> manager;
    executorch::etdump::ETDumpGen tracer;
    std::optional<et::Method> method;
    std::vector<std::string> inputs;
};

Model::Model(const std::string& path, std::size_t index, const std::string& name)
    : parts_(std::make_unique<Parts>()) {
    Parts& p = *parts_;
    const auto emit = [](et_timestamp_t, et_pal_log_level_t level, const char*, const char*,
                         std::size_t, const char* message, std::size_t) {
        if (level != kDebug && level != kInfo) log(message, level);
    };
    et::register_pal(et::PalImpl::create(emit, "stand-in"));
    et::runtime_init();
    const std::string file = read(path);
    p.loader.emplace(std::memcpy(p.allocate(file.size()), file.data(), file.size()), file.size());
    p.program.emplace(valueOf(et::Program::load(&*p.loader), "Parsing the model"));
    const char* method =
        name.empty() ? valueOf(p.program->get_method_name(index), "Naming") : name.c_str();
    const et::MethodMeta meta = valueOf(p.program->method_meta(method), "Finding the method");
    for (std::size_t i = 0; i < meta.num_memory_planned_buffers(); ++i) {
        const std::size_t size = meta.memory_planned_buffer_size(i).get();
        p.arenas.emplace_back(p.allocate(size), size);
    }
    p.planned.emplace(et::Span<et::Span<std::uint8_t>>(p.arenas.data(), p.arenas.size()));
    p.manager.emplace(&p.memory, &*p.planned, &p.temporary);
    p.method.emplace(
        valueOf(p.program->load_method(method, &*p.manager, &p.tracer), "Loading of the method"));
    for (std::size_t i = 0; i < meta.num_outputs(); ++i) {
        const et::TensorInfo info = valueOf(meta.output_tensor_meta(i), "Describing an output");
        if (info.is_memory_planned()) continue;
        check(p.method->set_output_data_ptr(p.allocate(info.nbytes()), info.nbytes(), i),
              "Lending");
    }
}

Model::~Model() = default;

void Model::setInputs(const std::vector<std::string>& files) {
    using executorch::aten::TensorImpl;
    et::Method& method = *parts_->method;
    if (files.size() != method.inputs_size()) die("Number of inputs mismatch with input files");
    parts_->inputs.resize(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        const et::TensorInfo info =
            valueOf(method.method_meta().input_tensor_meta(i), "Describing");
        std::string& content = parts_->inputs[i] = read(files[i]);
        if (content.size() != info.nbytes()) die("Input size mismatch");
        TensorImpl tensor(info.scalar_type(), static_cast<ssize_t>(info.sizes().size()),
                          const_cast<TensorImpl::SizesType*>(info.sizes().data()), content.data(),
                          const_cast<TensorImpl::DimOrderType*>(info.dim_order().data()));
        check(method.set_input(executorch::aten::Tensor(&tensor), i), "Setting an input");
    }
}

void Model::keepTensors(std::string& buffer) {
    const et::Span<std::uint8_t> span(reinterpret_cast<std::uint8_t*>(buffer.data()),
                                      buffer.size());
    check(parts_->tracer.set_debug_buffer(span).error(), "Setting the debug buffer");
    parts_->tracer.set_event_tracer_debug_level(et::EventTracerDebugLogLevel::kIntermediateOutputs);
}

double Model::execute() {
    static const std::string fault = setting("runner-fault");
    suffer(fault);
    const auto began = std::chrono::steady_clock::now();
    check(parts_->method->execute(), "Execution of the method");
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
}

std::vector<std::string> Model::outputs() const {
    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < parts_->method->outputs_size(); ++i) {
        const executorch::aten::Tensor& tensor = parts_->method->get_output(i).toTensor();
        outputs.emplace_back(tensor.const_data_ptr<char>(), tensor.nbytes());
    }
    return outputs;
}

std::string Model::etdump() const {
    const executorch::etdump::ETDumpResult dump = parts_->tracer.get_etdump_data();
    const std::unique_ptr<void, decltype(&std::free)> owner(dump.buf, std::free);
    return {static_cast<const char*>(dump.buf), dump.size};
}

}  // namespace stand_in
