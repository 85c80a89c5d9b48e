#include "app/cli/session.h"

#include "app/cli/call_checks.h"
#include "app/workbench/intermediates.h"
#include "compiler_core/program/model_explorer.h"
#include "compiler_core/recipe_json.h"
#include "device_connectors/connector.h"

namespace lowerdeck::cli {

namespace {

Result<std::unique_ptr<Device>> openDeviceOf(const Invocation& call) {
    DeviceSettings settings = LD_TRY(findDevice(call.device));
    for (const auto& [key, value] : call.deviceOptions) settings.options[key] = value;
    return openDeviceWith(settings);
}

}  // namespace

Session::Session(const Invocation& call, Console& console)
    : call_(call),
      console_(console),
      progress_(console.progress()),
      builder_(std::make_unique<Builder>(call.source)) {}

void Session::forgetModel() {
    builder_ = std::make_unique<Builder>(call_.source);
}

void Session::noteOnce(const std::string& message) {
    if (said_.insert(message).second) console_.note(message);
}

void Session::warnOnce(const std::string& message) {
    if (said_.insert(message).second) console_.warn(message);
}

Result<BuildPtr> Session::place(const Recipe& recipe) {
    LD_TRY(requireOutputsApart(call_, recipe));
    Result<BuildPtr> result = builder_->build(recipe, progress_);
    if (!result && result.error().kind == ErrorKind::MissingStatistics) {
        return fail("{}; name it with --calibration", result.error().message())
            .as(ErrorKind::WrongCall);
    }
    BuildPtr built = LD_TRY(std::move(result));
    for (const std::string& note : ambiguousNames(recipe, built->model->origins)) noteOnce(note);
    if (const std::optional<std::string> note = missingQuantization(*built)) noteOnce(*note);
    for (const Error& warning : built->warnings) warnOnce(warning.message());
    // Saving the same again could wake a watch on that very file, for ever.
    if (call_.recipe.saveAs && saved_ != recipe) {
        LD_TRY(saveRecipe(recipe, *call_.recipe.saveAs));
        saved_ = recipe;
    }
    if (call_.intermediates) LD_TRY(writeIntermediates(*built, *call_.intermediates));
    LD_TRY(exportGraph(built->plan));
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

Result<Device*> Session::device() {
    if (!device_) device_ = LD_TRY(openDeviceOf(call_));
    return device_.get();
}

Result<RunResult> Session::deploy(const Build& build, const DeployOptions& options) {
    if (call_.device == libTorchDevice) return simulateWithLibTorch(build, options, progress_);
    Device* device = LD_TRY(this->device());
    Result<RunResult> result = lowerdeck::deploy(build, *device, options, progress_);
    if (!result && result.error().kind == ErrorKind::MissingTool) {
        noteOnce("--device libtorch simulates the build with no vendor's tool");
    }
    return result;
}

Result<RunResult> Session::deploy(const Program& program, const DeployOptions& options) {
    if (call_.device == libTorchDevice) {
        return fail("LibTorch simulates a model, not a finished program; use evaluate")
            .as(ErrorKind::WrongCall);
    }
    Device* device = LD_TRY(this->device());
    return lowerdeck::deploy(program, *device, options, progress_);
}

Result<void> Session::showRun(const RunReport& report) {
    for (const std::string& warning : report.result.warnings) warnOnce(warning);
    return show(report);
}

Result<void> requireDevice(const Invocation& call) {
    if (call.device == libTorchDevice) return {};
    LD_TRY(openDeviceOf(call));
    return {};
}

}  // namespace lowerdeck::cli
