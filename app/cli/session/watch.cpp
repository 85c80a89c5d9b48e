#include "app/cli/session/watch.h"

#include <thread>

#include "app/workbench/models/model_source.h"
#include "compiler_core/base/file_watcher.h"
#include "compiler_core/import/import.h"

namespace lowerdeck::cli {
namespace {

using Changes = Result<std::set<Path>>;

/// Waits for the next edit on a thread of its own, so that it can cut a vendor's compiler short.
class NextEdit {
public:
    NextEdit(FileWatcher& watcher, const std::stop_token& quit)
        : thread_([this, &watcher](const std::stop_token& stop) {
              changes_ = watcher.wait(stop);
              arrived_.request_stop();
          }),
          onQuit_(quit, [this] {
              arrived_.request_stop();
              thread_.request_stop();
          }) {}

    /// Requested by the edit, and by quitting.
    [[nodiscard]] std::stop_token arrived() const { return arrived_.get_token(); }

    Changes await() {
        thread_.join();
        return changes_;
    }

private:
    std::stop_source arrived_;
    Changes changes_ = std::set<Path>();
    std::jthread thread_;
    std::stop_callback<std::function<void()>> onQuit_;
};

/// The files and folders of the calibration data, of --data and of other methods' models.
Result<std::vector<Path>> dataPaths(const ModelCommand& command) {
    const Recipe recipe = LD_TRY(recipeOf(command.recipeFlags, command.dataFlags));
    const std::optional<DataSource> test = LD_TRY(dataOf(command.dataFlags));
    std::vector<Path> paths;
    for (const auto& [name, own] : recipe.methods) {
        if (!own.model.empty()) paths.emplace_back(own.model);
    }
    std::vector<DataSource> sets = calibrationSets(recipe);
    if (test) sets.push_back(*test);
    for (const DataSource& data : sets) {
        for (const std::string& path : {data.location, data.labels, data.masks, data.classes}) {
            if (path.empty() || path == randomLocation || path == exampleLocation) continue;
            if (command.options.guard().writesInside(path)) {
                // Each build would start the next.
                command.console.tell(warning("'{}' holds an output, and is not watched", path));
            } else {
                paths.emplace_back(path);
            }
        }
    }
    return paths;
}

Error followEdits(ModelCommand& command, const std::vector<Path>& files, const Rebuild& rebuild) {
    const std::stop_token quit = command.console.progress().stop;
    std::optional<FileWatcher> watcher;
    std::vector<Path> data;
    while (true) {
        // An edit of the recipe may name other data.
        const Result<std::vector<Path>> named = dataPaths(command);
        if (!watcher || (named && *named != data)) {
            if (named) data = *named;
            std::vector<Path> all = files;
            appendRange(all, data);
            if (all.empty()) return wrongCall("--watch needs a model file or a --recipe");
            watcher = LD_TRY(FileWatcher::start(all));
        }
        NextEdit next(*watcher, quit);
        const Result<void> built = rebuild(next.arrived());
        if (quit.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
        if (!built && Console::isClosed()) return built.error();
        if (!built && built.error().kind != ErrorKind::Cancelled)
            command.console.error(built.error());
        const std::set<Path> changed = LD_TRY(next.await());
        const auto isOfModel = [&](const Path& file) {
            return changed.contains(file) && command.recipeFlags.file != file.native();
        };
        if (std::ranges::any_of(files, isOfModel)) command.forgetModel();
    }
}

}  // namespace

Result<void> watch(ModelCommand& command, const Rebuild& rebuild) {
    const RecipeFlags& flags = command.recipeFlags;
    if (command.tuning.refine || command.tuning.trains()) {
        return wrongCall(
            "--watch would tune anew at each edit; tune once with --save-recipe, and watch that "
            "recipe");
    }
    std::vector<Path> files;
    if (isModelFile(command.source.location)) files.emplace_back(command.source.location);
    if (!command.source.weights.empty()) files.emplace_back(command.source.weights);
    appendRange(files, weightFilesOf(command.source.location));
    if (flags.file) files.emplace_back(*flags.file);
    for (const Path& file : files) LD_TRY(requireReadableFile(file));
    // No edit can mend a wrong flag.
    LD_TRY(checkFlagsAlone(flags, command.dataFlags));
    LD_TRY(checkTuningFlags(command.tuning));

    const Error ending = followEdits(command, files, rebuild);
    return ending.kind == ErrorKind::Cancelled ? Result<void>() : ending;
}

}  // namespace lowerdeck::cli
