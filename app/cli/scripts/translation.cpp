#include "app/cli/scripts/translation.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "app/cli/session/call_checks.h"
#include "app/workbench/export/origin_map.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/data/saved_calls.h"
#include "compiler_core/ir/text.h"

namespace lowerdeck::cli {
namespace {

namespace fs = std::filesystem;

/// The names in ExecuTorch's registry that are not those of an `example:` too.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> registry{{
    {"resnet8", "example:mlperf_tiny_image_classification"},
    {"ds_cnn", "example:mlperf_tiny_keyword_spotting"},
    {"mobilenet_v1_025", "example:mlperf_tiny_visual_wake_words"},
    {"deep_autoencoder", "example:mlperf_tiny_anomaly_detection"},
    {"deit_tiny", "timm:deit_tiny_patch16_224.fb_in1k"},
    {"ic4", "timm:inception_v4.tf_in1k"},
}};

}  // namespace

Result<std::string> chooseModel(Invocation& call, const std::string& name) {
    if (name.empty()) return fail("name a model with -m").as(ErrorKind::WrongCall);
    call.source.location = name;
    if (!isModelFile(name)) {
        std::string stem = name.substr(name.rfind(':') + 1);
        std::ranges::replace(stem, '/', '_');
        return stem;
    }
    if (name.find_first_of("./") != std::string::npos) {
        LD_TRY(requireFittingFile(call, kindOfFile(name)));
        return Path(name).stem().native();
    }
    call.source.location = "example:" + name;
    for (const auto& [alias, location] : registry) {
        if (alias == name) call.source.location = location;
    }
    return name;
}

bool translateQuantize(Invocation& call, std::string_view usual) {
    const ScriptArguments& flags = call.scriptArguments;
    if (!flags.has("-q") && !flags.has("--quantize")) return false;
    call.recipe.quantize = flags.text("--quantize").value_or(std::string(usual));
    return true;
}

void translateLibrary(Invocation& call, Console& console) {
    for (const std::string& library : call.scriptArguments.all("--so_library")) {
        if (Path(library).filename().native().starts_with("libquantized_ops_aot_lib")) {
            console.note(fmt::format("'{}' is not needed, and is not loaded", library));
        } else {
            call.source.operatorLibraries.push_back(library);
        }
    }
}

DataSource exampleData(const ModelSource& source) {
    const bool own = isModelFile(source.location) || !source.exampleInputs.empty();
    return {.location = std::string(own ? exampleLocation : randomLocation)};
}

Result<Recipe> scriptRecipe(const Invocation& call) {
    Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    if (!recipe.calibration && quantizesAnything(recipe)) {
        recipe.calibration = exampleData(call.source);
    }
    return recipe;
}

Result<DeployOptions> scriptDeployOptions(Session& session, const Recipe& recipe) {
    DeployOptions options = LD_TRY(session.deployOptions(recipe));
    if (!options.data) {
        options.data = exampleData(session.call().source);
        options.data->limit = 1;
    }
    return options;
}

Result<BuildPtr> placeForScript(Session& session, const Recipe& recipe) {
    BuildPtr build = LD_TRY(session.place(recipe));
    if (session.call().scriptArguments.has("--debug")) {
        session.console().showNotice(printGraph(build->plan.graph, {.elements = false}));
    }
    return build;
}

Result<void> prepareOutput(const Invocation& call) {
    LD_TRY(requireDevice(call));
    LD_TRY(requireOutputsApart(call, {}));
    const Path folder = Path(call.output).parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) return fail("cannot create the folder '{}': {}", folder, error.message());
    return requireOutputFolders(call);
}

Result<void> saveProgram(Session& session, const Build& build) {
    const Invocation& call = session.call();
    LD_TRY(session.write(build, call.output));
    return session.show(report::buildReport(call.source.location, build, {call.output}));
}

Result<void> saveOriginMap(Session& session, const Build& build) {
    const Path path = Path(session.call().output).replace_extension().concat("_origins.json");
    LD_TRY(writeOriginMap(build.plan, path));
    session.console().note(fmt::format(
        "only Python can make an ETRecord; '{}' ties instructions to the model's nodes instead",
        path.native()));
    return {};
}

Result<std::int64_t> wholeNumberOf(std::string_view flag, const std::string& text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && *end == '\0' && number >= 0) return number;
    return fail("{} needs a whole number, not '{}'", flag, text).as(ErrorKind::WrongCall);
}

}  // namespace lowerdeck::cli
