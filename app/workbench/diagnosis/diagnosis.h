#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "compiler_core/builder/builder.h"
#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/diagnose/ranking.h"
#include "device_connectors/device.h"

// Where a build loses its accuracy.

namespace lowerdeck {

struct DiagnosisOptions {
    /// With a limit, that many samples are used; otherwise a few from all over the data. With no
    /// data, they come from the recipe's calibration data.
    std::optional<DataSource> data;
    std::size_t maxTapsAtOnce = std::numeric_limits<std::size_t>::max();
};

inline constexpr std::size_t samplesForLayerErrors = 16;
inline constexpr std::size_t samplesForRanking = 32;

/// `data`, or else the calibration data, as the build's inputs. Unless `data` has a limit, only
/// `usualCount` samples from all over it.
Result<std::unique_ptr<DataSet>> openSamples(const Build& build,
                                             const std::optional<DataSource>& data,
                                             std::optional<std::size_t> usualCount = {});

/// Float against simulated and, unless `device` is that simulation, against its own tensors.
Result<LayerErrors> measureLayers(Builder& builder, const BuildPtr& build, Device& device,
                                  const DiagnosisOptions& options, const Progress& progress = {});

/// Which layer costs most when it alone is quantized. It needs no device and no vendor's tool.
Result<Ranking> rankLayers(const Build& build, const std::optional<DataSource>& data,
                           const RankingOptions& options = {}, const Progress& progress = {});

}  // namespace lowerdeck
