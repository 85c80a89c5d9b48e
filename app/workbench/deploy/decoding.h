#pragma once

#include "app/workbench/deploy/deployed.h"

namespace lowerdeck {

struct Prompt {
    Tokens tokens;
    std::optional<Tensor> context;  // an encoder's output
};

struct Decoded {
    std::vector<Tokens> texts;                    // what follows each prompt, without its end
    std::vector<std::chrono::nanoseconds> steps;  // how long each call with one token took

    /// Tokens a second, by the median step.
    [[nodiscard]] std::optional<double> rate() const;
};

/// Takes the likeliest token until the text ends, the cache is full or `most` are there.
Result<Decoded> decodeGreedily(const Deployed& decoder, std::span<const Prompt> prompts,
                               std::size_t most, const Progress& progress);

/// One method of a deployed program.
Result<Deployed> methodOf(const Deployed& program, const Build& method);

/// A method in float on XNNPACK on this computer, which decodes far faster than LibTorch.
class FloatMethod {
public:
    static Result<std::unique_ptr<FloatMethod>> create(const Build& method);

    [[nodiscard]] Result<Deployed> deployed() const;

private:
    Build build_;
    std::shared_ptr<Device> device_;
};

}  // namespace lowerdeck
