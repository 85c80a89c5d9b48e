// translations: all
#include "compiler_core/backends/neutron/payload.h"

#include "compiler_core/base/text.h"
#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck::neutron {
namespace {

constexpr std::size_t alignment = 16;
constexpr std::size_t countFields = 3;

/// What the microcode says about itself, in bytes. The payload stores no other lengths.
struct Sizes {
    std::size_t microcode = 0;
    std::size_t weights = 0;
    std::size_t scratch = 0;
    std::size_t profile = 0;
    std::size_t debug = 0;
    std::size_t prefetch = 0;
};

Result<Sizes> sizesOf(const Bytes& microcode, int version, std::size_t inputs,
                      std::size_t outputs) {
    constexpr std::uint32_t magic = 0x64434D6E;
    constexpr std::uint32_t withoutTopBit = 0x7FFFFFFF;
    const auto word = [&](std::size_t index) -> std::size_t {
        return numberAt<std::uint32_t>(microcode, index * sizeof(std::uint32_t));
    };
    if (version > 1) return fail("the payload has version {}; 0 and 1 are known", version);
    const std::size_t prefetch = version == 0 ? 10 : 12;
    if (word(0) != magic || microcode.size() < (prefetch + 3) * sizeof(std::uint32_t))
        return fail("the microcode does not begin as Neutron's does");
    if (word(prefetch + 1) != inputs || word(prefetch + 2) != outputs) {
        return fail("the microcode has {} inputs and {} outputs, and not {} and {}",
                    word(prefetch + 1), word(prefetch + 2), inputs, outputs);
    }
    Sizes sizes{word(6), word(7), word(9), 0, 0, word(prefetch)};
    if (version == 0) return sizes;
    sizes.profile = word(10) & withoutTopBit;
    sizes.debug = word(11);
    return sizes;
}

std::string describePorts(const Bytes& bytes, std::size_t flags, std::size_t map,
                          std::size_t count) {
    std::vector<std::string> ports;
    ports.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const bool channelsLast = numberAt<std::uint8_t>(bytes, flags + i) != 0;
        ports.push_back(fmt::format("{}{}", int{numberAt<std::uint8_t>(bytes, map + i)},
                                    channelsLast ? " (channels-last)" : ""));
    }
    return joined(ports);
}

}  // namespace

Result<Bytes> writePayload(const Payload& payload) {
    constexpr std::size_t maxPorts = 255;
    if (payload.inputArguments > maxPorts || payload.inputs.size() > maxPorts ||
        payload.outputs.size() > maxPorts) {
        return fail("it has {} inputs and {} outputs; Neutron allows up to {} of each",
                    payload.inputArguments, payload.outputs.size(), maxPorts);
    }
    const Sizes sizes = LD_TRY(
        sizesOf(payload.microcode, payload.version, payload.inputs.size(), payload.outputs.size()));
    if (alignUp(sizes.microcode, alignment) != alignUp(payload.microcode.size(), alignment) ||
        alignUp(sizes.weights, alignment) != alignUp(payload.weights.size(), alignment)) {
        return fail(
            "the microcode states {} bytes of code and {} of weights, but there are {} and {}",
            sizes.microcode, sizes.weights, payload.microcode.size(), payload.weights.size());
    }
    std::vector<Port> ports = payload.inputs;
    appendRange(ports, payload.outputs);
    std::vector<std::size_t> header{payload.inputs.size(), payload.outputs.size(),
                                    payload.inputArguments};
    for (const Port& port : ports) header.push_back(port.channelsLast ? 1 : 0);
    for (const Port& port : ports) header.push_back(port.argument);
    header.push_back(payload.version);

    std::vector<Bytes> pieces;
    for (const Bytes& part : {Bytes::own(std::vector<std::uint8_t>(header.begin(), header.end())),
                              payload.microcode, payload.weights, payload.kernels}) {
        pieces.push_back(part);
        pieces.push_back(Bytes::zeros(alignUp(part.size(), alignment) - part.size()));
    }
    return Bytes::join(pieces);
}

Result<DelegateContents> readPayload(const Bytes& bytes,
                                     const std::map<std::string, Bytes>& /*namedData*/) {
    const std::size_t inputs = numberAt<std::uint8_t>(bytes, 0);
    const std::size_t outputs = numberAt<std::uint8_t>(bytes, 1);
    const std::size_t flags = countFields;
    const std::size_t maps = flags + inputs + outputs;
    const std::size_t versionAt = maps + inputs + outputs;
    const std::size_t microcodeAt = alignUp(versionAt + 1, alignment);
    if (bytes.size() <= microcodeAt) return fail("the payload is cut short");
    const int version = numberAt<std::uint8_t>(bytes, versionAt);
    const Sizes sizes = LD_TRY(
        sizesOf(bytes.slice(microcodeAt, bytes.size() - microcodeAt), version, inputs, outputs));
    const std::size_t weightsAt = microcodeAt + alignUp(sizes.microcode, alignment);
    const std::size_t kernelsAt = weightsAt + alignUp(sizes.weights, alignment);
    if (kernelsAt > bytes.size()) return fail("the payload is cut short");

    DelegateContents contents{.weights = {weightsAt, sizes.weights}};
    contents.facts = {
        {"Payload version", std::to_string(version)},
        {"NPU inputs", describePorts(bytes, flags, maps, inputs)},
        {"NPU outputs", describePorts(bytes, flags + inputs, maps + inputs, outputs)}};
    const auto state = [&](const char* title, std::size_t size) {
        contents.facts.emplace_back(title, fmt::format("{} bytes", size));
    };
    state("Microcode", sizes.microcode);
    state("Weights", sizes.weights);
    state("Kernels", bytes.size() - kernelsAt);
    state("Scratch", sizes.scratch);
    if (sizes.prefetch > 0) state("SRAM for fetched constants", sizes.prefetch);
    if (sizes.profile > 0) state("Profiling buffer", sizes.profile);
    if (sizes.debug > 0) state("Debugging buffer", sizes.debug);
    contents.readsWeightsInRam = sizes.prefetch == 0;  // Neutron has no access to flash
    contents.scratchBytes =
        std::size_t{sizes.scratch} + sizes.prefetch + sizes.profile + sizes.debug;
    return contents;
}

}  // namespace lowerdeck::neutron
