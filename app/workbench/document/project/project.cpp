#include "app/workbench/document/project/project.h"

#include <nlohmann/json.hpp>

#include "app/workbench/scoring/scoring_json.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

constexpr std::string_view formatName = "lowerdeck-project";
constexpr int formatVersion = 1;

/// The source with each of its paths passed through `convert`.
template <typename Convert>
ModelSource withPaths(ModelSource source, const Convert& convert) {
    if (isModelFile(source.location)) source.location = convert(source.location);
    if (!source.weights.empty()) source.weights = convert(source.weights);
    // A bare name is looked up on the PATH.
    if (Path(source.python).has_parent_path()) source.python = convert(source.python);
    for (std::string& library : source.operatorLibraries) library = convert(library);
    for (std::string& library : source.kernelLibraries) library = convert(library);
    return source;
}

Json modelToJson(const ModelSource& given, const Path& folder) {
    ModelSource source =
        withPaths(given, [&](const std::string& path) { return storedPath(path, folder); });
    // Or a file in the project's own folder would read back as a name.
    if (isModelFile(given.location) && !isModelFile(source.location))
        source.location.insert(0, "./");
    if (Path(given.python).has_parent_path() && !Path(source.python).has_parent_path()) {
        source.python.insert(0, "./");
    }
    Json json{{"location", source.location}};
    if (!source.weights.empty()) json["weights"] = source.weights;
    if (!source.python.empty()) json["python"] = source.python;
    if (!source.operatorLibraries.empty()) json["op_libraries"] = source.operatorLibraries;
    if (!source.kernelLibraries.empty()) json["kernel_libraries"] = source.kernelLibraries;
    return json;
}

Result<void> readTexts(const Json& object, std::string_view key, std::vector<std::string>& texts) {
    const Json* list = memberOf(object, key);
    if (list == nullptr) return {};
    const auto isText = [](const Json& item) { return item.is_string(); };
    if (!list->is_array() || !std::ranges::all_of(*list, isText)) {
        return fail("'{}' must be a list of paths", key);
    }
    texts = list->get<std::vector<std::string>>();
    return {};
}

Result<ModelSource> modelFromJson(const Json& json, const Path& folder) {
    LD_TRY(
        requireKeys(json, {"location", "weights", "python", "op_libraries", "kernel_libraries"}));
    ModelSource source;
    LD_TRY(readMember(json, "location", source.location));
    LD_TRY(readMember(json, "weights", source.weights));
    LD_TRY(readMember(json, "python", source.python));
    LD_TRY(readTexts(json, "op_libraries", source.operatorLibraries));
    LD_TRY(readTexts(json, "kernel_libraries", source.kernelLibraries));
    if (source.location.empty()) return fail("'location' is missing");
    return withPaths(source,
                     [&](const std::string& path) { return resolvedPath(path, folder).string(); });
}

/// Leaves `value` alone if the member is absent.
template <typename Value, typename Parse>
Result<void> readPart(const Json& object, std::string_view key, Value& value, Parse parse,
                      const Path& folder) {
    const Json* member = memberOf(object, key);
    if (member == nullptr) return {};
    value = LD_TRY_IN(fail("in '{}'", key), parse(*member, folder));
    return {};
}

Json runToJson(const RunRecord& run, const Path& folder) {
    Json json = Json::object();
    if (run.recipe) json["recipe"] = toJson(*run.recipe, folder);
    json["method"] = run.method;
    if (run.data) json["data"] = toJson(*run.data, folder);
    json["result"] = toJson(run.result);
    if (run.model != 0) json["model_hash"] = fmt::format("{:016x}", run.model);
    if (!run.note.empty()) json["note"] = run.note;
    if (run.number != 0) json["number"] = run.number;
    if (run.cancelled) json["cancelled"] = true;
    return json;
}

Result<std::vector<RunRecord>> runsFromJson(const Json& list, const Path& folder) {
    if (!list.is_array()) return fail("expected a list");
    std::vector<RunRecord> runs;
    for (const Json& json : list) {
        RunRecord& run = runs.emplace_back();
        LD_TRY(requireKeys(json, {"recipe", "method", "data", "result", "note", "model_hash",
                                  "number", "cancelled"}));
        std::int64_t number = 0;
        LD_TRY(readMember(json, "number", number));
        run.number = std::max<std::int64_t>(number, 0);
        LD_TRY(readMember(json, "cancelled", run.cancelled));
        std::string hash;
        LD_TRY(readMember(json, "model_hash", hash));
        run.model = toNumber<Hash>(hash, 16).value_or(0);
        LD_TRY(readMember(json, "note", run.note));
        LD_TRY(readPart(json, "recipe", run.recipe, recipeFromJson, folder));
        LD_TRY(readMember(json, "method", run.method));
        LD_TRY(readPart(json, "data", run.data, dataSourceFromJson, folder));
        const auto parse = [](const Json& part, const Path&) { return runResultFromJson(part); };
        LD_TRY(readPart(json, "result", run.result, parse, folder));
    }
    return runs;
}

