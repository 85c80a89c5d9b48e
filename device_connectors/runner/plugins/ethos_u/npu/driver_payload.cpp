#include "device_connectors/runner/plugins/ethos_u/npu/driver_payload.h"

#include <optional>

namespace lowerdeck::npu {
namespace {

using Word = std::uint32_t;

Chip chipOf(Word configuration) {
    const Word product = configuration >> 28;
    const int macs = 1 << (configuration & 15);
    const int decoders = 1 << ((configuration >> 12) & 3);
    if (product == 2 && macs >= 128 && macs <= 2048 && decoders <= 4)
        return {true, macs, decoders, 8192};
    const std::int64_t kibibytes = ((configuration >> 8) & 255) / (macs == 512 ? 2 : 1);
    if (product > 1 || kibibytes < 2) throw Fault("the commands are for an unknown chip");
    return {false, macs, 1, kibibytes * 1024};
}

/// A series of tagged actions.
DriverPayload readFirstFormat(ConstMemory bytes) {
    constexpr Word configures = 1;
    constexpr Word starts = 2;
    std::optional<Chip> chip;
    for (std::int64_t at = 4;; at += 4) {
        const auto tag = numberAt<Word>(bytes, at);
        if ((tag & 255) == configures) {
            chip = chipOf(numberAt<Word>(bytes, at + 4));
            at += 8;
        } else if ((tag & 255) == starts && chip) {
            const std::int64_t words = (tag >> 16) | (tag & 0xff00) << 8;
            return {*chip, within(bytes, at + 4, 4 * words)};
        }
    }
}

/// A header, and one entry that has the chip in its metadata.
DriverPayload readSecondFormat(ConstMemory bytes) {
    const ConstMemory entry = within(bytes, 24, numberAt<Word>(bytes, 20));
    const std::int64_t start = std::int64_t{4} + numberAt<Word>(entry, 0);
    return {chipOf(numberAt<Word>(entry, 16)), within(entry, start, std::ssize(entry) - start)};
}

}  // namespace

DriverPayload readDriverPayload(ConstMemory bytes) {
    const auto magic = numberAt<std::array<char, 4>>(bytes, 0);
    if (magic == std::array{'C', 'O', 'P', '1'}) return readFirstFormat(bytes);
    if (magic == std::array{'C', 'O', 'P', '2'}) return readSecondFormat(bytes);
    throw Fault("the commands do not start as Vela's do");
}

}  // namespace lowerdeck::npu
