#include "device_connectors/bare_metal/harness_client.h"

#include <algorithm>
#include <random>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"

namespace lowerdeck::bare_metal {
namespace {

using wire::Frame;
using wire::Kind;

std::string_view restOf(const Frame& frame) {
    return {reinterpret_cast<const char*>(frame.rest()), frame.restSize()};
}

/// Neither UTF-8 nor a terminal's controls have it, but a wrong baud rate yields many.
bool isNoise(std::uint8_t byte) {
    return byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\x1b') || byte >= 0xF5;
}

}  // namespace

bool Greeting::holds(const Bytes& program) const {
    return programBytes == program.size() &&
           programCrc == wire::crc32(program.data(), program.size());
}

// The first number is random, so that no reply to an earlier client passes for one to us.
HarnessClient::HarnessClient(Stream stream, std::int64_t baud, Timeout timeout)
    : stream_(std::move(stream)),
      turnaround_(40 + 2 * wire::maxData * 10 * 1000 / baud),
      timeout_(std::move(timeout)),
      sequence_(std::random_device()()) {}

HarnessClient::Heard HarnessClient::hear(std::string_view bytes) {
    using Event = wire::Decoder::Event;
    Heard heard;
    for (const char& byte : bytes) {
        const Event event = decoder_.feed(static_cast<std::uint8_t>(byte));
        if (event == Event::Text) appendConsole(console_, {&byte, 1});
        if (event == Event::Text && isNoise(byte)) ++heard.noise;
        if (event == Event::Damaged) heard.damage = true;
        const Frame& frame = decoder_.frame();
        // A console may echo our own requests.
        if (event != Event::Whole || !wire::isReply(frame.kind())) continue;
        if (frame.kind() == Kind::Damaged) {
            heard.damage = true;
        } else if (frame.sequence() == sequence_ && frame.kind() == Kind::Working) {
            heard.working = true;
        } else if (frame.sequence() == sequence_) {
            heard.reply = frame;
        }
    }
    return heard;
}

Result<Frame> HarnessClient::awaitReply(const std::string& request) {
    // Bytes that arrive during an inference may interrupt the core, so we then stay quiet.
    const Milliseconds whileWorking =
        turnaround_ + (maxWorkTime_.count() > 0 ? 2 * maxWorkTime_ : Milliseconds(500));
    constexpr int promptRepeats = 20;  // then a stream of garbage gets no answer in kind
    constexpr int glitches = 3;        // a reset may put a few bytes of noise on the line
    const auto start = Clock::now();
    auto repeatAt = start;
    Milliseconds pause = turnaround_;
    int sent = 0;
    int damaged = 0;
    int noise = 0;
    bool working = false;
    while (Clock::now() < start + timeout_.limit) {
        LD_TRY(timeout_.unlessCancelled());
        if (Clock::now() >= repeatAt) {
            LD_TRY(stream_.write(request, timeout_));
            repeats_ += sent++ > 0 ? 1 : 0;
            repeatAt = Clock::now() + pause;
            pause = std::max(pause, std::min(pause * 3 / 2, Milliseconds(1000)));
        }
        const Heard heard = hear(LD_TRY(stream_.read(waitSlice)));
        working |= heard.working;
        noise += heard.noise;
        if (heard.reply) {
            const auto taken = std::chrono::ceil<Milliseconds>(Clock::now() - start);
            if (working && (sent == 1 || maxWorkTime_.count() == 0)) {
                maxWorkTime_ = std::max(maxWorkTime_, taken);
            }
            return *heard.reply;
        }
        if (heard.working) repeatAt = Clock::now() + (pause = whileWorking);
        if (heard.damage && damaged++ < promptRepeats) {
            repeatAt = Clock::now();
            pause = working ? whileWorking : turnaround_;
        }
    }
    if (damaged > 0 || noise > glitches) {
        return fail("only garbage came from {} for {}; check the baud rate and the cable",
                    stream_.name(), timeout_.text());
    }
    if (working)
        return fail("the board hangs in the model, and did not answer for {}", timeout_.text());
    return fail("the harness on {} did not answer for {}", stream_.name(), timeout_.text());
}

Result<Frame> HarnessClient::exchange(const Frame& request) {
    constexpr std::size_t minChunk = 32;
    std::string bytes;
    request.encode([&](std::uint8_t byte) { bytes += static_cast<char>(byte); });
    const std::size_t repeatsBefore = repeats_;
    Frame reply = LD_TRY(awaitReply(bytes));
    chunk_ = std::clamp(repeats_ > repeatsBefore ? chunk_ / 2 : chunk_ + minChunk, minChunk,
                        wire::maxData);
    if (reply.kind() != Kind::Done) return refusal(reply);
    return reply;
}

Error HarnessClient::refusal(Frame& reply) const {
    const std::string code = fmt::format("{:#x}", reply.take32());
    switch (reply.kind()) {
        case Kind::NotLoaded: return fail("the board restarted during the run");
        case Kind::LoadFailed:
            return fail("the board cannot load the program (ExecuTorch error {})", code);
        case Kind::RunFailed:
            return fail("the program failed on the board (ExecuTorch error {})", code);
        case Kind::MethodPoolFull:
            return fail(
                "the board's method pool of {} bytes is too small; raise MODEL_METHOD_POOL_SIZE",
                greeting_.methodPool);
        case Kind::TempPoolFull:
            return fail(
                "the board's temp pool of {} bytes is too small; raise MODEL_TEMP_POOL_SIZE",
                greeting_.tempPool);
        default: return fail("the harness refused a request as ill-formed");
    }
}

Result<Greeting> HarnessClient::greet() {
    Frame reply = LD_TRY(exchange(next(Kind::Hello)));
    Greeting& said = greeting_ = {.version = reply.take32()};
    if (said.version != wire::version) return said;
    for (std::uint32_t* field :
         {&said.programBytes, &said.programCrc, &said.clockHz, &said.traceClockHz, &said.methodPool,
          &said.tempPool, &said.traceBuffer}) {
        *field = reply.take32();
    }
    const std::vector<std::string_view> lines = split(restOf(reply), '\n');
    said.target = lowered(trimmed(lines.front()));
    if (lines.size() > 1) said.runtime = trimmed(lines[1]);
    return said;
}

Result<LoadedSizes> HarnessClient::load(std::size_t methodIndex, bool traced) {
    Frame request = next(Kind::Load);
    request.put32(methodIndex);
    request.put32(traced ? 1 : 0);
    Frame reply = LD_TRY(exchange(request));
    maxWorkTime_ = {};  // loading says nothing of how long a run takes
    return LoadedSizes{reply.take32(), reply.take32(), reply.take32()};
}

Result<void> HarnessClient::write(std::size_t input, const Bytes& bytes) {
    for (std::size_t offset = 0; offset < bytes.size();) {
        const std::size_t count = std::min(chunk_, bytes.size() - offset);
        Frame request = next(Kind::Write);
        request.put32(input);
        request.put32(offset);
        request.put(bytes.data() + offset, count);
        LD_TRY(exchange(request));
        offset += count;
    }
    return {};
}

Result<RunFigures> HarnessClient::run() {
    Frame reply = LD_TRY(exchange(next(Kind::Run)));
    return RunFigures{reply.take64(), reply.take64(), reply.take64(), reply.take32()};
}

Result<Bytes> HarnessClient::read(wire::Source source, std::size_t index) {
    std::string bytes;
    for (;;) {
        Frame request = next(Kind::Read);
        for (const std::size_t field :
             {static_cast<std::size_t>(source), index, bytes.size(), chunk_}) {
            request.put32(field);
        }
        Frame reply = LD_TRY(exchange(request));
        const std::size_t total = reply.take32();
        bytes += restOf(reply);
        if (bytes.size() >= total) return Bytes::own(std::move(bytes));
        if (reply.restSize() == 0) return fail("the harness sent less than it announced");
    }
}

Result<std::vector<std::string>> HarnessClient::names(wire::Source source) {
    const Bytes text = LD_TRY(read(source));
    std::vector<std::string_view> lines = split(text.text(), '\n');
    lines.pop_back();
    return std::vector<std::string>(lines.begin(), lines.end());
}

}  // namespace lowerdeck::bare_metal
