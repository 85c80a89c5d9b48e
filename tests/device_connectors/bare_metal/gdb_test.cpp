#include <csignal>

#include <nlohmann/json.hpp>

#include "device_connectors/bare_metal/gdb_packets.h"
#include "device_connectors/formats/elf_file.h"
#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/bare_metal/probe_server.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Floats = std::vector<float>;

class PyOcdRig : public Rig {
public:
    DeviceSettings settings() override { return server_.settings(); }

    std::string symptom(Fault fault, Step step) override {
        const char* lost = "connection to the GDB server at 127.0.0.1:[0-9]+ was lost";
        switch (fault) {
            case Fault::DroppedLink: return lost;
            case Fault::KilledRunner:
                if (step == Step::Fetch) return "";  // all has been read by then
                return step == Step::Probe ? lost : "did not reset.*check the board's power";
            case Fault::Hang: return "GDB server.*did not answer for 2 s";
            case Fault::FullDisk: return "";
            case Fault::Garbage: return "sent garbage";
        }
        return {};
    }

    void inject(Fault fault, Step /*step*/) override {
        server_.dropping = fault == Fault::DroppedLink;
        server_.setPower(fault != Fault::KilledRunner);
        server_.silent = fault == Fault::Hang;
        server_.babbling = fault == Fault::Garbage;
    }

    void mend() override { inject(Fault::FullDisk, Step::Probe); }
    std::vector<int> processes() override { return processesMentioning(server_.folder.path); }

private:
    ProbeServer server_{"pyocd"};
};

class QemuRig : public Rig {
public:
    DeviceSettings settings() override { return {.url = "qemu://" + board_.native()}; }

    std::string symptom(Fault fault, Step step) override {
        if (step == Step::Probe) return "";  // QEMU has yet to start
        if (fault == Fault::KilledRunner) return "connection to QEMU was lost";
        return fault == Fault::Hang ? "QEMU did not answer for 2 s" : "";
    }

    void inject(Fault fault, Step /*step*/) override {
        for (const int process : processes())
            ::kill(process, fault == Fault::Hang ? SIGSTOP : SIGKILL);
    }

    void mend() override {}
    std::vector<int> processes() override { return processesMentioning(folder_.path); }
    [[nodiscard]] bool givesTimes() const override { return false; }

private:
    AwkwardFolder folder_;
    Path board_ = makeAdderBoard(folder_.path);
};

std::vector<MakeRig> onlyIf(bool possible, const MakeRig& rig) {
    return possible ? std::vector{rig} : std::vector<MakeRig>();
}

INSTANTIATE_TEST_SUITE_P(PyOcd, DeviceSuite,
                         testing::ValuesIn(onlyIf(ProbeServer::isInstalled("pyocd"),
                                                  rigOf<PyOcdRig>())));
INSTANTIATE_TEST_SUITE_P(Qemu, DeviceSuite,
                         testing::ValuesIn(onlyIf(canEmulate(), rigOf<QemuRig>())));

TEST(GdbPackets, FollowTheProtocol) {
    EXPECT_EQ(gdb::framed("qSupported"), "$qSupported#37");
    EXPECT_EQ(gdb::expanded("0* 1}]"), "00001}");
    EXPECT_EQ(gdb::escaped("a$#*}"), "a}\x04}\x03}\n}]");
    EXPECT_EQ(gdb::crc("123456789"), 0x0376E6E7);
    EXPECT_EQ(gdb::fromHex("4aFF"), "J\xFF");
    for (const char* text : {"E01", "xxxx", "-1"}) EXPECT_EQ(gdb::fromHex(text), std::nullopt);
}

TEST(GdbSettings, AreCheckedWithoutConnecting) {
    const auto problem = [](const std::string& url, const std::string& board) {
        return errorOf(openDeviceWith({.url = url, .options = {{"board", board}}}));
    };
    EXPECT_THAT(problem("gdb://bench:3333", ""), HasSubstr("needs the option 'board'"));
    EXPECT_THAT(problem("gdb://bench:3333", "zephyr"), HasSubstr("has no \"debug\" addresses"));
    EXPECT_THAT(problem("gdb://bench:3333", "galaxy-s23"), HasSubstr("not a microcontroller"));
    for (const char* url :
         {"gdb://bench", "gdb://bench:0", "gdb://bench:70000", "gdb://bench:33x"}) {
        EXPECT_THAT(problem(url, "corstone-300"), HasSubstr("is no host and port"));
    }
    EXPECT_EQ(problem("gdb://[::1]:3333/", "corstone-300"), "no error");
    EXPECT_THAT(problem("qemu://corstone-320", ""), HasSubstr("has no \"qemu_machine\""));
}

