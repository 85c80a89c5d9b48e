// Runs one partition on some samples, for the verification of a build:
//   run-partition SAMPLES RESULTS plug-in FILE LIBRARY…   (the last has the entry)
//   run-partition SAMPLES RESULTS commands PAYLOAD FAST_SCRATCH_BYTES
// SAMPLES has 64-bit numbers: the counts of samples, inputs and outputs, and each tensor's bytes.
// The inputs follow. RESULTS gets an Outcome and the outputs for each sample.

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "device_connectors/runner/plugins/entry.h"
#include "device_connectors/runner/plugins/ethos_u/npu/delegate.h"

namespace lowerdeck::npu {
namespace {

using runner::Outcome;
using Run = std::function<Outcome(std::span<const Memory> tensors)>;

std::vector<std::byte> contentsOf(const std::string& file) {
    std::vector<std::byte> bytes(std::filesystem::file_size(file));
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

Run plugIn(ConstMemory file, std::span<const std::string> libraries) {
    void* library = nullptr;
    for (const std::string& path : libraries) {
        library = ::dlopen(path.c_str(), RTLD_LAZY);
        if (library == nullptr) throw std::runtime_error(::dlerror());
    }
    void* entry = ::dlsym(library, "lowerdeckRunPartition");
    if (entry == nullptr) throw std::runtime_error(::dlerror());
    return std::bind_front(reinterpret_cast<decltype(&runner::lowerdeckRunPartition)>(entry), file);
}

Run simulator(ConstMemory payload, std::size_t fastScratchBytes) {
    return [delegate = std::make_shared<Delegate>(payload, fastScratchBytes)](
               std::span<const Memory> tensors) {
        const std::size_t inputs = delegate->inputs.size();
        if (!std::ranges::equal(tensors.first(std::min(inputs, tensors.size())), delegate->inputs,
                                {}, &Memory::size, &Memory::size) ||
            !std::ranges::equal(tensors.subspan(inputs), delegate->outputs, {}, &Memory::size,
                                &Memory::size))
            throw Fault("the payload has other tensors than the samples");
        auto next = tensors.begin();
        for (const Memory input : delegate->inputs) std::ranges::copy(*next++, input.begin());
        delegate->run();
        for (const Memory output : delegate->outputs) std::ranges::copy(output, (next++)->begin());
        return Outcome::Computed;
    };
}

void runAll(const Run& run, ConstMemory samples, std::ostream& results) {
    const auto [count, inputs, outputs] = numberAt<std::array<std::int64_t, 3>>(samples, 0);
    std::int64_t at = 24;
    std::vector<std::vector<std::byte>> buffers(inputs + outputs);
    std::vector<Memory> tensors;
    for (std::vector<std::byte>& buffer : buffers) {
        buffer.resize(numberAt<std::int64_t>(samples, std::exchange(at, at + 8)));
        tensors.emplace_back(buffer);
    }
    for (std::int64_t sample = 0; sample < count; ++sample) {
        for (const Memory input : std::span(tensors).first(inputs)) {
            std::ranges::copy(within(samples, at, std::ssize(input)), input.begin());
            at += std::ssize(input);
        }
        results.put(static_cast<char>(run(tensors)));
        for (const Memory output : std::span(tensors).subspan(inputs))
            results.write(reinterpret_cast<const char*>(output.data()), std::ssize(output));
    }
    if (!results.flush()) throw std::runtime_error("cannot write the results");
}

}  // namespace
}  // namespace lowerdeck::npu

int main(int count, char** words) try {
    using namespace lowerdeck::npu;
    const std::vector<std::string> arguments(words + 1, words + count);
    const std::vector<std::byte> program = contentsOf(arguments.at(3));
    std::ofstream results(arguments[1], std::ios::binary);
    runAll(arguments[2] == "plug-in" ? plugIn(program, std::span(arguments).subspan(4))
                                     : simulator(program, std::stoul(arguments.at(4))),
           contentsOf(arguments[0]), results);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
