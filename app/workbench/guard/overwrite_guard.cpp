#include "app/workbench/guard/overwrite_guard.h"

#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "app/workbench/models/model_source.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"
#include "compiler_core/data/data_files.h"
#include "compiler_core/import/import.h"
#include "compiler_core/recipe/recipe_json.h"
#include "device_connectors/registry/saved_devices.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

/// The same for every name of a file, through symbolic and hard links.
using FileIdentity = std::optional<std::pair<dev_t, ino_t>>;

FileIdentity fileIdentity(const Path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return std::pair(status.st_dev, status.st_ino);
}

/// Where a write would land, even through a link whose target does not exist yet.
Path writeTarget(const Path& name) {
    std::error_code error;
    const Path path = fs::weakly_canonical(fs::absolute(linkChain(name).back(), error), error);
    return path.has_filename() ? path : path.parent_path();
}

Error bothName(const std::string& first, const std::string& second, const Path& file) {
    return wrongCall("{} and {} both name '{}', which would be overwritten", first, second, file);
}

Result<void> checkContent(const std::string& label, const Path& file, FileContent written) {
    const FileContent held = isRegularFile(file) ? contentOfFile(file) : FileContent::Other;
    if (held == FileContent::Other || held == written) return {};
    return wrongCall(
        "{} names '{}', a file of another kind, which would be overwritten; choose another "
        "name, or delete it first",
        label, file);
}

}  // namespace

void OverwriteGuard::addInput(const std::string& label, const Path& file, FileContent savedAs) {
    if (!file.empty()) inputs_.push_back({label, file, savedAs});
}

void OverwriteGuard::addDataSet(const std::string& label, const std::string& location) {
    if (location.empty() || location == randomLocation || location == exampleLocation) return;
    const auto isIt = [&](const Input& input) { return input.isDataSet && input.path == location; };
    if (std::ranges::none_of(inputs_, isIt))
        inputs_.push_back({.label = label, .path = location, .isDataSet = true});
}

void OverwriteGuard::addFilesNamedIn(const std::string& label, const std::string& text,
                                     const Path& folder) {
    std::string word;
    char quote = 0;
    for (const char letter : text + '\0') {
        if (letter == '\0' || (quote == 0 && (letter == ' ' || letter == '='))) {
            if (!word.empty()) addInput(label, folder / std::exchange(word, {}));
        } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            word += letter;
        }
    }
}

void OverwriteGuard::addData(const std::string& label, const DataSource& data) {
    addDataSet(label, data.location);
    addDataSet(label, data.masks);
    addDataSet(label, data.targets);
    addInput(label, data.labels);
    addInput(label, data.classes);
}

void OverwriteGuard::addModel(const std::string& label, const ModelSource& model) {
    for (const std::string& file :
         {model.location, model.weights, model.python, model.exampleInputs})
        addInput(label, file);
    for (const std::string& library : codeRunBy(model)) addInput(label, library);
}

void OverwriteGuard::addRecipe(const std::string& label, const Recipe& recipe) {
    for (const DataSource& data : calibrationSets(recipe)) addData(label, data);
    for (const auto& [name, own] : recipe.methods) {
        if (!own.model.empty()) addInput(label, own.model);
    }
    if (recipe.board) addBoard(label, recipe.board->name);
    if (recipe.tuned) addInput(label, recipe.tuned->file);
    if (recipe.repairs && recipe.repairs->tuned) addInput(label, recipe.repairs->tuned->file);
    for (const auto& [key, value] : recipe.options) addFilesNamedIn(label, value);
}

void OverwriteGuard::addRecipeFile(const std::string& label, const Path& file,
                                   FileContent savedAs) {
    addInput(label, file, savedAs);
    // Reading a pipe would use it up. A recipe that does not load stops its command later.
    if (!isRegularFile(file)) return;
    if (const Result<Recipe> recipe = loadRecipe(file)) addRecipe(label, *recipe);
}

void OverwriteGuard::addBoard(const std::string& label, const std::string& nameOrPath) {
    addInput(label, nameOrPath);
    if (std::error_code error; fs::is_other(nameOrPath, error)) return;
    const Result<Board> board = loadBoard(nameOrPath);
    if (!board) return;
    addInput(label, board->file);
    if (board->debug) addInput(label, board->debug->firmware);
}

void OverwriteGuard::addDevice(const std::string& label, const std::string& nameOrUrl) {
    const Result<DeviceSettings> device = findDevice(nameOrUrl);
    if (!device) return;
    if (const Result<Path> list = devicesFile()) addInput(label, *list);
    for (const auto& [key, value] : device->options) addDeviceOption(label, key, value);
}

