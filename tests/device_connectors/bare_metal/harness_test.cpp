#include <sys/resource.h>

#include <csignal>
#include <numeric>

#include "device_connectors/bare_metal/serial_port.h"
#include "device_connectors/harness/lowerdeck_wire.h"
#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/bare_metal/pty_board.h"
#include "tests/device_connectors/suite/tiny_program.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Floats = std::vector<float>;

/// While it lives, this process cannot write more than a byte to a file.
class FullDisk {
public:
    FullDisk() {
        ::getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit oneByte{1, usual_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &oneByte);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        ::setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    sighandler_t handler_ = std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual_{};
};

class SerialRig : public Rig {
public:
    DeviceSettings settings() override {
        DeviceSettings settings = board_.settings();
        settings.options["flash-timeout"] = "3";
        return settings;
    }

    std::string symptom(Fault fault, Step step) override {
        const bool flashing = step == Step::Send;
        switch (fault) {
            case Fault::DroppedLink: return step <= Step::Send ? "no serial port" : "was lost";
            case Fault::KilledRunner:
                if (step == Step::Probe) return "";  // flashing starts it again
                return flashing ? "flash command did not finish.*killed" : "board restarted";
            case Fault::Hang:
                return flashing ? "flash command did not finish" : "did not answer for 2 s";
            case Fault::FullDisk: return flashing ? "lowerdeck/model.pte.*File too large" : "";
            case Fault::Garbage: return "only garbage came from the serial port";
        }
        return {};
    }

    void inject(Fault fault, Step step) override {
        const Path& folder = board_.folder.path;
        if (fault == Fault::DroppedLink) {
            board_.pty.unplug();
        } else if (fault == Fault::Garbage) {
            board_.babbling =
                step == Step::Run ? PtyBoard::Babble::WithoutFrames : PtyBoard::Babble::InFrames;
        } else if (fault == Fault::FullDisk) {
            fullDisk_.emplace();
        } else if (step == Step::Send) {
            must(writeFileAtomically(folder / "trouble.sh",
                                     fault == Fault::Hang ? "sleep 60" : "kill -KILL $$"));
        } else if (fault == Fault::Hang) {
            board_.silent = true;
        } else {
            board_.restart();
        }
    }

    void mend() override {
        board_.pty.plug();
        board_.silent = false;
        board_.babbling = PtyBoard::Babble::None;
        fs::remove(board_.folder.path / "trouble.sh");
        fullDisk_.reset();
    }

    std::vector<int> processes() override { return processesMentioning(board_.folder.path); }

private:
    PtyBoard board_;
    std::optional<FullDisk> fullDisk_;
};

INSTANTIATE_TEST_SUITE_P(Serial, DeviceSuite, testing::Values(rigOf<SerialRig>()));

class Harness : public testing::Test {
protected:
    Result<JobReport> run() { return must(openDeviceWith(settings))->run(sums.job, {}); }

    /// Sums of `size` elements, so that tensors take many frames.
    void makeLong(int size) {
        const Port port{.shape = {size}, .bytes = size * sizeof(float)};
        sums.job.program = {serialize({addMethod(size)})};
        sums.job.facts.inputs = {port, port};
        sums.job.facts.outputs = {port};
        sums.job.facts.memory.planned = 2 * port.bytes;
        sums.job.inputsOf = [size](std::size_t index) -> Result<std::vector<Bytes>> {
            Floats counting(size);
            std::iota(counting.begin(), counting.end(), 0.0F);
            return std::vector{Bytes::own(counting), Bytes::own(Floats(size, index + 0.25F))};
        };
    }

