#include "app/workbench/devices/known_model.h"

#include <array>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/deploy/device_fit.h"
#include "app/workbench/devices/doctor.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

using State = Finding::State;

constexpr std::size_t samples = 8;

/// The usual one first.
std::vector<std::string> targetsOf(const DeviceInfo& info) {
    std::vector<std::string> targets = info.targets;
    std::erase_if(targets, [](const std::string& name) { return !findTarget(name); });
    if (isAmong("XnnpackBackend", info.backends)) targets.emplace_back("xnnpack");
    targets.emplace_back("cpu");
    return targets;
}

bool takesAnyProgram(const DeviceSettings& settings) {
    const bool compiledIn = settings.scheme() == "serial" &&
                            isAmong(settings.option("firmware", "harness"), {"harness", "demo"});
    return !compiledIn || !settings.option("flash").empty();
}

std::string summaryOf(const RunResult& result) {
    std::vector<std::string> parts;
    if (result.accuracy && result.accuracy->top1) {
        parts.push_back(fmt::format("top-1 {:.0f}% on {} samples, {}", *result.accuracy->top1,
                                    result.accuracy->samples,
                                    toString(result.accuracy->provenance)));
    }
    if (result.latency) {
        parts.push_back(fmt::format("{:.3g} ms, {}", result.latency->medianMs,
                                    toString(result.latency->provenance)));
    }
    appendRange(parts, toStrings(result.warnings));
    return joined(parts, "; ");
}

class Trial {
public:
    Trial(Device& device, const DeviceSettings& settings) : device_(device), settings_(settings) {}

    std::vector<Finding> run(const Progress& progress) && {
        const Result<RunResult> result = deployKnownModel(progress);
        if (result) {
            add(State::Fine, summaryOf(*result));
        } else {
            findings_.push_back(failedCheck(subject(), result.error(), usualRemedy()));
        }
        return std::move(findings_);
    }

private:
    [[nodiscard]] std::string subject() const {
        constexpr std::array names{"", ": build", ": send", ": run", ": fetch", ": score"};
        return settings_.title() + names.at(static_cast<std::size_t>(step_));
    }

    [[nodiscard]] std::string usualRemedy() const {
        if (step_ == Step::Probe) return {};
        return step_ == Step::Build ? "check the targets and the memory in its board file"
                                    : "check its firmware, and its board file against that";
    }

    void add(State state, std::string detail) {
        findings_.push_back({subject(), state, std::move(detail)});
    }

    void enter(Step step) {
        if (step <= step_) return;
        add(State::Fine, std::exchange(detail_, "done"));
        step_ = step;
    }

    /// A target whose vendor's compiler is not installed gives way to the next.
    Result<BuildPtr> build(Builder& builder, const Path& folder, const DeviceInfo& info,
                           const Progress& progress) {
        Recipe base{.calibration = DataSource{.location = folder / "calibration.npz"}};
        if (const std::string board = settings_.option("board"); !board.empty())
            base.board = LD_TRY(loadProfile(board));
        const std::shared_ptr<const Model> model = LD_TRY(builder.model(base, progress));
        Result<BuildPtr> built = Error();
        for (const std::string& name : targetsOf(info)) {
            const Recipe recipe =
                suitedTo(withTarget(base, *LD_TRY(findTarget(name)), *model), info);
            built = builder.build(recipe, progress);
            if (built) built = builder.finish(*built, progress);
            detail_ = "the sample classifier for " + name;
            if (built || built.error().kind != ErrorKind::MissingTool) break;
            findings_.push_back(failedCheck(subject(), built.error(), "install that tool"));
            findings_.back().state = State::Absent;
        }
        return built;
    }

    Result<RunResult> deployKnownModel(const Progress& progress) {
        const Path folder = LD_TRY(findResource("sample"));
        Builder builder({folder / "fashion.pt2"});
        const DeployOptions options{
            .data = DataSource{.location = folder / "test.npz", .limit = samples},
            .warmUpRuns = 1,
            .timedRuns = 3,
            .profile = false,
            .onStep = [this](Step step) {
                if (step > Step::Build) enter(step);
            }};
        const BuildSource source = [&](const DeviceInfo& info, const Progress& own) {
            detail_ = lowerdeck::summaryOf(info);
            enter(Step::Build);
            Result<BuildPtr> built = build(builder, folder, info, own);
            if (built) enter(Step::Send);  // which begins with what the device refuses
            return built;
        };
        return deploy(source, device_, options, progress);
    }

    Device& device_;
    const DeviceSettings& settings_;
    Step step_ = Step::Probe;
    std::string detail_;  // of that step
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> tryKnownModel(Device& device, const DeviceSettings& settings,
                                   const Progress& progress) {
    if (takesAnyProgram(settings)) return Trial(device, settings).run(progress);
    return {checkDevice(device, settings.title(), progress),
            {settings.title() + ": send", Finding::State::Absent,
             "its firmware has its model compiled in",
             "set the options 'project' and 'flash' to try another"}};
}

}  // namespace lowerdeck
