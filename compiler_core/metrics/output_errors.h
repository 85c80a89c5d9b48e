#pragma once

#include "compiler_core/metrics/output_parts.h"
#include "compiler_core/metrics/verdict.h"

namespace lowerdeck {

/// Holds a model's outputs against their reference, part by part and a sample at a time.
class OutputErrors {
public:
    /// Finds each output's parts from its first few references.
    OutputErrors() = default;
    explicit OutputErrors(std::span<const OutputParts> parts);

    Result<void> add(std::span<const Tensor> actual, std::span<const Tensor> reference);
    [[nodiscard]] Verdict verdict() const;

    /// One part on one sample.
    struct SampleError {
        Difference difference;
        double sum = 0;  // of the reference's finite values
    };

private:
    struct Output {
        std::optional<OutputParts> parts;
        std::vector<Tensor> waitingActual;  // until the parts are known
        std::vector<Tensor> waitingReference;
        std::vector<std::vector<SampleError>> errors;  // by part and sample
        bool isInteger = false;
        std::size_t decisions = 0;
        std::vector<float> lostLeads;  // by which the reference preferred each class that changed
        std::size_t unequal = 0;

        void addWaiting();
        void addDecisions(const Tensor& actual, const Tensor& reference);
        [[nodiscard]] PartError errorOf(std::size_t part) const;
    };

    std::vector<Output> outputs_;
    std::size_t samples_ = 0;
};

}  // namespace lowerdeck
