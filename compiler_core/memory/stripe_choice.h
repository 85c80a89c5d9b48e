#pragma once

#include "compiler_core/memory/stripes.h"

namespace lowerdeck {

/// Which runs to stripe, and how finely.
class StripeChoice {
public:
    explicit StripeChoice(const Striper& striper);

    /// The runs with the fewest added calls and copies that keep the live bytes within `peak`.
    /// None if no runs do.
    [[nodiscard]] std::optional<std::vector<StripedRun>> within(std::size_t peak) const;
    /// The lowest peak for which there are any.
    [[nodiscard]] std::size_t lowestPeak() const;

private:
    struct Candidate {
        StripedRun run;
        std::size_t peak = 0;
        std::size_t cost = 0;  // in bytes copied, or the time of so many
    };

    void addCandidates(const Striper& striper, StripedRun run, std::size_t wholeBytes,
                       std::size_t plainPeak);

    std::vector<std::size_t> alone_;     // the live bytes of each instruction, if it is not striped
    std::vector<Candidate> candidates_;  // by their ends
};

}  // namespace lowerdeck
