#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/diagnose/gap.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/metrics/run_result.h"

// What `compare` is asked, and what it answers.

namespace lowerdeck {

/// |actual - reference| <= absolute + relative * |reference|, as `torch.allclose` has it.
struct Closeness {
    double absolute = 1e-3;
    double relative = 1e-3;

    bool operator==(const Closeness&) const = default;
};

/// How far outputs may be from their reference. Each that is set must hold.
struct Limits {
    std::optional<Closeness> allClose;        // for every element
    std::optional<double> maxSteps;           // for every element, in steps of its output's type
    std::optional<double> minSnrDb;           // for each output, pooled over the samples
    std::optional<double> maxChangedPercent;  // of the first output's classes
    /// Of any one sample's noise against the mean signal, which pooling would hide.
    std::optional<double> minSampleSnrDb;

    bool operator==(const Limits&) const = default;
};

/// What the graph must look like. Names are read as a Rule's, and a node counts as delegated if it
/// runs on the target's first back end.
struct Expectations {
    std::optional<std::size_t> partitions;
    std::vector<std::string> delegated;
    std::vector<std::string> notDelegated;

    bool operator==(const Expectations&) const = default;
};

/// The first layer that diverges on one sample.
struct Divergence {
    Layer layer;
    /// If so, `gap` is to the simulation of this layer on the inputs that it really had, and is
    /// beyond rounding. Otherwise every layer computes as it should, and `gap` is to the reference.
    bool miscomputed = false;
    Gap gap;
};

struct Check {
    enum class Kind : std::uint8_t {
        Finite,
        AllClose,
        Steps,
        Snr,
        ChangedClasses,
        Partitions,
        Delegated,
        NotDelegated
    };
    /// Where the outputs are at their worst.
    struct Place {
        std::size_t sample = 0;
        std::string sampleName;
        std::size_t output = 0;
    };

    Kind kind = Kind::Finite;
    bool passed = true;
    double value = 0;  // elements, steps, decibels, percent, partitions or operators
    double limit = 0;
    Message finding;  // both of those in words, whether or not it passed
    std::optional<Place> place;
    std::optional<Divergence> divergence;  // of a miss that has a place
};

struct Comparison {
    /// What computed one side's outputs.
    struct Side {
        std::string ranOn;  // "this computer", "LibTorch"; empty if nothing was run
        Provenance provenance = Provenance::Simulated;
    };

    std::vector<Check> checks;
    std::size_t samples = 0;
    Side tested;
    Side reference;
    std::vector<Message> warnings;

    [[nodiscard]] std::size_t misses() const;
};

/// "all-close", "steps", "changed-classes" and so on.
std::string_view toString(Check::Kind kind);

/// "'conv2d_3' on xnnpack is 9 steps from its simulation on the same inputs"
Message describe(const Divergence& divergence);

/// Fails with ErrorKind::WrongCall on a name that matches nothing.
Result<std::vector<Check>> checkExpectations(const Plan& plan, const Origins& origins,
                                             const Recipe& recipe,
                                             const Expectations& expectations);

}  // namespace lowerdeck
