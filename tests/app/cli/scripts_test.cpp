#include <algorithm>
#include <cmath>

#include "compiler_core/backends/api/toolbox.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

class Scripts : public CommandLine {
protected:
    json jsonIn(const std::string& name) { return json::parse(contentOf(name)); }

    /// The names of a report's nodes of one kind that are not on this back end.
    static Arguments heldBack(const json& built, const std::string& backend,
                              const std::string& op) {
        Arguments names;
        for (const json& node : built["nodes"]) {
            if (node["op"] == op && node["backend"] != backend) names.push_back(node["name"]);
        }
        return names;
    }

    void runPython(const std::string& code, const Arguments& arguments = {}) {
        const Finished finished =
            must(runCommand({python(), Arguments{"-c", code} + arguments, folder.path()}));
        ASSERT_EQ(finished.exitCode, 0) << finished.errors;
    }
};

TEST_F(Scripts, ArmNamesItsFilesAndKeepsItsDefaults) {
    if (!hasTool("vela")) GTEST_SKIP() << "vela is not installed";
    const json built = report({"arm", "-m", model, "-dq", "--intermediate=in", "-o", "out/deep",
                               "--target=ethos-u85-256", "--etrecord", "--save-recipe", "r.json"});
    EXPECT_EQ(built["output"], "out/deep/fashion_arm_delegate_ethos-u85-256.pte");
    EXPECT_EQ(report({"inspect", built["output"]})["methods"][0]["delegates"][0]["memory_mode"],
              report({"list-targets", "ethos-u85-256"})["targets"][0]["options"][1]["default"]);
    EXPECT_EQ(built["inputs"][0]["dtype"], "float32");
    EXPECT_EQ(built["calibration_samples"], 1);
    EXPECT_EQ(jsonIn("r.json")["calibration"]["location"], "example");
    EXPECT_THAT(contentOf("in/delegation_info.txt"), HasSubstr("delegated subgraphs: 1\n"));
    EXPECT_TRUE(contentOf("in/fashion_exported_program.pt2") == must(readFile(model)).text());
    const json map = jsonIn("out/deep/fashion_arm_delegate_ethos-u85-256_origins.json");
    EXPECT_EQ(map["instructions"][1]["op"], "EthosUBackend");

    succeeds({"compile", model, "--recipe", "r.json", "-o", "again.pte"});
    EXPECT_TRUE(contentOf("again.pte") == contentOf(built["output"]));

    const json plain = report({"arm", "-m", model});
    EXPECT_EQ(plain["output"], "fashion_arm_ethos-u55-128.pte");
    EXPECT_EQ(plain["partitions"], 0);
    fails(1, "--max_scratch_size allows 100",
          {"arm", "-m", model, "-d", "-q", "--max_scratch_size", "100", "-o", "big.pte"});
    EXPECT_FALSE(fs::exists(folder / "big.pte"));
}

TEST_F(Scripts, ArmWritesCmsisNnKernelsForACortexM) {
    const json built = report({"arm", "-m", model, "-q", "-t", "cortex-m55"});
    EXPECT_THAT(contentOf(built["output"]), HasSubstr("cortex_m::quantized_conv2d"));
}

TEST_F(Scripts, ArmLosesNoneOfVelaSettings) {
    hideTools();  // the recipe is saved before Vela is missed
    const Arguments arm{"arm", "-m", model, "-dq", "--save-recipe", "r.json"};
    const auto optionsWith = [&](const Arguments& more) {
        fails(1, "install vela", arm + more);
        return jsonIn("r.json")["options"];
    };
    EXPECT_EQ(
        optionsWith({"--config", "my board.ini", "--memory_mode", "Mine", "--option",
                     "vela_flags=--optimise Size"})
            .dump(),
        R"({"vela_flags":"--config=\"my board.ini\" --memory-mode=\"Mine\" --optimise Size"})");
    EXPECT_FALSE(
        optionsWith({"--option", "vela_flags=--memory-mode Sram_Only"}).contains("memory_mode"));
    EXPECT_EQ(
        optionsWith({"-t", "ethos-u85-256", "--option", "memory_mode=Sram_Only"})["memory_mode"],
        "Sram_Only");
    fails(1, "'fashion_arm_delegate_ethos-u85-256.pte'", arm + Arguments{"--recipe", "r.json"});
    fails(2, "sets too",
          arm + Arguments{"--memory_mode", "Shared_Sram", "--option", "memory_mode=Sram_Only"});
}

