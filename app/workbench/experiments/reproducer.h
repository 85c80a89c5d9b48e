#pragma once

#include <functional>

#include "compiler_core/builder/builder.h"
#include "compiler_core/diagnose/executor.h"
#include "compiler_core/diagnose/gap.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// A few nodes of a build as a program of their own, and what a device made of it.
struct Reproducer {
    BuildPtr build;
    std::vector<std::vector<Tensor>> inputs;  // by sample
    Outputs expected;                         // by the simulation
    Outputs actual;
    Gap gap;  // of the output that shows the fault, if one does
    bool showsFault = false;
    std::string device;
};

/// Gives at least these values of the whole build, for each sample.
using ValueSource = std::function<Result<std::vector<Values>>(const ValueIds& wanted)>;

/// Cuts the nodes out, and runs them once on the device.
Result<Reproducer> makeReproducer(Builder& builder, const Build& whole, const ValueIds& nodes,
                                  const ValueSource& source, Device& device,
                                  const Progress& progress);

/// Writes the files of a bisection's reproducer. The folder appears whole or not at all, and
/// must not hold anything yet.
Result<void> saveReproducer(const Reproducer& reproducer, const Path& folder);
Result<void> requireRoomForReproducer(const Path& folder);

}  // namespace lowerdeck
