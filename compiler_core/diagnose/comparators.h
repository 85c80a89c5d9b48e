#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler_core/diagnose/check.h"

namespace lowerdeck {

/// Holds outputs against their reference, a sample at a time. No output is kept.
class Comparators {
public:
    /// `steps` has an item for each output. Fails with ErrorKind::WrongCall if the limits ask for
    /// steps and an output has none.
    static Result<Comparators> create(Limits limits, std::vector<std::optional<double>> steps,
                                      std::optional<Detector> detector = {});

    Result<void> add(const std::string& sampleName, std::span<const Tensor> actual,
                     std::span<const Tensor> reference);
    /// One for each limit, at its worst output. Values that are not numbers add a miss of their
    /// own.
    [[nodiscard]] std::vector<Check> checks() const;

private:
    /// The first place with the highest score.
    struct Worst {
        double score = 0;
        std::optional<Check::Place> place;

        void offer(double newScore, const Check::Place& at);
    };

    Comparators(Limits limits, std::vector<std::optional<double>> steps);
    [[nodiscard]] Check snrCheck() const;
    [[nodiscard]] Check boxCheck() const;

    Limits limits_;
    std::vector<std::optional<double>> steps_;
    std::vector<std::string> sampleNames_;
    std::size_t elements_ = 0;
    std::size_t notFinite_ = 0;
    std::size_t notClose_ = 0;
    double largestError_ = 0;
    OutputErrors errors_;
    bool detects_ = false;
    ClassChanges classes_;
    Worst leastFinite_;
    Worst leastClose_;
    Worst maxSteps_;
    Worst mostChanged_;
};

/// Whether one tensor is beyond the limit of that kind of check.
bool misses(Check::Kind kind, const Limits& limits, const Tensor& actual, const Tensor& reference,
            const Gap& gap);

}  // namespace lowerdeck