TEST_F(Scripts, ArmMeasuresTheErrorAgainstFloat) {
    const Arguments samples{"--data", data, "--limit", "8", "--save-outputs"};
    succeeds(Arguments{"arm", "-m", model, "-d", "-q", "-t", "TOSA", "-i", "in", "-e",
                       "--calibration_data", calibration} +
             samples + Arguments{"int8.npz"});
    EXPECT_TRUE(fs::exists(folder / "fashion_arm_delegate_TOSA.pte"));
    succeeds(Arguments{"evaluate", model, "--runs", "0", "--no-profile"} + samples +
             Arguments{"float.npz"});
    const std::vector<float> exact = readFloats(folder / "float.npz", "out0");
    const std::vector<float> rounded = readFloats(folder / "int8.npz", "out0");
    float highest = -1;
    float sum = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        highest = std::max(highest, exact[i] - rounded[i]);
        sum += std::abs(exact[i] - rounded[i]);
    }
    const json file = jsonIn("in/quant_metrics.json");
    EXPECT_EQ(file["name"], "fashion");
    EXPECT_EQ(file["provenance"], "simulated");
    EXPECT_NEAR(file["metrics"]["max_error"][0], highest, 1e-3);
    EXPECT_NEAR(file["metrics"]["mean_absolute_error"][0], sum / 80, 1e-3);
    runPython(R"(import json, os, zipfile
os.chdir("in")
with zipfile.ZipFile("z.zip", "w", zipfile.ZIP_DEFLATED) as z: z.write("partition_1.tosa")
ratio = os.path.getsize("partition_1.tosa") / os.path.getsize("z.zip")
assert abs(json.load(open("quant_metrics.json"))["metrics"]["compression_ratio"] / ratio - 1) < 0.02
)");
}

TEST_F(Scripts, ArmScoresImageFoldersAndReadsPickledModels) {
    // The brightest channel wins, so red, green and blue images are classes 0, 1 and 2.
    runPython(R"(import json, pathlib, torch
from PIL import Image
layers = torch.nn.AdaptiveAvgPool2d(1), torch.nn.Flatten(), torch.nn.Linear(3, 8, bias=False)
layers[2].weight.data = torch.eye(8, 3)
torch.save(torch.nn.Sequential(*layers), "net.pth")
torch.save((torch.randn(1, 3, 224, 224),), "inputs.pt")
for name, colour in {"0/a": "red", "1/b": "lime", "2/c": "blue", "2/wrong": "red"}.items():
    path = pathlib.Path("images", name + ".png")
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (300, 260), colour).save(path)
paths = {"training_dataset_path": "images", "validation_dataset_path": "images"}
json.dump({"batch_size": 2, **paths}, open("config.json", "w"))
pathlib.Path("calls").mkdir()
torch.save(torch.ones(1, 3, 224, 224), "calls/0.pt")
torch.save({"mask": torch.ones(2), "pixel_values": torch.ones(1, 3, 224, 224)}, "calls/1.pt")
)");
    succeeds({"arm", "-m", "net.pth", "--model_input", "inputs.pt", "-d", "-q", "-t",
              "TOSA-1.0+INT", "-i", "in", "-e", "mv2", "-c", "config.json", "--save-recipe",
              "r.json"});
    const json file = jsonIn("in/quant_metrics.json");
    EXPECT_EQ(file["metrics"]["accuracy"]["top-1"], 0.75);
    EXPECT_EQ(file["simulator"], "LibTorch");
    EXPECT_EQ(jsonIn("r.json")["calibration"]["mean"], json({0.484, 0.454, 0.403}));

    const Arguments exported{"arm", "-m", "in/net_exported_program.pt2", "-q",
                             "--calibration_data"};
    EXPECT_EQ(report(exported + Arguments{"calls"})["calibration_samples"], 2);
    EXPECT_EQ(report(exported + Arguments{"calls/0.pt"})["calibration_samples"], 1);
}

