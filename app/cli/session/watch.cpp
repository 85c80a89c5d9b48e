#include "app/cli/session/watch.h"

#include <fstream>
#include <thread>

#include "app/workbench/models/model_source.h"
#include "compiler_core/base/file_watcher.h"
#include "compiler_core/report/placement_text.h"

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

Error followEdits(Session& session, FileWatcher& watcher, const Rebuild& rebuild) {
    const Invocation& call = session.call();
    while (true) {
        NextEdit next(watcher, session.progress().stop);
        LD_TRY(rebuild(session, next.arrived()));
        std::set<Path> changed = LD_TRY(next.await());
        if (call.recipe.file) changed.erase(*call.recipe.file);
        if (!changed.empty()) session.forgetModel();
    }
}

}  // namespace

Result<void> survive(Session& session, const Error& error) {
    if (session.progress().stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
    if (error.kind != ErrorKind::Cancelled) session.console().error(error);
    return {};
}

/// Importing and calibrating go on after a newer edit, since that will need them too.
Result<void> rewriteProgram(Session& session, const std::stop_token& outdated) {
    const Invocation& call = session.call();
    const Result<Recipe> recipe = recipeOf(call.recipe, call.data);
    const Result<BuildPtr> placed = recipe ? session.place(*recipe) : recipe.error();
    if (!placed) return survive(session, placed.error());
    if (call.earlyPlacement) {
        LD_TRY(session.show(report::buildReport(call.source.location, **placed, {.early = true})));
    }
    const Result<BuildPtr> built = session.finish(*placed, outdated);
    if (!built) return survive(session, built.error());

    // Freeing the replaced file takes longer than compiling. Held open, it goes after the report.
    std::ifstream replaced;
    std::error_code absent;
    if (std::filesystem::is_regular_file(call.output, absent)) replaced.open(call.output);
    const Result<void> written = session.write(**built, call.output);
    if (!written) return survive(session, written.error());

    LD_TRY(session.show(report::buildReport(call.source.location, **built, {call.output})));
    session.console().note(fmt::format("wrote {}: {}, {}; watching for changes", call.output,
                                       render(report::placementText(**built)),
                                       render(report::bytes((*built)->program.size()))));
    return {};
}

Result<void> watch(Session& session, const Rebuild& rebuild) {
    const Invocation& call = session.call();
    std::vector<Path> files;
    if (isModelFile(call.source.location)) files.emplace_back(call.source.location);
    if (!call.source.weights.empty()) files.emplace_back(call.source.weights);
    if (call.recipe.file) files.emplace_back(*call.recipe.file);
    if (files.empty()) {
        return fail("--watch needs a model file or a --recipe").as(ErrorKind::WrongCall);
    }
    if (const TuningFlags& tuning = call.recipe.tuning;
        tuning.refine || tuning.train || tuning.resume) {
        return fail(
                   "--watch would tune anew at each edit; tune once with --save-recipe, and watch "
                   "that recipe")
            .as(ErrorKind::WrongCall);
    }
    for (const Path& file : files) LD_TRY(requireReadableFile(file));
    FileWatcher watcher = LD_TRY(FileWatcher::start(files));
    LD_TRY(checkFlagsAlone(call.recipe, call.data));  // no edit can mend a wrong flag

    const Error ending = followEdits(session, watcher, rebuild);
    return ending.kind == ErrorKind::Cancelled ? Result<void>() : ending;
}

}  // namespace lowerdeck::cli
