#include "app/cli/scripts/script.h"

#include <algorithm>
#include <array>

#include "app/workbench/export/origin_map.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/data/saved_calls.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/report/build_reports.h"

namespace lowerdeck::cli {
namespace {

/// The names in ExecuTorch's registry that are not those of an `example:` too.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> registry{{
    {"resnet8", "example:mlperf_tiny_image_classification"},
    {"ds_cnn", "example:mlperf_tiny_keyword_spotting"},
    {"mobilenet_v1_025", "example:mlperf_tiny_visual_wake_words"},
    {"deep_autoencoder", "example:mlperf_tiny_anomaly_detection"},
    {"deit_tiny", "timm:deit_tiny_patch16_224.fb_in1k"},
    {"ic4", "timm:inception_v4.tf_in1k"},
}};

/// The model's example inputs. A named model's are constant, so it gets random ones.
DataSource exampleData(const ModelSource& source) {
    const bool own = isModelFile(source.location) || !source.exampleInputs.empty();
    return {.location = std::string(own ? exampleLocation : randomLocation)};
}

}  // namespace

Script::Script(Console& terminal, const std::string& argument, const std::vector<ScriptFlag>& flags)
    : ModelCommand(terminal, argument) {
    deployment.addRunOptions(options, dataFlags);
    options.find("--quiet")->names = "--quiet";  // -q quantizes in the scripts
    const Options::Group group(options, "The script's");
    for (const ScriptFlag& flag : flags) {
        Option& option = options.add(flag.names, flag.value, flag.help);
        option.repeats = flag.value.has_value();
        ownFlags.push_back(option.label());
        if (flag.refusal.empty()) continue;
        option.store = [label = option.label(), why = flag.refusal](const std::string&) {
            return wrongCall("{} is not supported: {}", label, why);
        };
    }
}

Result<Flag> Script::parse(const Usage& usage, std::vector<std::string> words) {
    for (std::string& word : words) {
        const std::string given = word.substr(0, word.find('='));
        if (given.size() < 3 || !given.starts_with('-') || options.find(given) != nullptr) continue;
        std::vector<std::string> meanings;
        std::ranges::copy_if(ownFlags, std::back_inserter(meanings), [&](const std::string& flag) {
            return given.starts_with("--") ? flag.starts_with(given)
                                           : options.find(flag)->hasName('-' + given);
        });
        if (meanings.size() == 1) word = meanings[0] + word.substr(given.size());
    }
    return ModelCommand::parse(usage, std::move(words));
}

Result<void> Script::chooseModel(std::string location) {
    if (location.empty()) return wrongCall("name a model with -m");
    name = source.location = std::move(location);
    if (!isModelFile(name)) {
        name.erase(0, name.rfind(':') + 1);
        std::ranges::replace(name, '/', '_');
    } else if (name.find_first_of("./") != std::string::npos) {
        name = Path(name).stem();
        return requireModel(source.location);
    } else {
        source.location = "example:" + name;
        for (const auto& [alias, example] : registry) {
            if (alias == name) source.location = example;
        }
    }
    return {};
}

bool Script::translateQuantize(std::string_view usual) {
    if (!options.has("-q") && !options.has("--quantize")) return false;
    settings.add("--quantize", options.text("--quantize").value_or(std::string(usual)));
    return true;
}

void Script::translateLibrary() {
    for (const std::string& library : options.all("--so_library")) {
        if (Path(library).filename().native().starts_with("libquantized_ops_aot_lib")) {
            console.note(fmt::format("'{}' is not needed, and is not loaded", library));
        } else {
            source.operatorLibraries.push_back(library);
        }
    }
}

Result<Recipe> Script::scriptRecipe() const {
    Recipe recipe = LD_TRY(readRecipe());
    if (!recipe.calibration && quantizesAnything(recipe)) recipe.calibration = exampleData(source);
    return recipe;
}

Result<DeployOptions> Script::deployOptions(const Recipe& recipe) {
    DeployOptions request = deployment.request;
    request.data = LD_TRY(testData(recipe));
    if (!request.data) {
        request.data = exampleData(source);
        request.data->limit = 1;
    }
    return request;
}

Result<void> Script::prepareOutput() {
    LD_TRY(deployment.open());
    if (output.has_parent_path()) LD_TRY(createFolders(output.parent_path()));
    return options.guard().checkDestinations();
}

Result<BuildPtr> Script::placeAndDebug(const Recipe& recipe) {
    BuildPtr placed = LD_TRY(place(recipe));
    if (options.has("--debug"))
        console.showNotice(printGraph(placed->plan.graph, {.elements = false}));
    return placed;
}

Result<void> Script::saveProgram(const Build& build, std::map<Path, Bytes> files,
                                 bool withOriginMap) {
    if (withOriginMap) files[originMapFile().filename()] = Bytes::own(originMapJson(build.plan));
    if (files.empty() || build.missingTool || !requireUsable(build)) {
        LD_TRY(writeProgram(build, output));
    } else {
        files.try_emplace(output.filename(), Bytes::join(build.program.pieces));
        StagedFolder staged = LD_TRY(StagedFolder::create(output.parent_path() / "."));
        for (const auto& [file, content] : files) LD_TRY(staged.write(file, {&content, 1}));
        LD_TRY(staged.commit());
    }
    if (withOriginMap) {
        console.tell(note(
            "only Python can make an ETRecord; '{}' ties instructions to the model's nodes instead",
            originMapFile()));
    }
    return console.show(report::buildReport(source.location, build, {output}));
}

Path Script::originMapFile() const {
    return Path(output).replace_extension().concat("_origins.json");
}

Result<std::int64_t> wholeNumberOf(std::string_view flag, const std::string& text) {
    const std::int64_t number = parsed<std::int64_t>(text).value_or(-1);
    if (number < 0) return wrongValue(flag, "a whole number", text);
    return number;
}

}  // namespace lowerdeck::cli
