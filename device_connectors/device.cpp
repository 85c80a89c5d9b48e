#include "device_connectors/device.h"

namespace lowerdeck {

Result<void> Device::spread(std::size_t count, const BoardWork& work,
                            const Progress& /*progress*/) {
    for (std::size_t index = 0; index < count; ++index) LD_TRY(work(*this, index));
    return {};
}

std::vector<std::string> absentNames(std::vector<std::string> needed,
                                     const std::vector<std::string>& present) {
    std::erase_if(needed, [&](const std::string& name) { return isAmong(name, present); });
    return needed;
}

std::vector<std::string> knownAbsent(const std::vector<std::string>& needed,
                                     const std::vector<std::string>& present) {
    return present.empty() ? std::vector<std::string>() : absentNames(needed, present);
}

std::size_t totalBytes(std::span<const Port> ports) {
    std::size_t total = 0;
    for (const Port& port : ports) total += port.bytes;
    return total;
}

std::size_t totalBytes(std::span<const Bytes> pieces) {
    std::size_t total = 0;
    for (const Bytes& piece : pieces) total += piece.size();
    return total;
}

Result<std::vector<Bytes>> checkedInputs(const Job& job, std::size_t index) {
    std::vector<Bytes> sample = LD_TRY(job.inputsOf(index));
    const std::vector<Port>& ports = job.facts.inputs;
    if (sample.size() != ports.size()) {
        return fail("the number of the program's tensor inputs is {}, but a sample has {}",
                    ports.size(), sample.size());
    }
    for (std::size_t i = 0; i < ports.size(); ++i) {
        if (sample[i].size() == ports[i].bytes) continue;
        return fail("input {} of the program takes {} bytes, but the sample has {}", i,
                    ports[i].bytes, sample[i].size());
    }
    return sample;
}

}  // namespace lowerdeck
