// translations: all
#include "compiler_core/backends/qnn/payload.h"

#include <array>
#include <cstring>

#include "compiler_core/program/flatbuffer_reading.h"
#include "compiler_core/sdks/qairt_version.h"

namespace lowerdeck::qnn {
namespace {

constexpr std::uint32_t magic = 0x5678ABCD;
constexpr std::size_t signatureAt = 4;
constexpr std::size_t lengthAt = 12;
constexpr std::size_t headerSize = 256;

bool isDlc(const Bytes& binary) {
    return binary.text().starts_with("PK\3\4");
}

/// A DLC is a zip file with nothing compressed and no checksums, so its dates can be overwritten.
Bytes undated(const Bytes& dlc) {
    constexpr std::string_view key = R"("timestamp": ")";
    constexpr std::string_view epoch = "1980-01-01 00:00:00";
    std::string text(dlc.text());
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at)) {
        at += key.size();
        if (at + epoch.size() <= text.size()) text.replace(at, epoch.size(), epoch);
    }
    return Bytes::own(std::move(text));
}

}  // namespace

Result<Bytes> binaryIn(const Bytes& payload) {
    if (numberAt<std::uint32_t>(payload, 0) != magic) return payload;
    if (payload.size() < headerSize) return fail("its header is cut short");
    const auto size = numberAt<std::uint64_t>(payload, lengthAt);
    if (std::optional<Bytes> binary = checkedSlice(payload, headerSize, size))
        return *std::move(binary);
    return fail("its header promises {} bytes, and {} follow", size, payload.size() - headerSize);
}

Result<Bytes> reproducibleBinary(const Bytes& fromSdk) {
    const Bytes binary = LD_TRY(binaryIn(fromSdk));
    if (binary.empty()) return fail("it is empty");
    return isDlc(binary) ? undated(binary) : binary;
}

Bytes writePayload(const Bytes& binary, const Bytes& spec) {
    // The runtime takes payloads with one signature for the same. A DLC needs the header for this
    // too: without one, the start of the zip file would serve, and that is the same in all.
    const Hash signature = hashOf(binary, spec);
    const std::uint64_t length = binary.size();
    std::array<std::byte, headerSize> header{};
    std::memcpy(header.data(), &magic, sizeof magic);
    std::memcpy(&header[signatureAt], &signature, sizeof signature);
    std::memcpy(&header[lengthAt], &length, sizeof length);
    return Bytes::join(std::array{Bytes::copyOf(header), binary});
}

Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& /*namedData*/) {
    const Bytes binary = LD_TRY(binaryIn(payload));
    DelegateContents contents;
    contents.facts = {
        {"Form", isDlc(binary) ? "DLC, which the device compiles as it loads" : "context binary"},
        {"Size", fmt::format("{} bytes", binary.size())}};
    if (const std::optional<QairtVersion> version = qairtVersionIn(binary.text()))
        contents.facts.emplace_back("Needs", fmt::format("QAIRT {} or newer", toString(*version)));
    return contents;
}

}  // namespace lowerdeck::qnn