Result<Project> projectFromJson(const Json& json, const Path& folder) {
    LD_TRY(requireFormat(json, formatName, formatVersion));
    LD_TRY(requireKeys(json, {"format", "version", "model", "recipe", "method", "data", "device",
                              "other_devices", "split_data", "runs", "scoring"}));
    if (memberOf(json, "model") == nullptr) return fail("'model' is missing");
    Project project;
    LD_TRY(readPart(json, "model", project.model, modelFromJson, folder));
    LD_TRY(readPart(json, "recipe", project.recipe, recipeFromJson, folder));
    LD_TRY(readMember(json, "method", project.method));
    LD_TRY(readPart(json, "data", project.data, dataSourceFromJson, folder));
    LD_TRY(readMember(json, "device", project.device));
    LD_TRY(readMember(json, "other_devices", project.otherDevices));
    LD_TRY(readMember(json, "split_data", project.splitData));
    LD_TRY(readPart(json, "scoring", project.scoring, scoringFromJson, folder));
    LD_TRY(readPart(json, "runs", project.runs, runsFromJson, folder));
    return project;
}

Path folderOf(const Path& file) {
    return std::filesystem::absolute(file).parent_path();
}

}  // namespace

std::vector<std::string> Project::devices() const {
    std::vector names{device};
    for (const std::string& other : otherDevices) {
        if (!isAmong(other, names)) names.push_back(other);
    }
    return names;
}

std::vector<std::string> codeRunBy(const Project& project) {
    std::vector<std::string> code = codeRunBy(project.model);
    if (!project.scoring.scorer.empty()) code.push_back(project.scoring.scorer);
    return code;
}

bool isProjectFile(const Path& path) {
    return lowered(path.extension().string()) == projectExtension;
}

Result<Project> loadProject(const Path& path) {
    const Json json = LD_TRY(readJsonFile(path));
    return LD_TRY_IN(fail("cannot read the project '{}'", path),
                     projectFromJson(json, folderOf(path)));
}

Result<void> saveProject(const Project& project, const Path& path) {
    const Path folder = folderOf(path);
    LD_TRY(saveTunedWeights(project.recipe, folder));
    for (const RunRecord& run : project.runs) {
        if (run.recipe) LD_TRY(saveTunedWeights(*run.recipe, folder));
    }
    return writeJsonFile(path, toJson(project, folder));
}

Json toJson(const Project& project, const Path& folder) {
    Json json{{"format", formatName},
              {"version", formatVersion},
              {"model", modelToJson(project.model, folder)},
              {"recipe", toJson(project.recipe, folder)},
              {"method", project.method}};
    if (project.data) json["data"] = toJson(*project.data, folder);
    json["device"] = project.device;
    if (!project.otherDevices.empty()) json["other_devices"] = project.otherDevices;
    if (project.splitData) json["split_data"] = true;
    if (project.scoring != ScoringOptions()) json["scoring"] = toJson(project.scoring, folder);
    json["runs"] = Json::array();
    for (const RunRecord& run : project.runs) json["runs"].push_back(runToJson(run, folder));
    return json;
}

Result<Project> sampleProject(SampleModel which) {
    const Path folder = LD_TRY(findResource("sample"));
    Project project;
    if (which != SampleModel::Classifier) {
        const std::string name = which == SampleModel::Detector ? "shapes" : "keywords";
        project.model.location = folder / name / (name + ".pt2");
        project.recipe.calibration = DataSource{.location = folder / name / "calibration"};
        project.data = DataSource{.location = folder / name / "test"};
        return project;
    }
    project.model.location = folder / "fashion.pt2";
    project.recipe.calibration = DataSource{.location = folder / "calibration.npz"};
    project.data = DataSource{.location = folder / "test.npz", .classes = folder / "classes.txt"};
    return project;
}

}  // namespace lowerdeck
