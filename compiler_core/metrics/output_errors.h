#pragma once

#include "compiler_core/metrics/detections.h"
#include "compiler_core/metrics/output_parts.h"
#include "compiler_core/metrics/verdict.h"

namespace lowerdeck {

/// Holds a model's outputs against their reference, part by part and a sample at a time.
class OutputErrors {
public:
    /// Finds each output's parts from its first few references.
    OutputErrors() = default;
    explicit OutputErrors(std::span<const OutputParts> parts);

    /// For outputs whose sizes differ from sample to sample.
    void keepWhole() { keepsWhole_ = true; }
    /// The first output holds logits of next tokens, and is judged by their probabilities.
    void watchNextTokens() { watchesTokens_ = true; }
    /// Adds a part for a detector's confident boxes. If it sorts them, that is the only part.
    void watchBoxes(std::optional<Detector> detector) { detector_ = std::move(detector); }
    /// By sample. It is empty unless the reference has confident boxes.
    [[nodiscard]] std::span<const BoxAgreement> boxes() const {
        return findsBoxes_ ? std::span(boxes_) : std::span<const BoxAgreement>();
    }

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

    void addBoxes(std::span<const Tensor> actual, std::span<const Tensor> reference);

    std::vector<Output> outputs_;
    std::optional<Detector> detector_;
    std::vector<BoxAgreement> boxes_;
    bool findsBoxes_ = false;
    bool keepsWhole_ = false;
    bool watchesTokens_ = false;
    double divergence_ = 0;  // summed over the samples
    std::size_t samples_ = 0;
};

}  // namespace lowerdeck