void OverwriteGuard::addDeviceOption(const std::string& label, std::string_view key,
                                     const std::string& value) {
    if (key == boardOption().name) addBoard(label, value);
    addInput(label, value);
    addFilesNamedIn(label, value);
}

void OverwriteGuard::addOutput(const std::string& label, const Path& file, FileContent content) {
    outputs_.push_back({label, file, content});
}

void OverwriteGuard::addOutputFolder(const std::string& label, const Path& folder,
                                     std::vector<std::string> entries) {
    outputs_.push_back({label, folder, FileContent::Other, true, std::move(entries)});
}

bool OverwriteGuard::Output::hasEntry(const Path& name) const {
    return std::ranges::any_of(entries, [&](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
}

std::vector<Path> OverwriteGuard::Output::replaced() const {
    // Raw outputs are saved by replacing a whole folder.
    if (isRegularFile(path) || (isDirectory(path) && content == FileContent::SavedOutputs))
        return {path};
    if (entries.empty()) return {};
    std::vector<Path> found = folderEntries(path);
    std::erase_if(found, [&](const Path& file) { return !hasEntry(file.filename()); });
    return found;
}

bool OverwriteGuard::Output::writes(const Path& file) const {
    if (std::error_code error; path.empty() || file.empty() || fs::is_other(file, error))
        return false;  // such as /dev/null
    const Path own = writeTarget(path);
    const Path target = writeTarget(file);
    if (target == own || (fileIdentity(own) && fileIdentity(own) == fileIdentity(target)))
        return true;
    return target.parent_path() == own && hasEntry(target.filename());
}

bool OverwriteGuard::writesInside(const Path& folder) const {
    const std::string prefix = writeTarget(folder) / "";
    return std::ranges::any_of(outputs_, [&](const Output& output) {
        return (writeTarget(output.path) / "").native().starts_with(prefix);
    });
}

Result<void> OverwriteGuard::checkInputs(const Output& output) const {
    std::map<FileIdentity, Path> replaced;
    bool replacesFolder = false;
    for (const Path& path : output.replaced()) {
        replacesFolder |= isDirectory(path);
        if (const FileIdentity identity = fileIdentity(path)) replaced[identity] = path;
    }
    if (replaced.empty()) return {};
    // No data set holds a program, so the usual rebuild is spared the listing of a large folder.
    const bool isRebuild =
        output.content == FileContent::Program && contentOfFile(output.path) == output.content;

    const auto liesInside = [&](const Path& file) {
        Path up = writeTarget(file);
        while (up.has_relative_path() && !replaced.contains(fileIdentity(up)))
            up = up.parent_path();
        return up.has_relative_path();
    };
    for (const Input& input : inputs_) {
        if (input.savedAs != FileContent::Other && input.savedAs == output.content) continue;
        const bool expands = input.isDataSet && !isRebuild;
        std::vector<Path> files = expands ? filesOfDataSet(input.path) : std::vector{input.path};
        if (!isRebuild && !input.isDataSet) appendRange(files, weightFilesOf(input.path));
        for (const Path& file : files) {
            const FileIdentity identity = fileIdentity(file);
            if (!identity) continue;
            if (replaced.contains(identity))
                return bothName(input.label, output.label, replaced[identity]);
            if (replacesFolder && liesInside(file))
                return bothName(input.label, output.label, file);
        }
    }
    return {};
}

Result<void> OverwriteGuard::check() const {
    for (const Output& output : outputs_) {
        LD_TRY(checkInputs(output));
        if (output.isFolder) continue;
        for (const Output& other : outputs_) {
            if (other.label != output.label && other.writes(output.path))
                return bothName(output.label, other.label, output.path);
        }
        LD_TRY(checkContent(output.label, output.path, output.content));
    }
    return {};
}

Result<void> OverwriteGuard::checkDestinations() const {
    for (const auto& [label, path, content, isFolder, entries] : outputs_) {
        if (isFolder) {
            if (!path.empty() || entries.empty()) continue;
            return wrongCall("{} needs a folder's name", label);
        }
        if (path.empty()) return wrongCall("{} needs a file name", label);
        const Path folder = (path.has_filename() ? path : path.parent_path()).parent_path();
        if (!folder.empty() && !isDirectory(folder))
            return fail("cannot write '{}': its folder does not exist", path);
    }
    return {};
}

}  // namespace lowerdeck
