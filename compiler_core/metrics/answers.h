#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler_core/metrics/detections.h"
#include "compiler_core/metrics/task.h"

namespace lowerdeck {

/// The answer where the output is not a number or not a class, and a pixel that does not count.
inline constexpr std::int32_t noClass = -1;
/// Class numbers lie below this.
inline constexpr std::int32_t maxClasses = 1 << 20;

/// One cell of a confusion matrix.
struct Confusion {
    std::int32_t label = 0;
    std::int32_t answer = 0;
    std::int64_t count = 0;

    bool operator==(const Confusion&) const = default;
};

/// A mask that was made small enough to keep for every sample, row by row.
struct SmallMask {
    struct Stretch {
        std::int32_t value = 0;
        std::int32_t length = 0;

        bool operator==(const Stretch&) const = default;
    };
    static constexpr std::int32_t longestSide = 64;

    std::int32_t width = 0;
    std::vector<Stretch> stretches;

    static SmallMask of(std::span<const std::int32_t> pixels, std::int64_t width);
    [[nodiscard]] std::vector<std::int32_t> pixels() const;
    bool operator==(const SmallMask&) const = default;
};

/// What was answered for one row of a batch: an image, a clip. Each task fills its own members.
struct Answer {
    std::int32_t label = noClass;
    /// For anomalies, 1 if the error is among as many of the largest as there are anomalies.
    std::int32_t answer = noClass;
    std::int32_t rank = 0;          // how many classes are ahead of the label
    float error = 0;                // the mean squared error of a reconstruction
    std::vector<Confusion> pixels;  // of the full mask against its label
    SmallMask mask;
    SmallMask labelMask;
    Box input;  // what the model saw of the picture that these boxes are in
    std::vector<LabelledBox> objects;
    Detections detections;
    std::array<float, 2> againstTarget{};  // see RowMeasure
    std::array<float, 2> againstFloat{};   // the same, or the percentage of neighbours kept

    bool operator==(const Answer&) const = default;
};

/// One call of the model, or a clip that took several.
struct AnsweredSample {
    std::string name;
    std::uint16_t check = 0;  // `checkOf` the sample, or its first frame
    std::uint32_t calls = 1;
    // Where the float model ran beside it:
    float signal = 0;  // the sums of squares of the output with the worst SNR
    float noise = 0;
    float agreement = 0;  // the share of rows or pixels with the float model's class

    bool operator==(const AnsweredSample&) const = default;
};

using NamedFigures = std::vector<std::pair<std::string, double>>;

/// What a program answered, sample by sample: enough to work out every score again, and to pair it
/// with another run on the same samples.
struct Answers {
    Task task = Task::Values;
    bool labelled = false;
    bool besideFloat = false;
    bool spotsKeywords = false;
    float pictureRange = 0;
    std::int32_t classes = 0;
    Hash model = 0;  // of the float model that it came from; 0 for a finished program
    std::vector<std::string> classNames;
    std::vector<AnsweredSample> samples;
    std::vector<Answer> rows;  // the same number for each sample
    std::string scorer;        // the user's command
    NamedFigures own;          // what that printed

    [[nodiscard]] std::size_t rowsPerSample() const {
        return samples.empty() ? 0 : rows.size() / samples.size();
    }
    /// Classes, masks or boxes, which can change from one run to the next.
    [[nodiscard]] bool givesAnswers() const {
        return task != Task::Values && !isMeasured(task) && (labelled || task != Task::Embedding);
    }
    /// The index in the data set of each sample's first call, and last the number of all calls.
    [[nodiscard]] std::vector<std::size_t> firstCalls() const;
    /// Empty if it has none.
    [[nodiscard]] std::string_view nameOfClass(std::int32_t number) const;
    bool operator==(const Answers&) const = default;
};

/// Tells whether a sample is still the one that was answered.
std::uint16_t checkOf(const Sample& sample);

/// A sample whose inputs can be dropped while it waits for its outputs.
struct CheckedSample : Sample {
    explicit CheckedSample(Sample sample) : Sample(std::move(sample)), check(checkOf(*this)) {}

    std::uint16_t check;
};

/// Fails unless `sample` is the one that was answered at that index.
Result<void> requireSameSample(const Answers& answers, std::size_t index, const Sample& sample);
/// Fails, saying how they differ, unless both answer the same questions about the same samples.
Result<void> requirePaired(const Answers& first, const Answers& second);

/// As Base64 text, a few bytes a sample.
std::string pack(const Answers& answers);
Result<Answers> unpackAnswers(std::string_view text);

}  // namespace lowerdeck
