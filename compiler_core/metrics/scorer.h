#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/metrics/answers.h"
#include "compiler_core/metrics/measures.h"
#include "compiler_core/metrics/output_errors.h"

namespace lowerdeck {

/// What some tasks need to know.
struct TaskDetails {
    std::optional<Detector> detector;
    bool spotsKeywords = false;
    float pictureRange = 0;  // if 0, that of the float model's first picture
    Preprocessing pixels;    // that a picture is in, and that is undone to score it
    bool isBinary = false;   // one logit or probability stands for two classes
    bool sizesDiffer = false;
};

/// Reads the answers from a program's outputs, one sample at a time. Of the outputs, only
/// embeddings are kept. The frames of a clip give one answer.
class Scorer {
public:
    /// The class names also give the number of classes where the output does not.
    Scorer(Task task, bool labelled, std::vector<std::string> classNames = {},
           TaskDetails details = {});

    /// Fails on a label that is not one of the model's classes. Of equal scores the first wins, as
    /// with `argmax`, and scores with a NaN among them give no answer.
    Result<void> add(const CheckedSample& sample, std::span<const Tensor> outputs);
    /// The same, for a run beside the float model, whose outputs go to `floatScorer`.
    Result<void> add(const CheckedSample& sample, std::span<const Tensor> outputs,
                     std::span<const Tensor> floatOutputs, Scorer& floatScorer);

    [[nodiscard]] Answers answers() const;
    /// From the float model, for each part of each output. A detector that sorts its boxes has
    /// none.
    [[nodiscard]] std::vector<Difference> differences() const;
    [[nodiscard]] std::vector<Message> warnings() const;

private:
    Result<void> read(const CheckedSample& sample, std::span<const Tensor> outputs);
    Result<void> addClassScores(const Sample& sample, const Tensor& output);
    Result<void> addClasses(const Sample& sample, const Tensor& output);
    Result<void> addReconstruction(const Sample& sample, const Tensor& output);
    Result<void> addBoxes(const Sample& sample, std::span<const Tensor> outputs);
    Result<void> addMeasured(const Sample& sample, const Tensor& output);
    Result<void> addNextTokens(const Sample& sample, const Tensor& output);
    Result<void> addEmbeddings(const Sample& sample, const Tensor& output);
    void measureAgainstFloat(const Tensor& output, const Tensor& expected);
    void addNeighbours(Answers& answers) const;
    [[nodiscard]] bool prefersRenumbered() const;
    /// Starts a sample, or takes back the rows of a clip that goes on.
    void begin(const CheckedSample& sample);
    /// A foreground mask or a binary score counts as probabilities until any sample shows a logit.
    void noteLogits(bool found);
    void addMasks(const Sample& sample, const Tensor& output);
    void readPixels(const Tensor& output);
    std::vector<std::int32_t> countedPixels(const Sample& sample, std::int64_t classes);
    [[nodiscard]] float threshold() const { return readsLogits_ ? 0 : 0.5F; }
    /// Where a detector sorts its boxes, any rounding moves them to other places.
    [[nodiscard]] bool keepsPlaces() const {
        return !details_.detector || !details_.detector->selects();
    }
    static bool holdsLogits(const Tensor& output);
    static std::int32_t topClass(std::span<const float> scores);
    [[nodiscard]] std::vector<std::int32_t> classNumbers(const Tensor& output) const;
    /// The number of classes, for an output that holds class numbers.
    [[nodiscard]] std::int32_t classLimit() const;
    [[nodiscard]] std::int64_t rowCount(const Sample& sample, const Tensor& output) const;

    Answers answers_;
    TaskDetails details_;
    std::vector<Answer> renumbered_;  // the rows with the detector's other numbering
    bool readsLogits_ = false;
    std::vector<Scorer> asLogits_;  // one, while that is undecided
    // Of the rows of the latest sample or clip:
    std::vector<RowMeasure> againstTarget_;
    std::vector<RowMeasure> againstFloat_;
    std::vector<Embedding> embeddings_;
    std::vector<Embedding> floatEmbeddings_;
    std::vector<std::int32_t> latest_;  // the last sample's class for each row or pixel
    OutputErrors errors_;
    std::size_t samplesWithNan_ = 0;
    std::optional<Message> strayPixel_;
};

}  // namespace lowerdeck
