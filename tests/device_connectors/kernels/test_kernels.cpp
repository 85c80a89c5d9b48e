// A library of custom kernels, most of which misbehave. Each maps two floats to two floats.

#include <executorch/runtime/kernel/kernel_runtime_context.h>
#include <executorch/runtime/kernel/operator_registry.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

namespace {

namespace et = executorch::runtime;
using Arguments = et::Span<et::EValue*>;

float* elements(Arguments arguments, std::size_t index) {
    return arguments[index]->toTensor().mutable_data_ptr<float>();
}

void swapLoudly(et::KernelRuntimeContext& /*context*/, Arguments arguments) {
    std::puts("swapping, on standard output");
    elements(arguments, 1)[0] = elements(arguments, 0)[1];
    elements(arguments, 1)[1] = elements(arguments, 0)[0];
}

/// Prints the input, and then spoils it.
void consume(et::KernelRuntimeContext& /*context*/, Arguments arguments) {
    std::printf("<%g>", elements(arguments, 0)[0]);
    elements(arguments, 0)[0] = -1;
}

void processId(et::KernelRuntimeContext& /*context*/, Arguments arguments) {
    elements(arguments, 1)[0] = static_cast<float>(::getpid());  // exact: ids are below 2^24
}

void nap(et::KernelRuntimeContext& /*context*/, Arguments /*arguments*/) {
    ::usleep(20'000);
}

void refuse(et::KernelRuntimeContext& context, Arguments /*arguments*/) {
    ET_LOG(Error, "the input is not to my taste");
    context.fail(et::Error::InvalidArgument);
}

void failCheck(et::KernelRuntimeContext& /*context*/, Arguments arguments) {
    ET_CHECK_MSG(arguments.empty(), "nobody expected arguments");
}

void crash(et::KernelRuntimeContext& /*context*/, Arguments /*arguments*/) {
    std::raise(SIGSEGV);
}

void hang(et::KernelRuntimeContext& /*context*/, Arguments /*arguments*/) {
    while (true) ::pause();
}

const std::array kernels{et::Kernel("test::swap_loudly.out", swapLoudly),
                         et::Kernel("test::consume.out", consume),
                         et::Kernel("test::process_id.out", processId),
                         et::Kernel("test::nap.out", nap),
                         et::Kernel("test::refuse.out", refuse),
                         et::Kernel("test::fail_check.out", failCheck),
                         et::Kernel("test::crash.out", crash),
                         et::Kernel("test::hang.out", hang)};
[[maybe_unused]] const et::Error registered =
    et::register_kernels({kernels.data(), kernels.size()});

}  // namespace