TEST_F(Scripts, ArmBundlesANamedModelWithItsExpectedOutputs) {
    succeeds({"arm", "-m", "add3", "-d", "-t", "TOSA-1.0+FP", "--bundleio"});
    const std::string bundle = "add3_arm_delegate_TOSA-1.0+FP.bpte";
    const Path schema = must(findToolbox()).runtime / "devtools/bundled_program/schema";
    const Command toJson{"flatc",
                         {"--json", "--strict-json", "--no-warnings",
                          schema / "bundled_program_schema.fbs", "--", bundle},
                         folder.path()};
    ASSERT_EQ(must(runCommand(toJson)).exitCode, 0);
    const json read = jsonIn("add3_arm_delegate_TOSA-1.0+FP.json");
    EXPECT_EQ(read["program"][4], 'E');
    const json& test = read["method_test_suites"][0]["test_cases"][0];
    const auto byteOf = [&](const char* side, int index, int at) -> int {
        return test[side][index]["val"]["data"][at];
    };
    for (int at = 0; at < 20; ++at) {
        EXPECT_EQ(byteOf("expected_outputs", 0, at),
                  byteOf("inputs", 0, at) + byteOf("inputs", 1, at));
    }
}

TEST_F(Scripts, ArmRefusesWhatItCannotHonour) {
    const Arguments arm{"arm", "-m", model};
    fails(2, "name a model with -m", {"arm", "-d"});
    fails(2, "needs --delegate, --quantize and --intermediates", arm + Arguments{"-d", "-e"});
    fails(2, "--evaluate_config", arm + Arguments{"-dq", "-i", "in", "-e", "mv2"});
    fails(2, "runs no integers", arm + Arguments{"-dq", "-t", "TOSA-1.0+FP"});
    fails(2, "--direct_drive is not supported", arm + Arguments{"--direct_drive"});
    fails(2, ".bpte", arm + Arguments{"--bundleio", "-o", "a.pte"});
    fails(1, "does not exist", {"arm", "-m", "net.py"});
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Scripts, NxpDoesAllButTheProgramWithNoSdk) {
    environment["LOWERDECK_NEUTRON_SDK"] = "";
    if (!hasTool("litert")) GTEST_SKIP() << "litert is not installed";
    const Finished finished = must(runCommand(command({"nxp",
                                                       "-m",
                                                       model,
                                                       "-d",
                                                       "-q",
                                                       "-t",
                                                       "-r",
                                                       "--use_channels_last_dim_order",
                                                       "-dst",
                                                       data,
                                                       "--limit",
                                                       "20",
                                                       "--calibration-limit",
                                                       "32",
                                                       "--visualize",
                                                       "store",
                                                       "--intermediates",
                                                       "in",
                                                       "--operators_not_to_delegate",
                                                       "aten::addmm",
                                                       "aten::tanh",
                                                       "--save-recipe",
                                                       "r.json"})));
    EXPECT_EQ(finished.exitCode, 1);
    EXPECT_THAT(finished.errors, HasSubstr("'fashion_nxp_delegate.pte' was not written"));
    EXPECT_THAT(finished.errors, HasSubstr("no operator 'aten::tanh'"));
    EXPECT_THAT(finished.output, HasSubstr("simulated by LiteRT"));
    EXPECT_THAT(finished.output, testing::ContainsRegex("quantized `fashion`: (1|0\\.[89])"));
    EXPECT_FALSE(fs::exists(folder / "fashion_nxp_delegate.pte"));
    EXPECT_EQ(contentOf("in/partition_1.tflite").substr(4, 4), "TFL3");
    EXPECT_FALSE(jsonIn("fashion-visualization.json").empty());
    const json recipe = jsonIn("r.json");
    EXPECT_EQ(recipe["integer_io"], true);
    EXPECT_EQ(recipe["dim_order"], "channels-last");
    ASSERT_EQ(recipe["rules"].size(), 1);
    EXPECT_EQ(recipe["rules"][0]["match"], "node:linear");
}

