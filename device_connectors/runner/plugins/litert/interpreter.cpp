#include "device_connectors/runner/plugins/litert/interpreter.h"

#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>

// LiteRT's wheel has no headers. Its C functions are called by name, with the arguments that the
// version in resources/tools/litert.pip takes; handles are pointers, and 0 means success.

namespace lowerdeck::litert {
namespace {

void* openLibrary() {
    const char* path = std::getenv("LOWERDECK_LITERT");
    if (path == nullptr)
        throw std::runtime_error("LOWERDECK_LITERT does not name LiteRT's library");
    void* library = ::dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw std::runtime_error(::dlerror());
    return library;
}

template <typename Function>
Function* find(const std::string& name) {
    static void* const library = openLibrary();
    void* function = ::dlsym(library, ("LiteRt" + name).c_str());
    if (function == nullptr) throw std::runtime_error("this LiteRT has no LiteRt" + name);
    return reinterpret_cast<Function*>(function);
}

template <typename... Arguments>
void call(const std::string& name, Arguments... arguments) {
    const int status = find<int(Arguments...)>(name)(arguments...);
    if (status != 0)
        throw std::runtime_error("LiteRt" + name + " failed with status " + std::to_string(status));
}

/// What a function yields through its last argument.
template <typename Value = void*, typename... Arguments>
Value get(const std::string& name, Arguments... arguments) {
    Value value{};
    call(name, arguments..., &value);
    return value;
}

std::shared_ptr<void> owned(const std::string& kind, void* handle) {
    return {handle, find<void(void*)>("Destroy" + kind)};
}

constexpr int cpu = 1;  // among LiteRT's accelerators

/// One for the process. It looks for no GPU or NPU, and logs only errors.
void* environment() {
    struct Option {
        int tag;
        alignas(std::int64_t) int type;
        std::int64_t value;
    };
    constexpr int accelerators = 24;
    constexpr int minSeverity = 25;
    constexpr int integer = 2;
    constexpr int errors = 3;
    static constexpr std::array options{Option{accelerators, integer, cpu},
                                        Option{minSeverity, integer, errors}};
    static void* const shared = get("CreateEnvironment", int{options.size()}, options.data());
    return shared;
}

std::shared_ptr<void> load(std::span<const std::byte> file) {
    return owned("Model", get("CreateModelFromBuffer", environment(), file.data(), file.size()));
}

std::span<const std::byte> verified(std::span<const std::byte> file) {
    load(file);
    return file;
}

void chooseReferenceKernels(void* options) {
    call("SetOptionsHardwareAccelerators", options, cpu);
    void (*const keep)(void*) = [](void* /*text*/) {};
    call("AddOpaqueOptions", options,
         get("CreateOpaqueOptions", "cpu_options", "kernel_mode = \"reference\"\n", keep));
}

enum class Access : std::uint8_t { Read, Write };

void transfer(void* buffer, std::span<std::byte> bytes, Access access) {
    const auto size = get<std::size_t>("GetTensorBufferPackedSize", buffer);
    if (size != bytes.size()) {
        throw std::runtime_error("an argument has " + std::to_string(bytes.size()) +
                                 " bytes, but its tensor has " + std::to_string(size));
    }
    void* memory = nullptr;
    call("LockTensorBuffer", buffer, &memory, static_cast<int>(access));
    if (access == Access::Write) {
        std::memcpy(memory, bytes.data(), size);
    } else {
        std::memcpy(bytes.data(), memory, size);
    }
    call("UnlockTensorBuffer", buffer);
}

}  // namespace

Interpreter::Interpreter(std::span<const std::byte> file)
    : file_(withReshapesAsOutputs(verified(file))),
      model_(load(std::as_bytes(std::span(file_.bytes)))),
      options_(owned("Options", get("CreateOptions"))) {
    chooseReferenceKernels(options_.get());
    compiled_ = owned("CompiledModel",
                      get("CreateCompiledModel", environment(), model_.get(), options_.get()));
    constexpr std::size_t first = 0;
    void* signature = get("GetModelSignature", model_.get(), first);
    for (const std::string side : {"Input", "Output"}) {
        const auto count = get<std::size_t>("GetNumSignature" + side + "s", signature);
        for (std::size_t i = 0; i < count; ++i) {
            using OpaqueType = std::array<std::uint64_t, 32>;
            void* tensor = get("GetSignature" + side + "TensorByIndex", signature, i);
            const auto type = get<OpaqueType>("GetRankedTensorType", tensor);
            void* needs =
                get("GetCompiledModel" + side + "BufferRequirements", compiled_.get(), first, i);
            void* buffer =
                get("CreateManagedTensorBufferFromRequirements", environment(), &type, needs);
            buffers_.push_back(owned("TensorBuffer", buffer));
            (side == "Input" ? inputs_ : outputs_).push_back(buffer);
        }
    }
}

void Interpreter::run(std::span<const std::span<std::byte>> tensors) {
    const std::size_t arguments = buffers_.size() - file_.addedOutputs;
    if (tensors.size() != arguments) {
        throw std::runtime_error("the call has " + std::to_string(tensors.size()) +
                                 " arguments, but the model takes " + std::to_string(arguments));
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i)
        transfer(inputs_[i], tensors[i], Access::Write);
    call("RunCompiledModel", compiled_.get(), std::size_t{0}, inputs_.size(), inputs_.data(),
         outputs_.size(), outputs_.data());
    for (std::size_t i = 0; i < outputs_.size() - file_.addedOutputs; ++i)
        transfer(outputs_[i], tensors[inputs_.size() + i], Access::Read);
}

}  // namespace lowerdeck::litert
