// The way from a .tflite file to a program for the board, with stand-ins for NXP's converter and
// runtime. It shows that we keep to their contract, not that NXP's converter accepts our files.

#include <cstdlib>
#include <future>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/resident/local_device.h"
#include "tests/compiler_core/backends/neutron/support.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;

/// Equal sizes and no symmetry, so that a swap of inputs or of outputs changes the answer.
/// The runtime takes a tensor of one channel only if it is labelled as contiguous.
const char* const twoWays = R"(%x = input : float32[1,4,3,3]
                               %y = input : float32[1,4,3,3]
                               %z = input : float32[1,1,6,6]
                               %w = weights [4,4,1,1]
                               %b = weights [4]
                               %d = sub %x %y from sub
                               %c = conv2d %d %w %b from conv
                               %f = reshape %c {shape=[1,36]} from flatten
                               %s = softmax %f {dim=1} from softmax
                               %t = tanh %z from tanh
                               return %d %c %s %t)";

Path standIn() {
    return sourceDir() / "tests/compiler_core/backends/neutron/stand_in";
}

class NeutronConverter : public testing::Test {
protected:
    void SetUp() override {
        const SimulatorSetup liteRt = must(findSimulator("LiteRtBackend")->setUp(toolbox(), {}));
        for (const auto& [name, value] : liteRt.environment) set(name, value);
        set("PYTHONPATH", standIn().string() + ":" + (toolbox().installed / "litert").string());
        set("PYTHONDONTWRITEBYTECODE", "1");
        set("LOWERDECK_NEUTRON_PYTHON", python());
        set("LOWERDECK_NEUTRON_SDK", "");
        set("LOWERDECK_NEUTRON_TIMEOUT", "");
    }

    void TearDown() override {
        for (const auto& [name, value] : before_)
            value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
    }

    void set(const std::string& name, const std::string& value) {
        const char* old = std::getenv(name.c_str());
        before_.try_emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
        ::setenv(name.c_str(), value.c_str(), 1);
    }

    /// An SDK folder that holds the command line.
    Path unpackSdk(const std::string& program) {
        const Path file = folder / "an SDK/bin" / program;
        create_directories(file.parent_path());
        must(writeFileAtomically(
            file, fmt::format("#!/bin/sh\nexec '{}' '{}' \"$@\"\n", python().string(),
                              (standIn() / "converter.py").string())));
        permissions(file, std::filesystem::perms::owner_all);
        set("LOWERDECK_NEUTRON_PYTHON", "");
        return folder / "an SDK";
    }

    [[nodiscard]] Plan planOf(const Recipe& how) const { return must(planFor(model, how, inputs)); }

    [[nodiscard]] Result<Plan> convert(const Progress& progress = {}) const {
        VendorCache cache;
        return runVendorCompilers(planOf(recipe), recipe, toolbox(), cache, progress);
    }

    [[nodiscard]] Samples simulated() const { return execute(planOf(recipe), recipe, inputs); }

    [[nodiscard]] Samples onTheStandIn(const Plan& plan) const {
        return execute(plan, inputs, *openLocalDevice(must(findLocalRunner())),
                       {binaryDir() / "tests/libneutron_stand_in.so"});
    }

    static StoredDelegate delegateOf(const Plan& plan) {
        return must(readProgram(bytesOf(plan))).methods.at(0).delegates.at(0);
    }

    Model model = modelWithWeights(twoWays);
    Samples inputs = randomSamples(model.graph, 3);
    Recipe recipe = rt700();
    TemporaryFolder folder;

private:
    std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(NeutronConverter, ThePayloadRunsInEveryDimOrderAndInputType) {
    for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
        for (const bool integerIo : {false, true}) {
            recipe = rt700(order, integerIo);
            const Samples outputs = onTheStandIn(must(convert()));
            EXPECT_EQ(outputs, simulated());
            EXPECT_LE(worstError(outputs, interpret(model.graph, inputs)), 0.05);
        }
    }
}

