#include "device_connectors/bare_metal/gdb_client.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/gdb_packets.h"

namespace lowerdeck::bare_metal {
namespace {

constexpr std::size_t maxReplyBytes = 1 << 20;

bool isStopReply(std::string_view reply) {
    return reply.starts_with('T') || reply.starts_with('S');
}

/// Text for the user, which may precede any answer.
bool isOutput(std::string_view reply) {
    return reply.starts_with('O') && reply != "OK";
}

/// The number that follows `key` and any quotes or brackets, or 0.
std::uint64_t numberAfter(std::string_view text, std::string_view key, int base) {
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return 0;
    const std::size_t start = text.find_first_not_of("\"'=> \t\r\n", at + key.size());
    return std::strtoull(std::string(text.substr(std::min(start, text.size()), 24)).c_str(),
                         nullptr, base);
}

/// Nothing for an error, or for a register that cannot be read.
std::optional<std::uint32_t> wordIn(std::string_view digits) {
    const std::optional<std::string> bytes = gdb::fromHex(digits);
    std::uint32_t word = 0;
    if (!bytes || bytes->size() != sizeof word) return std::nullopt;
    std::memcpy(&word, bytes->data(), sizeof word);
    return word;
}

std::vector<FlashRegion> flashRegionsIn(std::string_view map) {
    constexpr std::string_view tag = "<memory ";
    constexpr std::uint64_t maxBlockSize = 16 << 20;
    std::vector<FlashRegion> regions;
    for (std::size_t at = map.find(tag); at != std::string_view::npos;) {
        const std::size_t next = map.find(tag, at + 1);
        const std::string_view entry = map.substr(at, next - at);
        // Only flash has a block size.
        const FlashRegion region{numberAfter(entry, "start", 0), numberAfter(entry, "length", 0),
                                 numberAfter(entry, "blocksize", 0)};
        if (region.blockSize > 0 && region.blockSize <= maxBlockSize) regions.push_back(region);
        at = next;
    }
    return regions;
}

}  // namespace

Result<GdbClient> GdbClient::attach(Stream stream, const Timeout& timeout) {
    GdbClient client(std::move(stream));
    client.timeout_ = timeout;
    LD_TRY(client.stream_.write("+", timeout));
    // pyOCD refuses the query if it names no feature.
    const std::string features = LD_TRY(client.request("qSupported:swbreak+;hwbreak+"));
    // pyOCD's reply waits for TCP to confirm the "+" before it, which takes 40 ms for each packet.
    if (contains(features, "QStartNoAckMode+"))
        client.acknowledges_ = LD_TRY(client.request("QStartNoAckMode")) != "OK";
    constexpr std::uint64_t packetHead = 32;
    if (const std::uint64_t size = numberAfter(features, "PacketSize", 16); size > 2 * packetHead) {
        client.chunk_ = std::min<std::uint64_t>((size - packetHead) / 2, 8192) / 4 * 4;
    }
    // QEMU gives single registers only to a client that has read this.
    if (features.find("qXfer:features:read+") != std::string::npos) {
        LD_TRY(client.fetchDocument("features", "target.xml"));
    }
    if (features.find("qXfer:memory-map:read+") != std::string::npos) {
        client.flash_ = flashRegionsIn(LD_TRY(client.fetchDocument("memory-map", "")));
    }
    client.qemu_ = LD_TRY(client.request("qqemu.sstepbits")).starts_with("ENABLE=");
    return client;
}

Error GdbClient::garbage() const {
    return fail("{} sent garbage instead of GDB's remote protocol", name());
}

Result<void> GdbClient::send(std::string_view payload) {
    return stream_.write(gdb::framed(payload), timeout_);
}

Result<std::optional<std::string>> GdbClient::takePacket(Milliseconds wait) {
    const auto packetSize = [&] {
        received_.erase(0, received_.find_first_not_of('+'));
        const std::size_t hash = received_.find('#');
        return hash != std::string::npos && hash + 3 <= received_.size() ? hash + 3 : 0;
    };
    if (packetSize() == 0) received_ += LD_TRY(stream_.read(wait));
    const std::size_t size = packetSize();
    const bool isNotification = received_.starts_with('%');  // OpenOCD's keep-alive
    const bool wellBegun = received_.empty() || received_.starts_with('$') || isNotification;
    if (!wellBegun || received_.size() > maxReplyBytes) return garbage();
    if (size == 0) return std::optional<std::string>();
    const std::string payload = received_.substr(1, size - 4);
    const std::string checksum = gdb::framed(payload).substr(size - 2);
    if (gdb::fromHex(received_.substr(size - 2, 2)) != gdb::fromHex(checksum)) return garbage();
    received_.erase(0, size);
    if (isNotification) return std::optional<std::string>();
    if (acknowledges_) LD_TRY(stream_.write("+", timeout_));
    return std::optional(gdb::expanded(payload));
}

Result<std::string> GdbClient::request(std::string_view payload, std::string* output) {
    LD_TRY(timeout_.unlessCancelled());
    LD_TRY(send(payload));
    for (const auto deadline = Clock::now() + timeout_.limit; Clock::now() < deadline;) {
        std::optional<std::string> reply = LD_TRY(takePacket(waitSlice));
        // A server may announce that it has halted the core for us.
        if (reply && !isOutput(*reply) && !isStopReply(*reply)) return *std::move(reply);
        if (reply && isOutput(*reply) && output != nullptr && output->size() < maxReplyBytes)
            *output += gdb::fromHex(reply->substr(1)).value_or("");
        LD_TRY(timeout_.unlessCancelled());
    }
    return fail("{} did not answer for {}", name(), timeout_.text());
}

Result<void> GdbClient::command(std::string_view payload, const Error& refusal) {
    if (LD_TRY(request(payload)) != "OK") return refusal;
    return {};
}

Result<std::string> GdbClient::fetchDocument(std::string_view object, std::string_view annex) {
    std::string document;
    while (document.size() < maxReplyBytes) {
        const std::string reply = LD_TRY(request(
            fmt::format("qXfer:{}:read:{}:{:x},{:x}", object, annex, document.size(), chunk_)));
        if (reply.starts_with('l')) return document + reply.substr(1);
        if (!reply.starts_with('m') || reply.size() == 1) return std::string();
        document += reply.substr(1);
    }
    return garbage();
}

const FlashRegion* GdbClient::flashAt(std::uint64_t address) const {
    const auto found = std::ranges::find_if(flash_, [&](const FlashRegion& region) {
        return address >= region.start && address - region.start < region.size;
    });
    return found != flash_.end() ? &*found : nullptr;
}

Result<Bytes> GdbClient::read(std::uint32_t address, std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
        const std::size_t count = std::min(size - bytes.size(), chunk_);
        const std::string place = fmt::format("{:x}", address + bytes.size());
        const auto part = gdb::fromHex(LD_TRY(request(fmt::format("m{},{:x}", place, count))));
        if (!part || part->empty()) return fail("{} cannot read memory at 0x{}", name(), place);
        if (part->size() > count) return garbage();
        bytes += *part;
    }
    return Bytes::own(std::move(bytes));
}

