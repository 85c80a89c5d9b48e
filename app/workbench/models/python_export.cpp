#include "app/workbench/models/python_export.h"

#include <cerrno>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "app/workbench/models/python_tokenizer.h"
#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/folder.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view archiveName = "model.pt2";
constexpr std::string_view reportName = "report.json";
constexpr int reportFormat = 1;

struct Export {
    ResolvedModel model;
    bool cacheable = false;
};

/// A new folder in `parent` that goes, with its contents, when the last pointer to it does.
Result<std::shared_ptr<const Path>> temporaryFolderIn(const Path& parent) {
    std::string name = parent / "lowerdeck-export-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        return fail("cannot create a folder in '{}': {}", parent, systemReason());
    }
    return std::shared_ptr<const Path>(new Path(name), [](const Path* folder) {
        std::error_code ignored;
        fs::remove_all(*folder, ignored);
        delete folder;
    });
}

TextModel textModelOf(const Json& text) {
    using enum TextModel::Kind;
    const std::map<std::string, TextModel::Kind> kinds{
        {"encoder", Encoder}, {"language", Language}, {"speech", Speech}};
    return {kinds.at(text.at("kind")), text.at("prompt"), text.at("ends"), text.at("padding")};
}

/// Throws if a field is missing or of another type.
Result<Export> fromReport(const Json& report, const Path& folder) {
    if (report.at("format") != reportFormat) return fail("the exporter is of another version");
    if (report.contains("error")) return fail("{}", report.at("error").get<std::string>());
    Export result{.model = {.archive = folder / archiveName}, .cacheable = report.at("cacheable")};
    for (const Json& text : report.at("notes")) {
        result.model.notes.push_back(note("{}", text.get<std::string>()));
    }
    DataHints& hints = result.model.hints;
    report.at("class_names").get_to(hints.classNames);
    report.at("class_ids").get_to(hints.classIds);
    if (const Json& stored = report.at("preprocessing"); !stored.is_null()) {
        Preprocessing& preprocessing = hints.preprocessing.emplace();
        preprocessing.scale = stored.at("scale").get<double>();
        stored.at("mean").get_to(preprocessing.mean);
        stored.at("std").get_to(preprocessing.std);
        stored.at("resize").get_to(preprocessing.resize);
        preprocessing.interpolation =
            interpolationNamed(stored.at("interpolation").get<std::string>());
    }
    if (const Json& text = report.at("text"); !text.is_null()) hints.text = textModelOf(text);
    for (const auto& [name, value] : report.at("constant_methods").items()) {
        result.model.constantMethods[name] = value.is_boolean()
                                                 ? Metadatum(value.get<bool>())
                                                 : Metadatum(value.get<std::int64_t>());
    }
    LD_TRY(requireReadableFile(result.model.archive));
    return result;
}

Result<Export> readExport(const Path& folder) {
    const Bytes report = LD_TRY(readFile(folder / reportName));
    try {
        return fromReport(Json::parse(report.text()), folder);
    } catch (const Json::exception&) {
        return fail("the exporter's report is damaged");
    }
}

Result<std::string> pythonFor(const ModelSource& source) {
    if (source.python.empty()) return LD_TRY(findToolbox()).python.native();
    const Path inEnvironment = Path(source.python) / "bin/python";
    return pathExists(inEnvironment) ? inEnvironment.native() : source.python;
}

Result<Export> runExporter(const ModelSource& source, const Path& exporter, const Path& folder,
                           const Progress& progress) {
    const std::string python = LD_TRY(pythonFor(source));
    // -B leaves no __pycache__ among the user's files.
    Command command{.program = python,
                    .arguments = {"-B", exporter / "export_model.py", "--model=" + source.location,
                                  "--folder=" + folder.native()},
                    .timeout = std::chrono::hours(1)};  // it may have to download the weights
    if (!source.weights.empty()) command.arguments.push_back("--weights=" + source.weights);
    if (!source.exampleInputs.empty())
        command.arguments.push_back("--inputs=" + source.exampleInputs);
    for (const std::string& library : source.operatorLibraries) {
        command.arguments.push_back("--operator-library=" + library);
    }
    LD_TRY(progress.report("Exporting the model with Python"));
    const Finished finished = LD_TRY(runCommand(command, progress.stop));
    if (requireReadableFile(folder / reportName)) return readExport(folder);
    const std::string_view errors = trimmed(finished.errors);
    if (errors.empty()) {
        return fail("'{}' ended with code {} and no result", command.program, finished.exitCode);
    }
    return fail("'{}' ended with code {}: {}", command.program, finished.exitCode,
                split(errors, '\n').back());
}

/// Named for all that the export depends on, so an entry is never out of date, only unused.
Result<Path> cacheEntry(const ModelSource& source, const Path& exporter) {
    Hash key = hashOf(source.location, LD_TRY(pythonFor(source)));
    if (!source.weights.empty()) key = hashInto(key, LD_TRY(readFile(source.weights)));
    for (const std::string& file : LD_TRY(listFolder(exporter)).files) {
        key = hashInto(key, LD_TRY(readFile(exporter / file)));
    }
    const Path exports = LD_TRY(cacheFolder()) / "exports";
    std::error_code seenOnUse;
    fs::create_directory(exports, seenOnUse);
    return exports / fmt::format("{:016x}", key);
}

/// Another process may have filled the entry meanwhile, and may be reading it.
Result<Export> moveIntoCache(const Path& folder, const Path& entry) {
    std::error_code seenOnReading;
    if (!readExport(entry)) fs::remove_all(entry, seenOnReading);
    fs::rename(folder, entry, seenOnReading);
    return readExport(entry);
}

Result<ResolvedModel> exportOrRecall(const ModelSource& source, const Path& exporter, bool cached,
                                     const Progress& progress) {
    std::shared_ptr<const Path> folder;
    std::optional<Path> entry;
    // A cache that cannot be used only costs time.
    if (const Result<Path> found = cached ? cacheEntry(source, exporter) : Error{}) {
        if (const Result<Export> earlier = readExport(*found)) return earlier->model;
        if (const auto beside = temporaryFolderIn(found->parent_path())) {
            folder = *beside;
            entry = *found;
        }
    }
    if (!folder) {
        std::error_code seenOnUse;
        folder = LD_TRY(temporaryFolderIn(fs::temp_directory_path(seenOnUse)));
    }
    Export fresh = LD_TRY(runExporter(source, exporter, *folder, progress));
    if (entry && fresh.cacheable) {
        if (const Result<Export> kept = moveIntoCache(*folder, *entry)) return kept->model;
    }
    fresh.model.keepAlive = folder;
    return std::move(fresh.model);
}

}  // namespace

Result<ResolvedModel> exportWithPython(const ModelSource& source, bool cached,
                                       const Progress& progress) {
    const Path exporter = LD_TRY(findResource("python"));
    ResolvedModel model = LD_TRY(exportOrRecall(source, exporter, cached, progress));
    if (!model.hints.text) return model;
    const Path tokenizer = model.archive.parent_path() / "tokenizer.json";
    model.hints.text->tokenizer =
        pythonTokenizer({.program = LD_TRY(pythonFor(source)),
                         .arguments = {"-B", exporter / "tokenize_text.py", tokenizer}},
                        model.keepAlive);
    return model;
}

}  // namespace lowerdeck
