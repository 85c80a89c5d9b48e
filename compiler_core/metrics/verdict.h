#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/message.h"
#include "compiler_core/metrics/difference.h"

// How near a build is to the float model. docs/reference/checks.md describes the measure.

namespace lowerdeck {

/// Scores from which a build is right, in integers and in fp16; and below which it is ruined.
inline constexpr double rightDb = 20;
inline constexpr double rightInHalfDb = 35;
inline constexpr double ruinedDb = 12;

struct SampleEnergy {
    double signal = 0;
    double noise = 0;
};

/// One output, or one part of it, against the float model's. Its decibels leave out the part's
/// mean.
struct PartError {
    std::size_t output = 0;
    std::string name;  // "out0[:, 4:10]"
    Difference difference;
    std::vector<SampleEnergy> samples;
    double snrDb = 0;      // pooled over the samples
    double typicalDb = 0;  // of the median sample
    double worstDb = 0;
    std::optional<double> changedPercent;  // of its integers, or of its clear decisions
    double scoreDb = 0;                    // what all of these come to
};

struct Verdict {
    enum class Status : std::uint8_t { Right, Loss, Ruined, Unknown };

    std::vector<PartError> parts;
    std::size_t samples = 0;
    double requiredDb = rightDb;
    std::optional<Message> whyUnknown;
    /// Whether it is that of the recipe without its rules for float and for the CPU.
    bool inherited = false;
    std::vector<std::string> culprits;  // the exported nodes that add most to the error

    /// Null if there are no parts.
    [[nodiscard]] const PartError* worst() const;
    /// The one whose plain SNR is lowest; null likewise.
    [[nodiscard]] const PartError* noisiest() const;
    [[nodiscard]] double scoreDb() const;
    [[nodiscard]] Status status() const;
    /// Noise over signal, summed over the parts. Those of separate causes roughly add up.
    [[nodiscard]] double noise() const;
};

/// "right", "loss", "ruined" or "unknown".
std::string_view toString(Verdict::Status status);
/// "out0[:, 4:10] is at 3.1 dB against float", and its like. The verdict must have parts.
Message describeWorst(const Verdict& verdict);

/// Noise over signal, at that SNR.
double noiseAt(double snrDb);

}  // namespace lowerdeck