TEST_F(Scripts, NxpNamesItsFilesAndRefusesWhatItCannotDo) {
    const json built = report({"nxp", "-m", model, "-q", "--use_profiling", "--use_random_dataset",
                               "--num_random_samples", "3"});
    EXPECT_EQ(built["output"], "fashion_profile.pte");
    EXPECT_EQ(built["calibration_samples"], 3);
    EXPECT_EQ(jsonIn("fashion_profile_origins.json")["format"], "lowerdeck-origins");
    fails(2, "--test needs labelled samples", {"nxp", "-m", model, "-t"});
    fails(2, "has no Neutron NPU", {"nxp", "-m", model, "--target", "tosa"});
}

TEST_F(Scripts, QualcommCompilesAndEmulates) {
    if (!hasTool("qnn")) GTEST_SKIP() << "qnn is not installed";
    must(writeFileAtomically(folder / "c.json", R"({"soc_model": "SM8550", "port": -1,
        "compile_only": true, "htp_performance_mode": 4, "build_folder": "build-android"})"));
    const json built = report({"qualcomm", model, "--config_file", "c.json", "-m", "sm8650", "-f",
                               "aten.add.Tensor", "-S", "conv2d_3"});
    EXPECT_EQ(built["output"], "fashion/fashion_qnn.pte");
    EXPECT_EQ(built["target"], "sm8650");
    EXPECT_EQ(built["precision"], "float");
    EXPECT_EQ(built["options"]["performance_mode"], "power_saver");
    EXPECT_EQ(heldBack(built, "qnn", "add").size(), 3);
    EXPECT_EQ(heldBack(built, "qnn", "conv2d"), Arguments{"conv2d_3"});

    const json ran = report({"qualcomm", model, "--pre_gen_pte", "fashion", "-x", "--data", data,
                             "--limit", "2", "--save-outputs", "o.npz"});
    EXPECT_EQ(ran["accuracy"]["provenance"], "simulated");
    EXPECT_EQ(contentOf("fashion/input_list.txt"), "input_0_0.raw\ninput_1_0.raw\n");
    const std::vector<float> saved = readFloats(folder / "o.npz", "out0");
    EXPECT_TRUE(contentOf("fashion/outputs/output_1_0.raw") ==
                Bytes::own(saved).slice(40, 40).text());

    EXPECT_THAT(
        succeeds({"qualcomm", model, "-m", "SM8650", "--ci", "-z", "--quantize", "8a8w"}).output,
        HasSubstr("simulated by Qualcomm's HTP emulator on 1 sample"));
    EXPECT_FALSE(fs::exists(folder / "fashion/outputs/output_1_0.raw"));
}

TEST_F(Scripts, QualcommRefusesWhatOnlyPythonHas) {
    const Arguments htp{"qualcomm", model, "-m", "SM8650"};
    fails(2, "name a Qualcomm SoC", {"qualcomm", model, "-c"});
    fails(1, "LOWERDECK_ADB", htp + Arguments{"-s", "1f2e3d"});
    fails(2, "--direct_build_folder is not supported",
          htp + Arguments{"--direct_build_folder", "d"});
    fails(2, "--json", htp + Arguments{"--port", "9"});
    fails(2, "of that kind here are conv2d, conv2d_1,",
          htp + Arguments{"-c", "-S", "aten_convolution_default_10"});
}

}  // namespace
}  // namespace lowerdeck::test
