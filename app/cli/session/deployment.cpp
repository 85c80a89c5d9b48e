#include "app/cli/session/deployment.h"

#include <mutex>

#include "app/options/scoring_flags.h"
#include "app/workbench/deploy/device_fit.h"
#include "compiler_core/base/parallel.h"
#include "compiler_core/report/build_reports.h"

namespace lowerdeck::cli {
namespace {

Result<RunResult> deployOn(Device& device, const Deployable& subject, const DeployOptions& options,
                           const Progress& progress) {
    return subject.build != nullptr ? deploy(*subject.build, device, options, progress)
                                    : deploy(*subject.program, device, options, progress);
}

}  // namespace

void addDeviceSettingOptions(Options& options, DeviceChoice& choice) {
    const auto store = [&choice](const std::string& setting) -> Result<void> {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) return wrongValue("--device-option", "KEY=VALUE", setting);
        choice.options[setting.substr(0, equals)] = setting.substr(equals + 1);
        return {};
    };
    const auto shorthand = [store](const std::string& key) {
        return [store, key](const std::string& text) { return store(key + '=' + text); };
    };
    options
        .add("--device-option", {"KEY=VALUE", OptionValue::Role::DeviceOption}, store,
             "A setting of the device; see devices kinds")
        .repeats = true;
    options.add("--ssh-config", values::input(), shorthand("ssh-config"),
                "In place of ~/.ssh/config");
    options.add("--cores", values::text("LIST"), shorthand("cores"),
                "Pin the run to these cores, such as 4-7");
}

void addThreadsOption(Options& options, int& threads) {
    constexpr int maxThreads = 1024;
    options.addInteger("--threads", 0, maxThreads, storeIn(threads),
                       "For the runtime (default: its own choice)");
}

void Deployment::addDeviceOptions(Options& options) {
    options.add("--device", values::device(),
                infallible([this](const std::string& name) { choice.names = {name}; }),
                "local (default), libtorch, a saved device, or a URL");
    addDeviceSettingOptions(options, choice);
}

void Deployment::addRunOptions(Options& options, DataFlags& data) {
    addDataOptions(options, data);
    addScoringOptions(options, request.scoring);
    options.add("--device", values::device(), choice.names,
                "local (default), libtorch, a saved device or a URL; repeat it to run on several");
    options.addSwitch("--split", choice.split, "Share the samples among identical devices");
    addDeviceSettingOptions(options, choice);
    options.add("--save-outputs", values::output("OUT.npz", FileContent::SavedOutputs),
                request.saveOutputs, "Save every output");
    options.addChoice("--output-format", {"npz", "raw-files", "raw-folders"}, request.outputFormat,
                      "Of --save-outputs");
    options.add("--save-trace", values::output("OUT.etdp"), request.saveTrace,
                "Save the runtime's trace");
    addThreadsOption(options, request.threads);
    options.addInteger("--warm-up", 0, maxCount, storeIn(request.warmUpRuns),
                       "Runs before timing (default 5)");
    const auto storeRuns = [this](int count) {
        request.timedRuns = count;
        request.timingBudget = std::chrono::hours(1);
    };
    options.addInteger("--runs", 0, maxCount, storeRuns,
                       "Timed runs (default 50, or what fits into 3 s)");
    options.addSwitch("--profile", wholeProfile_, "Show the time or cost of every operator");
    options.add("--no-profile", std::nullopt, "Do not time operators").store =
        infallible([this](const std::string& given) { request.profile = given != "true"; });
}

Result<void> Deployment::open() {
    if (devices_.empty()) devices_ = LD_TRY(openDevices(choice));
    if (devices_.size() == 1 || (!request.saveOutputs && !request.saveTrace)) return {};
    return wrongCall("several devices would save into one file; name one, or add --split");
}

Recipe Deployment::suit(Recipe recipe) const {
    if (choice.names.empty()) return recipe;
    const auto devices = openDevices(choice);  // `open` reports a failure
    return devices ? suitedTo(std::move(recipe), devices->front()->described()) : recipe;
}

Result<Device*> Deployment::device() {
    LD_TRY(open());
    if (devices_.size() == 1) return devices_.front().get();
    return wrongCall("this command runs on one device, or with --split on identical ones");
}

Result<RunResult> Deployment::deploy(const Deployable& subject, const DeployOptions& options) {
    Result<RunResult> result = deployOn(*LD_TRY(device()), subject, options, console_.progress());
    adviseOn(subject, result);
    return result;
}

void Deployment::adviseOn(const Deployable& subject, const Result<RunResult>& result) {
    if (subject.build != nullptr && !result && result.error().kind == ErrorKind::MissingTool)
        console_.tell(note("--device libtorch simulates the build with no vendor's tool"));
}

Result<void> Deployment::show(const Deployable& subject, const RunResult& result,
                              const Result<void>& verdict) {
    return console_.show(
        report::runReport(subject.file, subject.build, result,
                          {request.method, wholeProfile_, request.scoring.byClass}),
        verdict);
}

Result<void> Deployment::deployAndShow(const Deployable& subject, const DeployOptions& options) {
    LD_TRY(open());
    std::mutex consoleMutex;
    const Progress progress = console_.progress();
    const Progress shared{progress.stop, [&](auto... step) {
                              const std::scoped_lock lock(consoleMutex);
                              if (progress.listener) progress.listener(step...);
                          }};
    std::vector<std::optional<Result<RunResult>>> runs(devices_.size());
    runWorkers(runs.size(),
               [&](std::size_t i) { runs[i] = deployOn(*devices_[i], subject, options, shared); });

    std::size_t failed = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Result<RunResult>& result = *runs[i];
        adviseOn(subject, result);
        if (result) {
            if (i > failed && !console_.json) LD_TRY(console_.print("\n"));
            LD_TRY(show(subject, *result));
        } else if (runs.size() == 1 || result.error().kind == ErrorKind::Cancelled) {
            return result.error();
        } else {
            console_.error(fail("on {}", choice.names[i]).because(result.error()));
            ++failed;
        }
    }
    return failed == 0 ? Result<void>() : fail("{} of {} devices failed", failed, runs.size());
}

}  // namespace lowerdeck::cli
