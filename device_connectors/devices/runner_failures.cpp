#include "device_connectors/devices/runner_failures.h"

#include "compiler_core/base/text.h"
#include "device_connectors/runner/problem.h"

namespace lowerdeck {
namespace {

Error explainProblem(const protocol::Failure& failure) {
    const auto argument = [&](flatbuffers::uoffset_t index) {
        return index < failure.arguments()->size() ? failure.arguments()->Get(index)->str() : "?";
    };
    using protocol::Problem;
    switch (static_cast<Problem>(failure.problem())) {
        case Problem::BadRequest: break;
        case Problem::OutOfMemory: return fail("the device has too little memory for the program");
        case Problem::LibraryNotLoaded:
            return fail("cannot load the kernel library '{}'", argument(0));
        case Problem::ProgramNotLoaded: return fail("the runtime cannot load the program");
        case Problem::NoSuchMethod:
            return fail("the program has no method '{}'; it has {}", argument(0), argument(1));
        case Problem::MissingBackend:
            return fail("the program needs the back end {}, and the device has only {}",
                        argument(0), argument(1));
        case Problem::MissingKernels: return fail("the device has no kernel for {}", argument(0));
        case Problem::MethodNotLoaded:
            return fail("the runtime cannot load the method '{}'", argument(0));
        case Problem::UnsupportedInput:
            return fail("input {} of the program is not a tensor, a number or a string",
                        argument(0));
        case Problem::UnsupportedOutput:
            return fail("output {} of the program is not a tensor, a number or a string",
                        argument(0));
        case Problem::WrongInputCount:
            return fail("the number of the program's tensor inputs is {}, but a sample has {}",
                        argument(0), argument(1));
        case Problem::WrongInputSize:
            return fail("input {} of the program takes {} bytes, but the sample has {}",
                        argument(0), argument(1), argument(2));
        case Problem::ExecutionFailed: return fail("the program failed while running");
        case Problem::NoSuchCores:
            return fail("cannot run on the cores {}; the device has {}, numbered from 0",
                        argument(0), argument(1));
        case Problem::StoreNotWritten:
            return fail("cannot write to '{}' on the device", argument(0));
        case Problem::StoreDamaged:
            return fail("a file in '{}' on the device was damaged; deploy again to send it anew",
                        argument(0));
    }
    return fail("the runner did not understand what it was sent");
}

/// The numbers are those of ExecuTorch's runtime/core/error.h.
Error explainRuntimeError(std::uint32_t code) {
    switch (code) {
        case 0x01: return fail("the runtime had an internal error");
        case 0x10:
        case 0x11: return fail("it needs something that this runtime does not support");
        case 0x12: return fail("an argument is invalid");
        case 0x13: return fail("a value has the wrong type");
        case 0x14: return fail("a kernel is missing");
        case 0x20: return fail("something that it refers to is missing");
        case 0x21:
        case 0x25:
        case 0x31: return fail("memory ran out");
        case 0x22: return fail("part of it cannot be read");
        case 0x23: return fail("it is damaged or not an ExecuTorch program");
        case 0x24: return fail("its weights are in a separate file");
        case 0x30: return fail("a delegate was compiled for another version of its back end");
        default: return fail("the runtime gave error {}", fmt::format("{:#x}", code));
    }
}

}  // namespace

Error explain(const protocol::Failure& failure) {
    std::string detail(trimmed(failure.detail()->str()));
    if (detail.ends_with('.')) detail.pop_back();
    if (failure.runtime_error() != 0) {
        Error cause = explainRuntimeError(failure.runtime_error());
        if (!detail.empty()) cause = std::move(cause).because(fail("{}", detail));
        return explainProblem(failure).because(std::move(cause));
    }
    if (detail.empty()) return explainProblem(failure);
    return explainProblem(failure).because(fail("{}", detail));
}

}  // namespace lowerdeck
