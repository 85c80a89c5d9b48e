#include "app/cli/session/session.h"

#include <future>
#include <mutex>

#include "app/cli/session/call_checks.h"
#include "app/cli/session/chosen_devices.h"
#include "app/cli/session/tuning.h"
#include "app/workbench/export/intermediates.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/model_explorer.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck::cli {

Session::Session(const Invocation& call, Console& console)
    : call_(call),
      console_(console),
      progress_(console.progress()),
      builder_(std::make_unique<Builder>(call.source, resolveModel)) {}

void Session::forgetModel() {
    builder_ = std::make_unique<Builder>(call_.source, resolveModel);
}

void Session::noteOnce(const std::string& message) {
    if (said_.insert(message).second) console_.note(message);
}

void Session::warnOnce(const std::string& message) {
    if (said_.insert(message).second) console_.warn(message);
}

Result<BuildPtr> Session::build(const Recipe& asked) {
    LD_TRY(requireOutputsApart(call_, asked));
    const Recipe recipe = LD_TRY(tunedAsAsked(*this, asked));
    Result<BuildPtr> result = builder_->build(recipe, progress_);
    if (!result && result.error().kind == ErrorKind::MissingStatistics) {
        return fail("{}; name it with --calibration", result.error().message())
            .as(ErrorKind::WrongCall);
    }
    BuildPtr built = LD_TRY(std::move(result));
    for (const std::string& note : ambiguousNames(recipe, built->model->origins)) noteOnce(note);
    if (const std::optional<std::string> note = missingQuantization(*built)) noteOnce(*note);
    sayOnce(built->warnings);
    return built;
}

Result<void> Session::keep(const Build& build) {
    // Saving the same again could wake a watch on that very file, for ever.
    if (call_.recipe.saveAs && saved_ != build.recipe) {
        LD_TRY(saveRecipe(build.recipe, *call_.recipe.saveAs));
        saved_ = build.recipe;
    }
    if (call_.intermediates) LD_TRY(writeIntermediates(build, *call_.intermediates));
    return exportGraph(build.plan);
}

Result<BuildPtr> Session::place(const Recipe& recipe) {
    BuildPtr built = LD_TRY(build(recipe));
    LD_TRY(keep(*built));
    return built;
}

Result<void> Session::exportGraph(const Plan& plan) const {
    if (!call_.modelExplorer) return {};
    const std::string title = Path(call_.source.location).filename();
    return writeFileAtomically(*call_.modelExplorer, modelExplorerJson(plan, title));
}

Result<BuildPtr> Session::finish(const BuildPtr& build, const std::stop_token& stop) {
    BuildPtr finished = LD_TRY(builder_->finishIfInstalled(build, {stop, progress_.listener}));
    if (call_.intermediates && !finished->plan.reports.empty()) {
        LD_TRY(writeIntermediates(*finished, *call_.intermediates));
    }
    return finished;
}

Result<void> Session::write(const Build& build, const Path& path) {
    if (!build.missingTool) {
        return writeFileAtomically(path, build.program.pieces, Durability::Cached);
    }
    if (call_.intermediates) {
        noteOnce(fmt::format("what the vendor's compiler reads is in '{}'", *call_.intermediates));
    }
    return fail("'{}' was not written", path).because(*build.missingTool);
}

Result<DeployOptions> Session::deployOptions(const Recipe& recipe) {
    DeployOptions options = call_.deploy;
    options.data = LD_TRY(dataOf(call_.data, recipe));
    if (options.data != LD_TRY(dataOf(call_.data))) {
        noteOnce("--data is preprocessed as the recipe's calibration data is");
    }
    return options;
}

Result<void> Session::openDevices() {
    if (devices_.empty()) devices_ = LD_TRY(cli::openDevices(call_));
    return {};
}

Result<Device*> Session::device() {
    LD_TRY(openDevices());
    if (devices_.size() == 1) return devices_.front().get();
    return fail("this command runs on one device, or with --split on identical ones")
        .as(ErrorKind::WrongCall);
}

Result<RunResult> Session::deploy(const Build& build, const DeployOptions& options) {
    Result<RunResult> result = deployOn(LD_TRY(device()), build, options, progress_);
    adviseOn(result);
    return result;
}

Result<RunResult> Session::deploy(const Program& program, const DeployOptions& options) {
    return deployOn(LD_TRY(device()), program, options, progress_);
}

void Session::adviseOn(const Result<RunResult>& result) {
    if (!result && result.error().kind == ErrorKind::MissingTool) {
        noteOnce("--device libtorch simulates the build with no vendor's tool");
    }
}

Result<void> Session::deployAndShow(const Deployer& deployer, const Build* build,
                                    const std::string& method) {
    LD_TRY(openDevices());
    std::mutex consoleMutex;
    const Progress shared{progress_.stop, [&](auto... report) {
                              const std::scoped_lock lock(consoleMutex);
                              if (progress_.listener) progress_.listener(report...);
                          }};
    std::vector<std::future<Result<RunResult>>> lanes;
    lanes.reserve(devices_.size());
    const auto policy = devices_.size() > 1 ? std::launch::async : std::launch::deferred;
    for (const std::shared_ptr<Device>& each : devices_) {
        lanes.push_back(std::async(policy, deployer, each.get(), shared));
    }
    for (const auto& lane : lanes) lane.wait();

    std::size_t failed = 0;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Result<RunResult> result = lanes[i].get();
        if (build != nullptr) adviseOn(result);
        if (result) {
            if (i > failed && !call_.json) LD_TRY(console_.print("\n"));
            LD_TRY(showRun(call_.source.location, build, method, *result));
        } else if (lanes.size() == 1 || result.error().kind == ErrorKind::Cancelled) {
            return result.error();
        } else {
            console_.error(fail("on {}", deviceNames(call_)[i]).because(result.error()));
            ++failed;
        }
    }
    return failed == 0 ? Result<void>() : fail("{} of {} devices failed", failed, lanes.size());
}

void Session::sayOnce(const std::vector<Message>& messages) {
    for (const Message& each : messages)
        each.severity == Severity::Note ? noteOnce(each.message()) : warnOnce(each.message());
}

Result<void> Session::show(const report::Report& report, const std::vector<Message>& messages) {
    sayOnce(messages);
    return console_.print(call_.json || call_.watch ? toJsonLine(report) : toText(report));
}

Result<void> Session::showRun(const std::string& file, const Build* build,
                              const std::string& method, const RunResult& result) {
    return show(report::runReport(file, build, result,
                                  {method, call_.wholeProfile, call_.deploy.scoring.byClass}),
                result.warnings);
}

Result<RunResult> deployOn(Device* device, const Build& build, const DeployOptions& options,
                           const Progress& progress) {
    if (device == nullptr) return simulateWithLibTorch(build, options, progress);
    return deploy(build, *device, options, progress);
}

Result<RunResult> deployOn(Device* device, const Program& program, const DeployOptions& options,
                           const Progress& progress) {
    if (device != nullptr) return deploy(program, *device, options, progress);
    return fail("LibTorch simulates a model, not a finished program; use evaluate")
        .as(ErrorKind::WrongCall);
}

Result<void> requireDevice(const Invocation& call) {
    LD_TRY(openDevices(call));
    return {};
}

}  // namespace lowerdeck::cli