TEST_F(NeutronConverter, TheHeaderHasTheFlagsAndMapsOfTheReorderedTensors) {
    recipe = rt700(DimOrder::ChannelsLast, /*integerIo=*/true);
    const StoredDelegate delegate = delegateOf(must(convert()));
    EXPECT_EQ(delegate.id, "NeutronBackend");
    const std::string_view header = delegate.payload.text().substr(0, 18);
    EXPECT_THAT(header, testing::ElementsAreArray({3, 4, 3,              // counts
                                                   1, 1, 1, 1, 0, 1, 1,  // flags
                                                   2, 1, 0, 3, 2, 1, 0,  // maps
                                                   1}));
    EXPECT_THAT(
        delegate.contents.value().facts,
        AllOf(Contains(Pair("NPU outputs",
                            "3 (channels-last), 2, 1 (channels-last), "
                            "0 (channels-last)")),
              Contains(Pair("Microcode", "100 bytes")), Contains(Pair("Scratch", "4096 bytes")),
              Not(Contains(Key("Profiling buffer")))));
    const auto [offset, size] = delegate.contents->weights;
    EXPECT_EQ(delegate.payload.slice(offset, size),
              Bytes::join(callsOf(planOf(recipe))[0]->source->pieces));

    for (std::size_t kept = 0; kept < offset + size; kept += 7)
        EXPECT_FALSE(findPayloadReader(delegate.id)->read(delegate.payload.slice(0, kept), {}));
}

TEST_F(NeutronConverter, TheOlderModuleAndPayloadWorkToo) {
    set("STAND_IN", "version 0");
    const Plan plan = must(convert());
    EXPECT_THAT(delegateOf(plan).contents->facts, Contains(Pair("Payload version", "0")));
    EXPECT_EQ(onTheStandIn(plan), simulated());
    recipe.options["use_profiling"] = "true";
    EXPECT_THAT(errorOf(convert()), HasSubstr("profiling needs an SDK that has neutron_compiler"));
}

TEST_F(NeutronConverter, EveryWayToTheSdkGivesTheSameProgram) {
    recipe.options = {{"fetch_constants_to_sram", "true"},
                      {"dump_kernel_selection_code", "true"},
                      {"use_profiling", "true"}};
    const Plan configured = must(convert());
    const StoredDelegate delegate = delegateOf(configured);
    EXPECT_THAT(delegate.contents->facts,
                AllOf(Contains(Pair("SRAM for fetched constants", "2048 bytes")),
                      Contains(Pair("Profiling buffer", "320 bytes"))));
    EXPECT_EQ(delegate.compileSpecs.at("fetch_constants_to_sram").text(), "True");
    EXPECT_THAT(
        configured.reports.at(0).files,
        ElementsAre(Key("_converter.log"), Key("_kernel_selection.c"), Key("_neutron.tflite")));
    const auto expectTheSame = [&](const char* way) {
        const Plan plan = must(convert());
        EXPECT_EQ(bytesOf(plan), bytesOf(configured)) << way;
        EXPECT_EQ(plan.reports.at(0).files, configured.reports.at(0).files) << way;
    };
    set("LOWERDECK_NEUTRON_PYTHON", "");
    set("PATH", python().parent_path());
    expectTheSame("the module, found");
    const Path sdk = unpackSdk("neutron-converter");
    set("LOWERDECK_NEUTRON_SDK", sdk);
    expectTheSame("the command line, configured");
    unpackSdk("neutron-compiler");
    remove(sdk / "bin/neutron-converter");
    set("LOWERDECK_NEUTRON_SDK", "");
    set("PYTHONPATH", toolbox().installed / "litert");
    set("PATH", sdk / "bin");
    expectTheSame("the newer command line, found");

    set("STAND_IN", "few flags");
    EXPECT_THAT(errorOf(convert()), HasSubstr("has no flag --dump-kernel-selection-code"));
}

TEST_F(NeutronConverter, ProfilingEventsBelongToTheirNodes) {
    recipe = rt700(DimOrder::ChannelsLast, /*integerIo=*/true);
    recipe.options["use_profiling"] = "true";
    // The stand-in calls a helper first, and the runtime adds an event of its own at the end.
    TimedInstruction call{.name = "delegate", .ticks = 28};
    for (int event = 0; event < 7; ++event)
        call.steps.push_back({fmt::format("operator {}", event), event + 1.0});
    std::vector<std::pair<std::string, double>> rows;
    for (const OperatorTime& row : profileOf({1, 28, {call}}, must(convert()), /*clockHz=*/1000))
        rows.emplace_back(row.name, row.milliseconds);
    EXPECT_THAT(rows, ElementsAre(Pair("operator 0", 1), Pair("sub", 2), Pair("conv", 3),
                                  Pair("flatten", 4), Pair("softmax", 5), Pair("tanh", 6),
                                  Pair("operator 6", 7)));
}

