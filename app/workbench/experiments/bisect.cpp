#include "app/workbench/experiments/bisect.h"

#include <algorithm>

#include "app/workbench/diagnosis/device_executor.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

class CountedDevice final : public Device {
public:
    explicit CountedDevice(Device& device) : device_(device) {}

    Result<DeviceInfo> probe(const Progress& progress) override { return device_.probe(progress); }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        ++runs;
        return device_.run(job, progress);
    }

    std::size_t runs = 0;

private:
    Device& device_;
};

class Bisector {
public:
    Bisector(Builder& builder, BuildPtr build, Device& device, const BisectOptions& options,
             const Progress& progress)
        : builder_(builder),
          build_(std::move(build)),
          graph_(build_->plan.graph),
          target_(**findTarget(build_->recipe.target)),
          device_(device),
          options_(options),
          progress_(progress),
          stopOnly_{progress.stop} {}

    Result<Bisection> run() && {
        constexpr std::size_t usualCount = 4;
        const auto data = LD_TRY(openSamples(*build_, options_.data, usualCount));
        samples_ = LD_TRY(readSamples(*data, data->size(), graph_));
        found_.samples = samples_.size();
        found_.warnings = data->warnings();
        DeviceExecutor executor(builder_, build_, device_, options_.maxTapsAtOnce);
        LD_TRY(progress_.report("Running the program"));
        const double plainDb = LD_TRY(snrOf(executor));
        found_.device = executor.title();
        found_.provenance = executor.provenance();
        double minSnrDb = LD_TRY(roundingDb());
        found_.steps.push_back({note("the program as it is"), plainDb, plainDb < minSnrDb});

        if (options_.maxTapsAtOnce > 0) {
            if (const std::optional<double> tappedDb = LD_TRY(tap(executor)))
                minSnrDb = std::min(std::max(minSnrDb, *tappedDb - marginDb), floatSnrDb());
        }
        if (!found_.culprit && plainDb < minSnrDb) LD_TRY(moveHalves(plainDb, minSnrDb));
        if (found_.culprit) {
            found_.steps.front().differs = true;
            LD_TRY(reproduce());
        }
        found_.runs = device_.runs;
        return std::move(found_);
    }

private:
    static constexpr double marginDb = 6;

    [[nodiscard]] double floatSnrDb() const { return target_.floatIsHalf ? 30 : 60; }

    /// Of the worst of these outputs, against the simulation of `graph`.
    Result<double> snrAgainst(const Graph& graph, const Outputs& actual) {
        OutputCost cost;
        LD_TRY(cost.add(actual, LD_TRY(SimulatedExecutor(graph).outputs(samples_, stopOnly_))));
        return cost.snrDb();
    }

    Result<double> snrOf(Executor& device) {
        return snrAgainst(device.graph(), LD_TRY(device.outputs(samples_, stopOnly_)));
    }

    /// Two sound ways of rounding are at most twice as far apart as each is from float.
    Result<double> roundingDb() {
        const Outputs rounded = LD_TRY(SimulatedExecutor(graph_).outputs(samples_, stopOnly_));
        return std::min(LD_TRY(snrAgainst(build_->model->graph, rounded)) - 3, floatSnrDb());
    }

    /// Gives each node's simulation the inputs that it had on the device. Returns the SNR of the
    /// outputs under taps, unless the device takes none.
    Result<std::optional<double>> tap(DeviceExecutor& executor) {
        LD_TRY(progress_.report("Tapping every tensor"));
        auto tapped = executor.run(samples_, computedValues(graph_), stopOnly_);
        if (!tapped) {
            if (tapped.error().kind != ErrorKind::Failure) return tapped.error();
            LD_TRY(executor.outputs(samples_, stopOnly_));  // or else the device is gone
            found_.warnings.push_back(Message(tapped.error()).as(Severity::Warning));
            return std::nullopt;
        }
        tapped_ = *std::move(tapped);
        appendRange(found_.warnings, executor.warnings());
        for (const LayerError& row :
             LD_TRY(ownErrors(build_->plan, target_.floatIsHalf, samples_, tapped_, stopOnly_))) {
            if (row.miscomputed) blame(row.layer.node);
        }
        if (found_.culprit) found_.verdict = Bisection::Verdict::Tapped;
        const double snrDb = LD_TRY(snrAgainst(graph_, outputsIn(tapped_, graph_)));
        found_.steps.push_back({note("every tensor tapped"), snrDb, found_.culprit.has_value()});
        return snrDb;
    }

    void blame(ValueId id) {
        (found_.culprit ? found_.others.emplace_back() : found_.culprit.emplace()) =
            layerAt(build_->plan, id);
        if (isDelegated(id)) found_.edit = combined(found_.edit, keepingOff(graph_[id].origins));
    }

