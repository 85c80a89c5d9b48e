#pragma once

#include <limits>
#include <set>

#include "compiler_core/builder/builder.h"
#include "compiler_core/diagnose/executor.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// A build on a device. Values other than its outputs are read through taps: a variant of the
/// program returns them as extra outputs, with every node placed and quantized as before.
///
/// Where the vendor's compiler or the device cannot take all taps at once, it runs several programs
/// with fewer each. It warns of a value that it cannot tap, and if taps change the outputs.
class DeviceExecutor final : public Executor {
public:
    /// The build need not be finished. `builder` made it, and like `device` must outlive this.
    DeviceExecutor(Builder& builder, BuildPtr build, Device& device,
                   std::size_t maxTapsAtOnce = std::numeric_limits<std::size_t>::max());

    [[nodiscard]] const Graph& graph() const override { return placed_->plan.graph; }
    Result<std::vector<Values>> run(std::span<const Sample> samples, const ValueIds& wanted,
                                    const Progress& progress) override;
    [[nodiscard]] std::string title() const override { return title_; }
    [[nodiscard]] Provenance provenance() const override { return provenance_; }
    [[nodiscard]] std::vector<Message> warnings() const override { return warnings_; }

private:
    Result<BuildPtr> runnable(BuildPtr build, const Progress& progress);
    Result<std::vector<Values>> execute(const Build& build, std::span<const Sample> samples,
                                        const Progress& progress);
    Result<std::vector<Values>> runPlain(std::span<const Sample> samples, const Progress& progress);
    Result<std::vector<Values>> runTapped(std::span<const Sample> samples, const ValueIds& taps,
                                          const Progress& progress);
    Result<void> skipTap(ValueId id, const Error& error, std::span<const Sample> samples,
                         const Progress& progress);
    void warnIfTapsChangeOutputs(const Values& tapped, const Values& plain);

    Builder& builder_;
    BuildPtr placed_;
    BuildPtr plain_;  // `placed_`, made ready for the device
    std::optional<std::pair<std::vector<Tensor>, Values>> lastPlain_;  // its first sample's
    Device& device_;
    std::optional<DeviceInfo> info_;
    std::size_t maxTapsAtOnce_;
    std::set<ValueId> untapped_;
    std::size_t failedTaps_ = 0;
    bool tapsChangeOutputs_ = false;
    std::string title_;
    Provenance provenance_ = Provenance::Measured;
    std::vector<Message> warnings_;
};

/// The build with another plan of the same graph, and that plan's program if it needs no vendor.
Result<BuildPtr> withPlan(const Build& build, Plan plan);

}  // namespace lowerdeck