class Gdb : public testing::Test {
protected:
    void SetUp() override {
        if (!ProbeServer::isInstalled(serverName()))
            GTEST_SKIP() << "it needs QEMU, arm-none-eabi-gcc and " << serverName();
        settings = server.emplace(serverName()).settings();
    }

    [[nodiscard]] virtual std::string serverName() const { return "pyocd"; }
    Result<JobReport> run(const Job& job) { return must(openDeviceWith(settings))->run(job, {}); }

    void extendBoard(const std::string& keys) {
        const Path file = server->folder.path / "changed.json";
        must(writeFileAtomically(
            file, R"({"format": "lowerdeck-board", "version": 1, "extends": "adder.json", )" +
                      keys + "}"));
        settings.options["board"] = file;
    }

    std::optional<ProbeServer> server;
    DeviceSettings settings;
    Sums sums;
};

class QemusGdb : public Gdb {
    [[nodiscard]] std::string serverName() const override { return "qemu"; }
};

class OpenOcdsGdb : public Gdb {
    [[nodiscard]] std::string serverName() const override { return "openocd"; }
};

TEST_F(OpenOcdsGdb, WaitsForTheLastClientToBeGone) {
    std::optional last(server->connect());
    must(last->write("+", {2s}));
    const std::jthread leaving([&] {
        std::this_thread::sleep_for(300ms);
        last.reset();
    });
    EXPECT_EQ(errorOf(must(openDeviceWith(settings))->probe({})), "no error");
}

class ProbesGdb : public Gdb, public testing::WithParamInterface<std::string> {
    [[nodiscard]] std::string serverName() const override { return GetParam(); }
};

INSTANTIATE_TEST_SUITE_P(Real, ProbesGdb, testing::Values("pyocd", "openocd"),
                         [](const auto& each) { return each.param; });

/// OpenOCD's work area is where the program lies, and pyOCD's is on the firmware's constants.
TEST_P(ProbesGdb, LoadsLargeProgramsWithoutDamageFromTheServersOwnRoutines) {
    const std::unique_ptr<Device> device = must(openDeviceWith(settings));
    server->keepingAlive = true;
    for (const char filler : {'$', '}'}) {
        Sums large({3});
        large.job.program.push_back(Bytes::own(std::string(9000, filler)));
        large.job.timedRuns = 1;
        const JobReport report = must(device->run(large.job, {}));
        EXPECT_THAT(large.outputs, ElementsAre(Floats{13, 21}));
        EXPECT_THAT(report.latencies, ElementsAre(2ms));
    }
}

TEST_P(ProbesGdb, BelievesOnlyAResetThatTheCoreShows) {
    for (const auto& [command, symptom] :
         {std::pair("nonsense", "on 'nonsense' \\(.*command.*nonsense"),
          std::pair("halt", "did not reset and halt the core on 'halt'"),
          std::pair("reset", "on 'reset' \\(the core runs on\\)")}) {
        settings.options["reset"] = command;
        EXPECT_THAT(errorOf(run(sums.job)), testing::ContainsRegex(symptom));
    }
    EXPECT_THAT(sums.outputs, testing::IsEmpty());
}

TEST_F(Gdb, LeavesTheFirmwareAloneUntilOverwritingIsAgreedTo) {
    settings.options.erase("overwrite");
    EXPECT_THAT(errorOf(run(sums.job)), HasSubstr("would overwrite the board's firmware"));
    EXPECT_EQ(server->erasedBlocks, 0);
}

