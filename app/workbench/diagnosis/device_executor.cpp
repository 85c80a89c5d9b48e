#include "app/workbench/diagnosis/device_executor.h"

#include <algorithm>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/deploy/simulators.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/diagnose/taps.h"
#include "compiler_core/metrics/difference.h"

namespace lowerdeck {

Result<BuildPtr> withPlan(const Build& build, Plan plan) {
    auto variant = std::make_shared<Build>(build);
    variant->plan = std::move(plan);
    variant->plan.others.clear();
    variant->others.clear();
    variant->alone.reset();
    variant->program = {};
    variant->missingTool.reset();
    if (!awaitsVendor(variant->plan)) variant->program = LD_TRY(link(variant->plan));
    return variant;
}

DeviceExecutor::DeviceExecutor(Builder& builder, BuildPtr build, Device& device,
                               std::size_t maxTapsAtOnce)
    : builder_(builder),
      placed_(std::move(build)),
      device_(device),
      maxTapsAtOnce_(std::max<std::size_t>(maxTapsAtOnce, 1)) {}

/// A simulator that reads what the vendor's compiler would read spares us that compiler.
Result<BuildPtr> DeviceExecutor::runnable(BuildPtr build, const Progress& progress) {
    if (!info_) info_ = LD_TRY(device_.probe(progress));
    if (programToRun(*build, *info_)) return build;
    return builder_.finish(build, progress, Builder::Miscompiled::Leave);
}

Result<std::vector<Values>> DeviceExecutor::execute(const Build& build,
                                                    std::span<const Sample> samples,
                                                    const Progress& progress) {
    std::vector<Values> values;
    DeployOptions options{.warmUpRuns = 0, .timedRuns = 0, .profile = false};
    options.samples = heldSamples({samples.begin(), samples.end()});
    options.observer = [&](std::span<const Tensor>, std::span<const Tensor> outputs) {
        Values& own = values.emplace_back();
        for (std::size_t i = 0; i < outputs.size(); ++i)
            own[build.plan.graph.outputs.at(i)] = outputs[i];
        return Result<void>();
    };
    const RunResult result = LD_TRY(deploy(build, device_, options, progress));
    title_ = result.simulator.empty() ? result.device : result.simulator;
    provenance_ = result.simulator.empty() ? Provenance::Measured : Provenance::Simulated;
    return values;
}

Result<std::vector<Values>> DeviceExecutor::runPlain(std::span<const Sample> samples,
                                                     const Progress& progress) {
    if (!plain_) plain_ = LD_TRY(runnable(placed_, progress));
    std::vector<Values> values = LD_TRY(execute(*plain_, samples, progress));
    if (!values.empty()) lastPlain_.emplace(samples.front().inputs, values.front());
    return values;
}

Result<std::vector<Values>> DeviceExecutor::runTapped(std::span<const Sample> samples,
                                                      const ValueIds& taps,
                                                      const Progress& progress) {
    TappedPlan tapped =
        LD_TRY(withTaps(placed_->plan, placed_->recipe, taps, *placed_->model->constants));
    const BuildPtr variant = LD_TRY(withPlan(*placed_, std::move(tapped.plan)));
    std::vector<Values> values =
        LD_TRY(execute(*LD_TRY(runnable(variant, progress)), samples, progress));
    for (const ValueId id : taps) {
        if (!std::ranges::binary_search(tapped.taps, id)) untapped_.insert(id);
    }
    std::ranges::move(tapped.refusals, std::back_inserter(warnings_));
    return values;
}

Result<void> DeviceExecutor::skipTap(ValueId id, const Error& error,
                                     std::span<const Sample> samples, const Progress& progress) {
    constexpr std::size_t maxFailures = 8;
    LD_TRY(runPlain(samples.first(1), progress));  // or else the device is to blame, not the tap
    if (++failedTaps_ > maxFailures) return fail("no tap works on {}", title_).because(error);
    untapped_.insert(id);
    warnings_.push_back(
        warning("'{}' cannot be tapped", layerAt(placed_->plan, id).name).because(error));
    return {};
}

/// A vendor's compiler may fuse fewer operators once their results are outputs.
void DeviceExecutor::warnIfTapsChangeOutputs(const Values& tapped, const Values& plain) {
    const ValueIds& outputs = graph().outputs;
    for (std::size_t slot = 0; slot < outputs.size() && !tapsChangeOutputs_; ++slot) {
        const Tensor& changed = tapped.at(outputs[slot]);
        Difference difference;
        if (changed == plain.at(outputs[slot]) || !difference.add(changed, plain.at(outputs[slot])))
            continue;
        constexpr double floatRoundingDb = 100;
        tapsChangeOutputs_ = difference.snrDb() < floatRoundingDb;
        if (!tapsChangeOutputs_) continue;
        warnings_.push_back(warning(
            "taps change what {} computes: with them, out{} is {} dB from what it is without",
            title_, slot, fmt::format("{:.1f}", difference.snrDb())));
    }
}

Result<std::vector<Values>> DeviceExecutor::run(std::span<const Sample> samples,
                                                const ValueIds& wanted, const Progress& progress) {
    std::set<ValueId> distinct(wanted.begin(), wanted.end());
    for (const ValueId id : graph().outputs) distinct.erase(id);
    for (const ValueId id : untapped_) distinct.erase(id);
    if (distinct.empty() || samples.empty()) return runPlain(samples, progress);

    if (!lastPlain_ || lastPlain_->first != samples.front().inputs)
        LD_TRY(runPlain(samples.first(1), progress));
    const Values plain = lastPlain_->second;
    const ValueIds taps(distinct.begin(), distinct.end());
    std::vector<Values> values(samples.size());
    std::size_t atOnce = maxTapsAtOnce_;
    for (auto next = taps.begin(); next != taps.end();) {
        const ValueIds some(next, next + std::min<std::size_t>(atOnce, taps.end() - next));
        Result<std::vector<Values>> read = runTapped(samples, some, progress);
        if (read) {
            warnIfTapsChangeOutputs(read->front(), plain);
            for (std::size_t i = 0; i < values.size(); ++i) values[i].merge((*read)[i]);
            next += std::ssize(some);
        } else if (read.error().kind != ErrorKind::Failure) {
            return read.error();
        } else if (some.size() > 1) {
            atOnce = some.size() / 2;
        } else {
            LD_TRY(skipTap(*next++, read.error(), samples, progress));
            atOnce = maxTapsAtOnce_;
        }
    }
    return values.front().empty() ? runPlain(samples, progress) : std::move(values);
}

}  // namespace lowerdeck
