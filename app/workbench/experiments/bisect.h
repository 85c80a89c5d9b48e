#pragma once

#include "app/workbench/diagnosis/diagnosis.h"
#include "app/workbench/experiments/recipe_edit.h"
#include "app/workbench/experiments/reproducer.h"

namespace lowerdeck {

/// With no limit on the data, four samples are used. With no taps, operators are only moved.
using BisectOptions = DiagnosisOptions;

struct Bisection {
    enum class Verdict : std::uint8_t {
        Agrees,       // within what rounding explains
        Tapped,       // the culprit's result is wrong for the inputs that it had
        Moved,        // the outputs are right once the culprit is off the delegate
        Unexplained,  // they differ, but no one operator is to blame
    };

    /// One program that the device ran, or several for taps.
    struct Step {
        Message what;
        double snrDb = 0;  // of its outputs against its own simulation
        bool differs = false;
    };

    Verdict verdict = Verdict::Agrees;
    std::optional<Layer> culprit;
    std::vector<Layer> others;  // later ones that taps show to be wrong too
    std::vector<Step> steps;
    std::size_t runs = 0;  // on the device, the reproducer's included
    std::size_t samples = 0;
    std::string device;  // or the simulator that stood in for it
    Provenance provenance = Provenance::Measured;
    std::optional<Reproducer> reproducer;
    RecipeEdit edit;  // keeps the wrong operators off the delegate
    std::vector<Message> warnings;
};

/// "agrees", "tapped", "moved" or "unexplained".
std::string_view toString(Bisection::Verdict verdict);

/// Finds the operator that the device computes otherwise than the simulation does.
Result<Bisection> bisect(Builder& builder, const BuildPtr& build, Device& device,
                         const BisectOptions& options, const Progress& progress = {});

}  // namespace lowerdeck