/// The firmware only adds. Without its kernel's name, nothing shows that before it runs.
TEST_F(Gdb, DoctorStopsAtSendUntilOverwritingIsAllowedAndThenFindsTheBoardFaulty) {
    const auto cli = [&](std::vector<std::string> arguments) {
        return must(runCommand({.program = binaryDir() / "bin/lowerdeck-cli",
                                .arguments = std::move(arguments),
                                .environment = {{"XDG_CONFIG_HOME", server->folder.path}}}));
    };
    const auto lastFinding = [&] {
        const auto json = nlohmann::json::parse(cli({"doctor", "--device", "b", "--json"}).output);
        return json["findings"].back().dump();
    };
    extendBoard(R"("targets": ["cpu"], "cortex_m_kernels": "none")");
    std::string unnamed(must(readFile(server->folder.path / "adder, 1.elf")).text());
    unnamed.replace(unnamed.find("aten::add.out"), 6, 6, ' ');
    must(writeFileAtomically(server->folder.path / "adder, 1.elf", unnamed));
    cli({"devices", "add", "b", settings.url, "--device-option",
         "board=" + settings.option("board")});
    EXPECT_THAT(lastFinding(), testing::AllOf(HasSubstr("b: send"), HasSubstr("devices allow")));
    EXPECT_EQ(server->erasedBlocks, 0);
    EXPECT_EQ(cli({"devices", "allow", settings.url}).exitCode, 2);
    EXPECT_EQ(cli({"devices", "allow", "local"}).exitCode, 2);
    EXPECT_EQ(cli({"devices", "allow", "b"}).exitCode, 0);
    EXPECT_THAT(lastFinding(), testing::AllOf(HasSubstr("b: run"), HasSubstr("b is faulty")));
}

TEST_F(Gdb, FlashesOnceAndReadsTheConsolesFigures) {
    const std::unique_ptr<Device> device = must(openDeviceWith(settings));
    const DeviceInfo info = must(device->probe({}));
    EXPECT_EQ(info.processor, "Cortex-M55");
    EXPECT_EQ(info.simulator, "");
    EXPECT_THAT(info.kernels, ElementsAre("aten::add.out"));
    EXPECT_EQ(server->erasedBlocks, 0);

    const JobReport report = must(device->run(sums.job, {}));
    EXPECT_THAT(sums.outputs, ElementsAre(Floats{11, 21}, Floats{12, 21}));
    EXPECT_THAT(report.latencies, ElementsAre(2ms, 2ms, 2ms, 2ms));  // 64,000 cycles at 32 MHz
    EXPECT_EQ(report.counters.at("NPU cycles"), 1234);
    EXPECT_EQ(report.programBytesSent, sums.job.program[0].size());
    const int erased = server->erasedBlocks;
    EXPECT_GT(erased, 1);
    EXPECT_EQ(must(device->run(sums.job, {})).programBytesSent, 0);
    EXPECT_EQ(server->erasedBlocks, erased);
}

TEST_F(QemusGdb, GivesNoFiguresThoughItsConsolePrintsThem) {
    settings.options.erase("overwrite");
    EXPECT_THAT(must(must(openDeviceWith(settings))->probe({})).simulator,
                HasSubstr("Ethos-U simulator"));
    const JobReport report = must(run(sums.job));
    EXPECT_EQ(sums.outputs.size(), 2);
    EXPECT_THAT(report.log, HasSubstr("64000 CPU cycles"));
    EXPECT_TRUE(report.latencies.empty() && report.counters.empty());
}

TEST_F(QemusGdb, LoadsArmsFirmwareIntoABlankCore) {
    settings.options["board"] = "corstone-300";
    const std::unique_ptr<Device> device = must(openDeviceWith(settings));
    const Result<DeviceInfo> info = device->probe({});
    if (!info && info.error().kind == ErrorKind::MissingTool && std::getenv("CI") == nullptr) {
        GTEST_SKIP() << info.error().message();
    }
    EXPECT_THAT(must(info).kernels, testing::IsSupersetOf({"aten::add.out", "aten::zeros.out",
                                                           "cortex_m::softmax.out"}));
    const JobReport report = must(device->run(sums.job, {}));
    EXPECT_THAT(sums.outputs, ElementsAre(Floats{11, 21}, Floats{12, 21}));
    EXPECT_THAT(report.log, HasSubstr("Ethos-U Evaluation Kit"));
}

TEST_F(Gdb, RunsWithoutAConsoleAndSaysWhatIsMissing) {
    settings.options.erase("console");
    const JobReport report = must(run(sums.job));
    EXPECT_EQ(sums.outputs.size(), 2);
    EXPECT_THAT(report.warnings.at(0).message(), HasSubstr("set the option 'console'"));
}