TEST_F(NeutronConverter, WithoutTheSdkNoProgramIsWrittenAndTheMessageSaysWhatToInstall) {
    const auto expectMissing = [&](const char* words) {
        const Result<Plan> plan = convert();
        ASSERT_THAT(errorOf(plan), HasSubstr(words));
        EXPECT_EQ(plan.error().kind, ErrorKind::MissingTool);
    };
    for (const char* name : {"PYTHONPATH", "PATH", "HOME"}) set(name, folder.path());
    expectMissing("cannot import NXP's package eiq-neutron-sdk: No module named");
    set("LOWERDECK_NEUTRON_PYTHON", folder / "python");
    expectMissing("which is not a program");
    set("LOWERDECK_NEUTRON_PYTHON", "");
    expectMissing("needs NXP's eIQ Neutron SDK, which is not installed");
    set("LOWERDECK_NEUTRON_SDK", folder.path());
    expectMissing("neither is nor holds NXP's neutron-compiler or neutron-converter");
    EXPECT_FALSE(link(planOf(recipe)));
}

TEST_F(NeutronConverter, EachFailureNamesThePartitionAndItsCause) {
    const std::vector<std::pair<const char*, const char*>> failures{
        {"abort", "crashed (Aborted)"},
        {"refuse", "it exited with code 1: ERROR: the model does not fit into SRAM"},
        {"vanish", "it ended without writing _neutron.tflite"},
        {"garble", "its result cannot be read: it is not a TFLite file"},
        {"leave SOFTMAX",
         "it left SOFTMAX of 'softmax' outside the NPU; keep 'softmax' on the CPU"},
        {"empty", "it made 0 NPU graphs, and not one"},
        {"split", "it made 2 NPU graphs, and not one"},
        {"rename", "an unknown input or output, 'newOut'"},
        {"miscount", "the microcode has 3 inputs and 5 outputs, and not 3 and 4"},
        {"hang", "did not finish within 1 s"}};
    for (const auto& [behaviour, cause] : failures) {
        set("STAND_IN", behaviour);
        if (behaviour == failures.back().first) set("LOWERDECK_NEUTRON_TIMEOUT", "1");
        EXPECT_THAT(
            errorOf(convert()),
            AllOf(HasSubstr("NXP's converter could not compile partition 1"), HasSubstr(cause)));
    }
    set("LOWERDECK_NEUTRON_TIMEOUT", "soon");
    EXPECT_THAT(errorOf(convert()), HasSubstr("'soon', which is not a whole number of seconds"));
}

TEST_F(NeutronConverter, ALeftoverInALaterPartitionIsMendedByTheEditThatItAsksFor) {
    model = modelWithWeights(R"(%x = input : float32[2,4]
                                %w = weights [4,4]
                                %b = weights [4]
                                %f = linear %x %w %b from first
                                %t = tanh %f from between
                                %l = linear %t %w %b from last
                                %s = softmax %l {dim=1} from softmax)");
    inputs = randomSamples(model.graph, 3);
    set("STAND_IN", "leave SOFTMAX");
    recipe = with(recipe, {"between", false});
    const Result<Plan> failed = convert();
    ASSERT_THAT(errorOf(failed), HasSubstr("partition 2: it left SOFTMAX"));
    recipe = with(recipe, {failed.error().origin, false});
    EXPECT_LE(worstError(onTheStandIn(must(convert())), simulated()), 0.05);
}

TEST_F(NeutronConverter, AHungConverterCanBeCancelled) {
    set("STAND_IN", "hang");
    std::stop_source stop;
    auto converting = std::async(std::launch::async, [&] { return convert({stop.get_token()}); });
    ASSERT_EQ(converting.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
    stop.request_stop();
    EXPECT_EQ(converting.get().error().kind, ErrorKind::Cancelled);
}

TEST_F(NeutronConverter, AFailureLosesNoEdit) {
    const Path sample = casesFolder() / "trap_cycle";
    Builder builder(ModelSource{sample / "model.pt2"});
    recipe = with(recipe, {"softmax", false});
    recipe.calibration = DataSource{.location = sample / "inputs.npz"};
    const BuildPtr edited = must(builder.build(recipe));
    set("STAND_IN", "abort");
    EXPECT_THAT(errorOf(builder.finish(edited)), HasSubstr("could not compile partition"));
    set("STAND_IN", "");
    const BuildPtr finished = must(builder.finish(edited));
    EXPECT_EQ(finished->recipe, recipe);
    EXPECT_EQ(must(readProgram(Bytes::join(finished->program.pieces))).methods[0].delegates.size(),
              2);
}

}  // namespace
}  // namespace lowerdeck::test