Result<std::uint32_t> GdbClient::readWord(std::uint32_t address) {
    std::uint32_t word = 0;
    std::memcpy(&word, LD_TRY(read(address, sizeof word)).data(), sizeof word);
    return word;
}

Result<void> GdbClient::write(const Placed& part) {
    for (std::size_t at = 0; at < part.bytes.size(); at += chunk_) {
        const std::string_view piece = part.bytes.text().substr(at, chunk_);
        const std::string place = fmt::format("{:x}", part.address + at);
        LD_TRY(command(fmt::format("M{},{:x}:{}", place, piece.size(), gdb::toHex(piece)),
                       fail("{} cannot write memory at 0x{}", name(), place)));
    }
    return {};
}

Result<bool> GdbClient::holds(const Placed& part) {
    // A probe computes the checksum on the target. That costs more than one read, and OpenOCD's
    // routine overwrites the start of RAM.
    if (offersCrc_ && part.bytes.size() > chunk_ && flashAt(part.address) != nullptr) {
        const std::string reply =
            LD_TRY(request(fmt::format("qCRC:{:x},{:x}", part.address, part.bytes.size())));
        if (reply.starts_with('C'))
            return numberAfter(reply, "C", 16) == gdb::crc(part.bytes.text());
        offersCrc_ = false;
    }
    for (std::size_t at = 0; at < part.bytes.size(); at += chunk_) {
        const std::string_view piece = part.bytes.text().substr(at, chunk_);
        if (LD_TRY(read(part.address + at, piece.size())).text() != piece) return false;
    }
    return true;
}

Result<void> GdbClient::writeFlash(std::span<const Placed> blocks) {
    const auto refusal = [&](const Placed& block) {
        return fail("{} cannot program the flash at {}", name(),
                    fmt::format("{:#x}", block.address));
    };
    for (const Placed& block : blocks) {
        LD_TRY(command(fmt::format("vFlashErase:{:08x},{:08x}", block.address, block.bytes.size()),
                       refusal(block)));
    }
    for (const Placed& block : blocks) {
        for (std::size_t at = 0; at < block.bytes.size(); at += chunk_) {
            LD_TRY(command(fmt::format("vFlashWrite:{:x}:", block.address + at) +
                               gdb::escaped(block.bytes.text().substr(at, chunk_)),
                           refusal(block)));
        }
    }
    return blocks.empty() ? Result<void>() : command("vFlashDone", refusal(blocks.front()));
}