    [[nodiscard]] bool isDelegated(ValueId id) const {
        return target_.hasAccelerator() && !graph_[id].origins.empty() &&
               build_->plan.placements[id].backend == target_.accelerator();
    }

    /// Whether the outputs are right with these nodes off the delegate.
    Result<bool> agreesWithout(std::span<const ValueId> nodes, double limitDb) {
        LD_TRY(progress_.report("Moving operators off the delegate", found_.steps.size()));
        Origins origins;
        for (const ValueId id : nodes) origins = merged(std::move(origins), graph_[id].origins);
        const Recipe recipe = edited(build_->recipe, keepingOff(origins), build_->model->origins);
        DeviceExecutor executor(builder_, LD_TRY(builder_.place(recipe, stopOnly_)), device_);
        const double snrDb = LD_TRY(snrOf(executor));
        const std::string first = displayName(graph_, graph_[nodes.front()]);
        const std::string last = displayName(graph_, graph_[nodes.back()]);
        found_.steps.push_back({nodes.size() == 1
                                    ? fail("'{}' off the delegate", first)
                                    : fail("'{}' to '{}' off the delegate", first, last),
                                snrDb, snrDb < limitDb});
        return snrDb >= limitDb;
    }

    /// For a fault that taps hide, as they do one in fused operators, or a device that takes none.
    Result<void> moveHalves(double plainDb, double minSnrDb) {
        const double limitDb = std::min(minSnrDb, plainDb + 2 * marginDb);
        found_.verdict = Bisection::Verdict::Unexplained;
        found_.steps.front().differs = true;
        ValueIds delegated;
        for (ValueId id = 0; id < graph_.size(); ++id) {
            if (isDelegated(id)) delegated.push_back(id);
        }
        std::span<const ValueId> suspects = delegated;
        bool proven = false;
        while (suspects.size() > 1) {
            const std::size_t half = suspects.size() / 2;
            proven = LD_TRY(agreesWithout(suspects.first(half), limitDb));
            suspects = proven ? suspects.first(half) : suspects.subspan(half);
        }
        if (suspects.empty() || (!proven && !LD_TRY(agreesWithout(suspects, limitDb)))) return {};
        found_.verdict = Bisection::Verdict::Moved;
        blame(suspects.front());
        return {};
    }

    /// The culprit alone; or, if it is right by itself, with its neighbours.
    Result<void> reproduce() {
        LD_TRY(progress_.report("Making a reproducer"));
        const ValueId culprit = found_.culprit->node;
        ValueIds around;
        for (ValueId id = 0; id < graph_.size(); ++id) {
            const bool adjoins =
                isAmong(culprit, graph_[id].inputs) || isAmong(id, graph_[culprit].inputs);
            if (id == culprit || (adjoins && !graph_[id].isSource())) around.push_back(id);
        }
        const ValueSource inputs = [&](const ValueIds& wanted) {
            const auto isTapped = [&](ValueId id) { return tapped_.front().contains(id); };
            const bool known = !tapped_.empty() && std::ranges::all_of(wanted, isTapped);
            return known ? Result<std::vector<Values>>(tapped_)
                         : SimulatedExecutor(graph_).run(samples_, wanted, stopOnly_);
        };
        for (const ValueIds& nodes : {ValueIds{culprit}, around}) {
            Result<Reproducer> made =
                makeReproducer(builder_, *build_, nodes, inputs, device_, stopOnly_);
            if (!made && made.error().kind == ErrorKind::Cancelled) return made.error();
            if (!made) {
                found_.warnings.push_back(warning("it cannot be cut out").because(made.error()));
                continue;
            }
            if (!found_.reproducer || made->showsFault) found_.reproducer = *std::move(made);
            if (found_.reproducer->showsFault || around.size() == 1) break;
        }
        if (found_.reproducer && !found_.reproducer->showsFault)
            found_.warnings.push_back(warning("the fault does not show outside the whole model"));
        return {};
    }

    Builder& builder_;
    BuildPtr build_;
    const Graph& graph_;
    const Target& target_;
    CountedDevice device_;
    const BisectOptions& options_;
    const Progress& progress_;
    Progress stopOnly_;
    std::vector<Sample> samples_;
    std::vector<Values> tapped_;
    Bisection found_;
};

}  // namespace

std::string_view toString(Bisection::Verdict verdict) {
    return std::array{"agrees", "tapped", "moved", "unexplained"}.at(
        static_cast<std::size_t>(verdict));
}

Result<Bisection> bisect(Builder& builder, const BuildPtr& build, Device& device,
                         const BisectOptions& options, const Progress& progress) {
    if (LD_TRY(device.probe(progress)).interpretsGraph) {
        return wrongCall(
            "bisect compares a device with the simulation in LibTorch; name another device");
    }
    return Bisector(builder, build, device, options, progress).run();
}

}  // namespace lowerdeck