    PtyBoard board;
    DeviceSettings settings = board.settings();
    Sums sums;
};

TEST(Wire, HasZlibsChecksumAndLeavesTextAlone) {
    EXPECT_EQ(wire::crc32("123456789", 9), 0xCBF43926);
    wire::Frame frame(wire::Kind::Write, 0x0D0AC0C1);
    for (int byte = 0; byte < 256; ++byte) frame.put(&byte, 1);
    std::string sent;
    frame.encode([&](std::uint8_t byte) { sent += static_cast<char>(byte); });
    EXPECT_EQ(sent.find_first_of("\r\n\x11\x13"), std::string::npos);

    const auto decode = [](const std::string& stream, std::string& text) {
        wire::Decoder decoder;
        int whole = 0;
        for (const char byte : stream) {
            const wire::Decoder::Event event = decoder.feed(byte);
            if (event == wire::Decoder::Event::Text) text += byte;
            if (event == wire::Decoder::Event::Whole)
                whole += decoder.frame().restSize() == 256 ? 1 : 100;
        }
        return whole;
    };
    std::string text;
    EXPECT_EQ(decode("größe\n" + sent + "模型", text), 1);
    EXPECT_EQ(text, "größe\n模型");
    for (std::size_t at = 0; at < sent.size(); ++at) {
        EXPECT_EQ(decode(std::string(sent).erase(at, 1) + sent, text), 1) << at;
    }
}

TEST_F(Harness, GivesOutputsCyclesAndATrace) {
    board.board.npuCycles = [] {
        static std::uint64_t count = 0;
        return count += 700;
    };
    sums.job.tracedRuns = 20;
    const JobReport report = must(run());
    EXPECT_THAT(sums.outputs, ElementsAre(Floats{11, 21}, Floats{12, 21}));
    EXPECT_EQ(report.latencies.size(), 4);
    EXPECT_EQ(report.counters.at("NPU cycles"), 700);
    EXPECT_GT(report.counters.at("Method pool bytes used"), 32);
    EXPECT_EQ(report.tracedRuns, 3);
    EXPECT_EQ(report.traceClockHz, 1e9);
    EXPECT_THAT(report.etdump.text(), HasSubstr("OPERATOR_CALL"));
    EXPECT_THAT(report.warnings, testing::IsEmpty());
}

TEST_F(Harness, TurnsCyclesIntoTimeAcrossTheCountersWrap) {
    board.board.cycles = []() -> std::uint64_t {
        static std::uint32_t count = 0;
        return count += 3'000'000'000;
    };
    board.board.clockHz = 400'000'000;
    const JobReport report = must(run());
    EXPECT_THAT(report.latencies, testing::AllOf(testing::SizeIs(4), testing::Each(7500ms)));
    EXPECT_EQ(report.counters.at("CPU cycles"), 3e9);
}

TEST_F(Harness, GivesCyclesButNoTimeWithoutAClock) {
    board.board.clockHz = 0;
    const JobReport report = must(run());
    EXPECT_THAT(report.latencies, testing::IsEmpty());
    EXPECT_GT(report.counters.at("CPU cycles"), 0);
    EXPECT_THAT(report.warnings.at(0).message(), HasSubstr("gives the clock"));
}

TEST_F(Harness, NoticesATraceClockThatTheFirmwareMisstates) {
    makeLong(20'000);
    board.board.traceClockHz = 1'000'000;
    sums.job.tracedRuns = 3;
    const JobReport report = must(run());
    EXPECT_GT(report.traceClockHz, 0.5e9);
    EXPECT_THAT(report.warnings.at(0).message(), HasSubstr("not the 1000000 Hz"));
}

TEST_F(Harness, TakesNoTimesFromASimulator) {
    settings.options["simulator"] = "Renode";
    sums.job.tracedRuns = 1;
    EXPECT_EQ(must(must(openDeviceWith(settings))->probe({})).simulator, "Renode");
    const JobReport report = must(run());
    EXPECT_EQ(sums.outputs.size(), 2);
    EXPECT_TRUE(report.latencies.empty() && report.etdump.empty());
}

TEST_F(Harness, IsExactThoughBytesAreDroppedAlteredAndEchoed) {
    constexpr int size = 1000;
    makeLong(size);
    board.echoes = true;
    board.lossRate = 0.002;
    sums.job.sampleCount = 5;
    sums.job.tracedRuns = 1;
    const JobReport report = must(run());
    ASSERT_EQ(sums.outputs.size(), 5);
    for (std::size_t index = 0; index < sums.outputs.size(); ++index) {
        Floats expected(size);
        std::iota(expected.begin(), expected.end(), index + 0.25F);
        EXPECT_EQ(sums.outputs[index], expected);
    }
    EXPECT_GT(board.harmedBytes, 300);
    EXPECT_THAT(report.warnings.back().message(), HasSubstr("had to be sent again"));
}

/// The method adds its input to a tensor that it keeps, so a second run of a sample would show.
TEST_F(Harness, RunsARepeatedRequestOnce) {
    const TinyMethod counting{.values = {TinyTensor{{2}, 0}, TinyTensor{{2}, 16}, std::int64_t{1}},
                              .inputs = {0},
                              .outputs = {1},
                              .calls = {{"aten::add", {0, 1, 2, 1}}},
                              .arenaSize = 32};
    sums.job.program = {serialize({counting})};
    sums.job.facts.inputs.pop_back();
    sums.job.sampleCount = 40;
    sums.job.inputsOf = [](std::size_t) -> Result<std::vector<Bytes>> {
        return std::vector{Bytes::own(Floats{1, 2})};
    };
    board.lossRate = 0.005;
    for (int round = 0; round < 2; ++round) {
        sums.outputs.clear();
        must(run());
        EXPECT_EQ(sums.outputs.back(), (Floats{40, 80}));
        settings.options.erase("flash");
    }
    EXPECT_GT(board.harmedBytes, 50);
}

TEST_F(Harness, NeverRunsAnotherProgramThanTheJobs) {
    must(run());
    sums.outputs.clear();
    makeLong(3);
    settings.options["flash"] = "true";
    EXPECT_THAT(errorOf(run()), HasSubstr("another program; the flash command must"));
    settings.options.erase("flash");
    EXPECT_THAT(errorOf(run()), HasSubstr("the board holds another program; flash it"));
    EXPECT_THAT(sums.outputs, testing::IsEmpty());
}

TEST_F(Harness, FlashesEachTimeUnlessToldToReuse) {
    must(run());
    must(run());
    EXPECT_EQ(board.flashes, 2);
    settings.options["reuse"] = "yes";
    EXPECT_EQ(must(run()).programBytesSent, 0);
    EXPECT_EQ(board.flashes, 2);
    makeLong(3);
    must(run());
    EXPECT_EQ(board.flashes, 3);
}

TEST_F(Harness, WaitsForAPortThatVanishesAsTheBoardRestarts) {
    board.silent = true;
    const std::jthread restarting([&](const std::stop_token& stop) {
        while (board.flashes == 0 && !stop.stop_requested()) std::this_thread::sleep_for(1ms);
        std::this_thread::sleep_for(100ms);
        board.pty.unplug();
        std::this_thread::sleep_for(100ms);
        board.silent = false;
        board.pty.plug();
    });
    must(run());
    EXPECT_EQ(sums.outputs.size(), 2);
}

TEST_F(Harness, TellsTheProbeWhatTheFirmwareHas) {
    board.board.target = "Ethos-U55-256";
    board.board.runtime = "1.5.1";
    must(run());
    settings.options.erase("flash");
    const DeviceInfo info = must(must(openDeviceWith(settings))->probe({}));
    EXPECT_THAT(info.targets, ElementsAre("ethos-u55-256"));
    EXPECT_EQ(info.runtime, "1.5.1");
    EXPECT_THAT(info.kernels, testing::IsSupersetOf({"aten::add.out", "aten::zeros.out"}));
    EXPECT_EQ(info.memoryBytes, 1280);

    sums.job.facts.target = "ethos-u55-128";
    sums.job.facts.backends = {"EthosUBackend"};
    EXPECT_THAT(errorOf(run()),
                HasSubstr("for ethos-u55-128, and the board's firmware runs ethos-u55-256"));
}

TEST_F(Harness, NamesWhatTheFirmwareLacks) {
    sums.job.program = {serialize({unaryMethod("mine::double")})};
    sums.job.facts.kernels = {"mine::double.out"};
    EXPECT_THAT(errorOf(run()), HasSubstr("has no kernel for mine::double.out"));

    TinyMethod delegated = addMethod();
    delegated.backends = sums.job.facts.backends = {"NeutronBackend"};
    sums.job.program = {serialize({delegated})};
    EXPECT_THAT(errorOf(run()), HasSubstr("has no delegate NeutronBackend"));
}

TEST_F(Harness, NamesAPoolThatIsTooSmall) {
    board.methodPoolBytes = 96;
    EXPECT_THAT(errorOf(run()), HasSubstr("method pool of 96 bytes is too small"));
}

TEST_F(Harness, RefusesWhatDoesNotFitTheBoardBeforeFlashing) {
    settings.options["board"] = "mimxrt700-evk";
    sums.job.facts.memory.planned = 8 << 20;
    EXPECT_THAT(errorOf(run()), HasSubstr("bytes of RAM, and NXP MIMXRT700-EVK has 7864320"));
    sums.job.facts.target = "ethos-u55-128";
    sums.job.facts.backends = {"EthosUBackend"};
    EXPECT_THAT(errorOf(run()),
                HasSubstr("is for ethos-u55-128, and NXP MIMXRT700-EVK runs imxrt700"));
    EXPECT_FALSE(fs::exists(board.folder.path / "lowerdeck"));
}

TEST_F(Harness, ShowsWhyTheFlashCommandFailed) {
    settings.options["flash"] = "seq 100; echo 'main.c:3: error: oops' >&2; exit 3";
    EXPECT_THAT(errorOf(run()), HasSubstr("code 3: 97 | 98 | 99 | 100 | main.c:3: error: oops"));
    EXPECT_TRUE(
        must(readFile(board.folder.path / "lowerdeck/flash.log")).text().starts_with("1\n2\n"));
}

TEST_F(Harness, ExportsIntoItsOwnFolderAlone) {
    const Path theirs = board.folder.path / "model_pte.h";
    must(writeFileAtomically(theirs, "theirs"));
    must(run());
    EXPECT_EQ(must(readFile(theirs)).text(), "theirs");
}

TEST_F(Harness, ExplainsAPortThatCannotBeUsed) {
    const bare_metal::Stream terminal =
        must(bare_metal::SerialAddress{board.folder.path / "tty"}.open({}));
    EXPECT_THAT(errorOf(must(openDeviceWith(settings))->probe({})),
                HasSubstr("another program is using"));
    must(writeFileAtomically(board.folder.path / "file", ""));
    settings.url = "serial://" + (board.folder.path / "file").native();
    EXPECT_THAT(errorOf(must(openDeviceWith(settings))->probe({})),
                HasSubstr("is not a serial port"));
    settings.options["baud"] = "12345";
    EXPECT_THAT(errorOf(openDeviceWith(settings)), HasSubstr("12345 baud is not one of 9600"));
    EXPECT_THAT(errorOf(openDevice("serial://ttyACM0")), HasSubstr("such as /dev/ttyACM0"));
}

TEST(SerialPorts, AreFoundUnderTheirLastingNames) {
    const TemporaryFolder root;
    for (const char* folder : {"dev/serial/by-id", "sys/class/tty/ttyS0", "sys/class/tty/ttyACM0",
                               "sys/class/tty/ttyUSB1", "sys/usb/1-2/1-2:1.0"}) {
        create_directories(root / folder);
    }
    fs::create_symlink("../../ttyACM0", root / "dev/serial/by-id/usb-NXP_MCU-LINK");
    fs::create_symlink(root / "sys/usb/1-2/1-2:1.0", root / "sys/class/tty/ttyACM0/device");
    must(writeFileAtomically(root / "sys/usb/1-2/product", "MCU-LINK\n"));
    const std::vector<bare_metal::SerialPort> ports = bare_metal::findSerialPorts(root.path());
    ASSERT_EQ(ports.size(), 2);
    EXPECT_EQ(ports[0].path, root / "dev/serial/by-id/usb-NXP_MCU-LINK");
    EXPECT_EQ(ports[0].product, "MCU-LINK");
    EXPECT_EQ(ports[1].path, root / "dev/ttyUSB1");
}

}  // namespace
}  // namespace lowerdeck::test
