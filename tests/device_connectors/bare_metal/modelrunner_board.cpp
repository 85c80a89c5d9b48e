#include "tests/device_connectors/bare_metal/modelrunner_board.h"

#include <bit>

#include "device_connectors/registry/connectors.h"
#include "tiny_program/program_generated.h"

namespace lowerdeck::test {
namespace {

struct PowerCut : std::exception {};

template <typename Number>
std::string littleEndian(Number number) {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string ccittOf(std::string_view bytes) {
    std::uint16_t crc = 0xFFFF;
    for (const unsigned char byte : bytes) {
        std::uint16_t mixed = (crc >> 8) ^ byte;
        mixed ^= mixed >> 4;
        crc = (crc << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed;
    }
    return littleEndian(crc);
}

const executorch_flatbuffer::ExecutionPlan& firstPlanOf(const Bytes& program) {
    return *executorch_flatbuffer::GetProgram(program.data())->execution_plan()->Get(0);
}

/// Its type, rank and sizes.
std::string formOf(const Bytes& program, std::int32_t value) {
    const auto& tensor = *firstPlanOf(program).values()->Get(value)->val_as_Tensor();
    std::string form{static_cast<char>(tensor.scalar_type()),
                     static_cast<char>(tensor.sizes()->size())};
    for (const std::int32_t size : *tensor.sizes()) form += littleEndian(size);
    return form;
}

}  // namespace

ModelrunnerBoard::ModelrunnerBoard() : runtime_(must(openDevice("local"))) {
    EXPECT_EQ(ccittOf("123456789"), littleEndian<std::uint16_t>(0x29B1));  // NXP's check value
    thread_ = std::jthread([this] {
        while (!off_) {
            try {
                boot();
            } catch (const PowerCut&) {
                program_ = input_ = std::nullopt;
            }
        }
    });
}

ModelrunnerBoard::~ModelrunnerBoard() {
    off_ = true;
}

DeviceSettings ModelrunnerBoard::settings() const {
    return {.url = "serial://" + (folder.path / "tty").native(),
            .options = {{"firmware", "modelrunner"}, {"baud", "4000000"}}};
}

/// Like the firmware, it waits for ever.
std::string ModelrunnerBoard::read(std::size_t size) {
    for (;;) {
        if (off_ || restart.exchange(false)) throw PowerCut();
        if (received_.size() >= size) break;
        for (const char byte : pty.read()) {
            if (silent || --loseReceivedIn == 0) continue;
            received_ += --alterReceivedIn == 0 ? static_cast<char>(~byte) : byte;
        }
    }
    std::string bytes = received_.substr(0, size);
    received_.erase(0, size);
    return bytes;
}

void ModelrunnerBoard::send(std::uint8_t status, const std::string& payload) {
    const std::string body =
        littleEndian(status) + littleEndian<std::uint32_t>(payload.size()) + payload;
    std::string frame = "\x55\xAA" + body + ccittOf(body);
    for (char& byte : frame) {
        if (--alterSentIn == 0 || garbles) byte = static_cast<char>(byte ^ 0x24);
    }
    pty.write(frame);
}

void ModelrunnerBoard::boot() {
    pty.write("\r\nExecuTorch Modelrunner Ready\r\n");
    for (;;) {
        for (char last = 0, next = 0; last != '\x55' || next != '\xAA';)
            last = std::exchange(next, read(1)[0]);
        const std::string header = read(5);
        std::uint32_t size = 0;
        std::memcpy(&size, &header[1], sizeof size);
        if (size > 1 << 20) continue;  // with no answer
        const std::string payload = read(size);
        if (read(2) == ccittOf(header + payload)) {
            handle(header[0], payload);
        } else {
            send(0xC0, "\x01");
        }
    }
}

void ModelrunnerBoard::handle(std::uint8_t command, const std::string& payload) {
    if (command == 0x01) {
        const std::uint8_t error = load(payload);
        error == 0 ? send(0x81, "") : send(0xC0, littleEndian(error) + "load_model");
    } else if (command == 0x02 && !program_) {
        send(0xC0, "\x08no model");
    } else if (command == 0x02 && payload.size() > 256 << 10) {
        send(0xC0, "\x05load_input");
    } else if (command == 0x02) {
        input_ = Bytes::own(payload);
        send(0x81, "");
    } else if (command == 0x03) {
        input_ ? run() : send(0xC0, "\x08no input");
    } else if (command == 0x04) {
        // With a model, the firmware lists its tensors here. Our client does not read that.
        send(0x82,
             program_ ? '\x01' + formOf(*program_, firstPlanOf(*program_).inputs()->Get(0)) : "");
    } else {
        send(0xC0, "\x02unknown cmd");
    }
}

std::uint8_t ModelrunnerBoard::load(const std::string& bytes) {
    program_ = input_ = std::nullopt;
    if (bytes.size() > 384 << 10) return 0x03;
    const Bytes program = Bytes::copyOf(std::as_bytes(std::span(bytes)));
    if (bytes.size() < 8 || !executorch_flatbuffer::ProgramBufferHasIdentifier(program.data()))
        return 0x10;
    if (!runtime_->run({.program = {program}, .timedRuns = 0}, {})) return 0x14;
    program_ = program;
    return 0;
}

void ModelrunnerBoard::run() {
    ++runs;
    std::string result = littleEndian(microseconds);
    Job job{.program = {*program_}, .sampleCount = 1, .threads = 1, .timedRuns = 0};
    job.inputsOf = [&](std::size_t /*index*/) { return std::vector{*input_}; };
    job.takeOutputs = [&](std::size_t /*index*/, const std::vector<Bytes>& outputs) {
        result += static_cast<char>(outputs.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            result += formOf(*program_, firstPlanOf(*program_).outputs()->Get(i));
            result += littleEndian<std::uint32_t>(outputs[i].size());
            result += outputs[i].text();
        }
        return Result<void>();
    };
    if (!runtime_->run(job, {}) || result.size() > 260 << 10) {
        send(0xC0, "\x07run");
        return;
    }
    input_.reset();
    send(0x83, result);
}

}  // namespace lowerdeck::test