TEST_P(ProbesGdb, ExplainsAFirmwareThatMisbehavesAndShowsNoEarlierOutput) {
    for (const auto& [input, symptom] :
         {std::pair(-1.0F, "did not finish in 2 s, and hangs in spin"),
          std::pair(-2.0F, "crashed, in HardFault_Handler"),
          std::pair(-3.0F, "ended without writing its outputs to 0x93000000"),
          std::pair(-4.0F, "its console says: E [executorch:method.cpp:1] it went wrong")}) {
        Sums failing({1, input});
        failing.job.timeout = 2s;
        EXPECT_THAT(errorOf(run(failing.job)), HasSubstr(symptom));
        EXPECT_EQ(failing.outputs.size(), 1);
    }
}

TEST_F(Gdb, AcceptsAnOutputThatEqualsItsMark) {
    const Bytes mark = Bytes::own(std::string(8, '\xA5'));
    sums.job.inputsOf = [&](std::size_t) -> Result<std::vector<Bytes>> {
        return std::vector{Bytes::zeros(8), mark};
    };
    must(run(sums.job));
    EXPECT_EQ(Bytes::own(sums.outputs.at(0)), mark);
}

TEST_F(Gdb, RefusesWhatCannotRunBeforeSendingAnything) {
    const auto problem = [&](const std::function<void(ProgramFacts&)>& change) {
        Job job = sums.job;
        change(job.facts);
        return errorOf(run(job));
    };
    EXPECT_THAT(problem([](auto& facts) { facts.kernels = {"aten::mul.out"}; }),
                HasSubstr("has no kernel for aten::mul.out"));
    EXPECT_THAT(problem([](auto& facts) { facts.backends = {"XnnpackBackend"}; }),
                HasSubstr("needs the delegate XnnpackBackend"));
    EXPECT_THAT(problem([](auto& facts) { facts.memory.planned = 3 << 20; }),
                HasSubstr("of method pool"));
    EXPECT_THAT(problem([](auto& facts) { facts.memory.scratch = 33 << 20; }),
                HasSubstr("of temp pool"));
    EXPECT_THAT(problem([](auto& facts) { facts.memoryMode = "Dedicated_Sram"; }),
                HasSubstr("memory mode Dedicated_Sram"));
    EXPECT_THAT(problem([](auto& facts) { facts.outputs[0].bytes = 17 << 20; }),
                HasSubstr("bytes for the outputs"));
    EXPECT_THAT(problem([](auto& facts) { facts.hasState = true; }), HasSubstr("keeps state"));
    EXPECT_THAT(problem([](auto& facts) { facts.methodIndex = 1; }), HasSubstr("first method"));
    extendBoard(R"("cpu": "Cortex-M85")");
    EXPECT_THAT(errorOf(must(openDeviceWith(settings))->probe({})),
                HasSubstr("attached to a Cortex-M55, and changed has a Cortex-M85"));
    extendBoard(R"("debug": {"finished": "done"})");
    EXPECT_THAT(errorOf(run(sums.job)), HasSubstr("stops at 'done'"));
    extendBoard(R"("debug": {"program": {"address": "0x90000010", "size": "1 MiB"}})");
    EXPECT_THAT(errorOf(run(sums.job)), HasSubstr("whole blocks of 1024 bytes"));
    EXPECT_EQ(server->erasedBlocks, 0);
}

TEST_F(Gdb, NoticesAnAddressWithNoMemory) {
    extendBoard(R"("debug": {"inputs": {"address": "0x0F000000", "size": 64}})");
    EXPECT_THAT(errorOf(run(sums.job)), testing::ContainsRegex("memory at 0xf000000"));
}

TEST_F(Gdb, RefusesAnElfFileThatIsCutShortOrForeign) {
    const Bytes whole = must(readFile(server->folder.path / "adder, 1.elf"));
    const Path cut = server->folder.path / "cut.elf";
    for (std::size_t size = 0; size < whole.size(); size += size < 200 ? 7 : 499) {
        const Bytes start = whole.slice(0, size);
        must(writeFileAtomically(cut, std::span(&start, 1), Durability::Cached));
        EXPECT_THAT(errorOf(ElfFile::readFirmware(cut)), HasSubstr("cannot read the firmware"));
    }
    EXPECT_THAT(errorOf(ElfFile::readFirmware("/proc/self/exe")), HasSubstr("not for a 32-bit"));
}

}  // namespace
}  // namespace lowerdeck::test