Result<std::optional<std::uint32_t>> GdbClient::tryToGet(Register which) {
    constexpr std::size_t digitsPerWord = 8;
    const auto number = static_cast<std::size_t>(which);
    std::string digits;
    if (offersOneRegister_) digits = LD_TRY(request(fmt::format("p{:x}", number)));
    offersOneRegister_ = !digits.empty();  // pyOCD gives them only all together
    if (!offersOneRegister_) {
        const std::string all = LD_TRY(request("g"));
        digits = all.substr(std::min(number * digitsPerWord, all.size()), digitsPerWord);
    }
    return wordIn(digits);
}

Result<std::uint32_t> GdbClient::get(Register which) {
    if (const std::optional<std::uint32_t> value = LD_TRY(tryToGet(which))) return *value;
    return fail("{} cannot read the register r{} of a 32-bit core", name(),
                static_cast<int>(which));
}

Result<void> GdbClient::set(Register which, std::uint32_t value) {
    const int number = static_cast<int>(which);
    const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
    return command(fmt::format("P{:x}={}", number, gdb::toHex(bytes)),
                   fail("{} cannot write the register r{}", name(), number));
}

Result<void> GdbClient::addBreakpoint(std::uint32_t address) {
    // The hardware's work in flash too, but an older core's reach only the lowest addresses.
    for (const char kind : {'1', '0'}) {
        const std::string place = fmt::format("{},{:x},2", kind, address);
        if (LD_TRY(request('Z' + place)) != "OK") continue;
        breakpoints_.push_back('z' + place);
        return {};
    }
    return fail("{} cannot set a breakpoint at {}", name(), fmt::format("{:#x}", address));
}

Result<void> GdbClient::removeBreakpoint(std::uint32_t address) {
    const std::string place = fmt::format(",{:x},2", address);
    const auto found = std::ranges::find_if(
        breakpoints_, [&](const std::string& packet) { return packet.ends_with(place); });
    if (found == breakpoints_.end()) return {};
    LD_TRY(request(*found));
    breakpoints_.erase(found);
    return {};
}

Result<void> GdbClient::removeBreakpoints() {
    for (; !breakpoints_.empty(); breakpoints_.pop_back()) LD_TRY(request(breakpoints_.back()));
    return {};
}

/// By the core's own debug status, since a server may answer from what it last saw. A simulator
/// may have none.
Result<bool> GdbClient::isRunning() {
    constexpr std::uint32_t debugEnabled = 1;
    constexpr std::uint32_t halted = 1U << 17U;
    const std::optional<std::uint32_t> dhcsr = wordIn(LD_TRY(request("me000edf0,4")));
    return dhcsr && (*dhcsr & (debugEnabled | halted)) == debugEnabled;
}

Result<std::optional<std::string>> GdbClient::reset(std::string_view command) {
    using Refusal = std::optional<std::string>;
    const std::string packet = "qRcmd," + gdb::toHex(command);
    // Servers word their failures as they word success, so the core is asked. Any reset loads the
    // program counter, and never with this address, where no code can lie.
    constexpr std::uint32_t nowhere = 0xDEADC0DE;
    const std::optional<std::uint32_t> before = LD_TRY(tryToGet(Register::Pc));
    if (before) LD_TRY(set(Register::Pc, nowhere));
    std::string said;
    const std::string reply = LD_TRY(request(packet, &said));
    said = trimmed(said + gdb::fromHex(reply).value_or(""));
    if (!qemu_ && LD_TRY(isRunning())) return Refusal("the core runs on");
    const std::optional<std::uint32_t> after = LD_TRY(tryToGet(Register::Pc));
    const bool accepted = reply == "OK" || (!reply.empty() && gdb::fromHex(reply));
    if (accepted && after && after != nowhere) return Refusal();
    if (before && after == nowhere) LD_TRY(set(Register::Pc, *before));
    return Refusal(said.empty() ? "nothing happened" : lastLogLines(said, 2));
}

Result<void> GdbClient::resume() {
    running_ = true;
    return send("c");
}

Result<bool> GdbClient::stopped(Milliseconds wait) {
    const std::optional<std::string> reply = LD_TRY(takePacket(wait));
    if (!reply || isOutput(*reply)) return false;
    running_ = false;
    if (isStopReply(*reply)) return true;
    if (reply->starts_with('W') || reply->starts_with('X')) {
        return fail("{} says that the target has gone", name());
    }
    return reply->starts_with('E') ? fail("{} cannot run the core", name()) : garbage();
}

Result<void> GdbClient::interrupt() {
    LD_TRY(stream_.write("\x03", timeout_));
    for (const auto deadline = Clock::now() + timeout_.limit; Clock::now() < deadline;) {
        if (LD_TRY(stopped(waitSlice))) return {};
        LD_TRY(timeout_.unlessCancelled());
    }
    return fail("{} cannot halt the core", name());
}

void GdbClient::leave() {
    timeout_ = {Milliseconds(500)};
    if (running_ && !interrupt()) return;
    if (removeBreakpoints()) static_cast<void>(request("D"));
}

}  // namespace lowerdeck::bare_metal
