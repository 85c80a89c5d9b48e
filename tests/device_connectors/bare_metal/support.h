#pragma once

#include "compiler_core/base/places.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

/// A temporary folder with an awkward name.
struct AwkwardFolder {
    AwkwardFolder() { create_directories(path); }

    TemporaryFolder above;
    Path path = above / awkwardName;
};

/// The suite's sums. The outputs are kept.
struct Sums {
    explicit Sums(std::vector<float> firstInputs = {1, 2});
    Sums(const Sums&) = delete;

    Job job;
    std::vector<std::vector<float>> outputs;
};

/// Compiles firmware/adder.c into the folder, and writes a board for it. Returns the board's file.
Path makeAdderBoard(const Path& folder);

/// In CI a program counts as installed, so that its absence fails tests.
inline bool hasProgram(std::string_view name) {
    return findProgram(name) || std::getenv("CI") != nullptr;
}

inline bool canEmulate() {
    return hasProgram("qemu-system-arm") && hasProgram("arm-none-eabi-gcc");
}

}  // namespace lowerdeck::test
