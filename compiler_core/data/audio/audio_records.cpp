#include <cmath>
#include <limits>

#include "compiler_core/data/audio/clip.h"
#include "compiler_core/data/audio/features.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/records.h"

namespace lowerdeck {
namespace {

constexpr std::int64_t usualRate = 16000;
// MLPerf Tiny's anomaly detector sees five frames at a time, from the middle of a recording.
constexpr std::int64_t anomalyContext = 5;
constexpr std::int64_t firstAnomalyFrame = 50;
constexpr std::int64_t endAnomalyFrame = 250;

/// Turns audio files into what a model's one input takes.
class ClipLoader {
public:
    static Result<ClipLoader> create(const DataRequest& request, ClipHeader first);

    [[nodiscard]] bool streams() const { return streams_; }
    [[nodiscard]] const Preprocessing& steps() const { return steps_; }
    /// How many calls a streamed clip takes.
    [[nodiscard]] std::int64_t callsFor(std::int64_t samples) const;
    /// `target` may be empty.
    [[nodiscard]] Result<Record> load(const Path& file, const Path& target) const;

private:
    Result<void> fitFeatures(const TensorSpec& input, const Shape& dims);
    [[nodiscard]] std::int64_t samplesFor(std::int64_t frames) const {
        return extractor_ ? extractor_->samplesFor(frames) : frames;
    }
    [[nodiscard]] Tensor arranged(std::vector<float> sound) const;

    Preprocessing steps_;
    std::optional<FeatureExtractor> extractor_;
    Shape part_;  // the input's shape, with a batch of 1
    DType dtype_ = DType::Float32;
    std::int64_t frames_ = 1;  // or samples, of one call
    bool framesFirst_ = true;
    bool streams_ = false;
};

Result<AudioFeatures> usualFeatures(const TensorSpec& input, const Shape& dims) {
    if (dims.size() <= 1) return AudioFeatures::None;
    if (dims == Shape{49, 10}) return AudioFeatures::MlperfKws;
    if (dims == Shape{80, 3000} || dims == Shape{128, 3000}) return AudioFeatures::Whisper;
    return fail("it holds sound, but input '{}' has shape {}; say which --features it takes",
                input.name, input.shape);
}

Result<ClipLoader> ClipLoader::create(const DataRequest& request, ClipHeader first) {
    if (request.inputs.size() != 1) {
        return fail("it holds sound, but the model has {} inputs; use an .npz with x0, x1, ...",
                    request.inputs.size());
    }
    const TensorSpec& input = request.inputs.front();
    if (!isFloating(input.dtype) && input.dtype != DType::Int16)
        return fail("it holds sound, but input '{}' is {}", input.name, input.dtype);
    ClipLoader loader;
    loader.dtype_ = input.dtype;
    loader.part_ = input.shape;
    Preprocessing& steps = loader.steps_ = request.source.preprocessing;
    const bool hasNoBatch = input.shape.size() == 2 && steps.features > AudioFeatures::None &&
                            steps.features != AudioFeatures::MlperfAnomaly;
    if (input.shape.size() > 1 && !hasNoBatch) loader.part_[0] = 1;
    Shape dims = loader.part_;
    std::erase(dims, 1);
    if (dims.size() > 2 || elementCount(dims) == 0 ||
        (dims.size() == 2 && steps.features == AudioFeatures::None))
        return fail("it holds sound, but input '{}' has shape {}", input.name, input.shape);
    if (!steps.features) steps.features = LD_TRY(usualFeatures(input, dims));
    loader.streams_ = request.hints.hasState || steps.features == AudioFeatures::MlperfAnomaly;
    if (loader.streams_ && loader.part_ != input.shape)
        return fail("a clip comes frame by frame, which needs a batch of 1, not {}",
                    input.shape[0]);
    loader.frames_ = elementCount(dims);
    const bool fitsAsItIs =
        !loader.streams_ && (loader.frames_ == first.length || loader.frames_ == first.rate);
    steps.sampleRate = steps.sampleRate.value_or(
        steps.features == AudioFeatures::None && fitsAsItIs ? first.rate : usualRate);
    if (steps.features != AudioFeatures::None) LD_TRY(loader.fitFeatures(input, dims));
    return loader;
}

Result<void> ClipLoader::fitFeatures(const TensorSpec& input, const Shape& dims) {
    const AudioFeatures kind = steps_.features.value();
    // A frame has fewer values than a clip has frames, and more than a streaming call has.
    std::int64_t width = 1;
    if (!dims.empty()) width = streams_ ? std::ranges::max(dims) : std::ranges::min(dims);
    const bool hasDct = kind == AudioFeatures::Mfcc || kind == AudioFeatures::MlperfKws;
    if (kind == AudioFeatures::MlperfAnomaly) width = elementCount(dims) / anomalyContext;
    if (!hasDct && steps_.mels) width = *steps_.mels;
    FeatureExtractor::Sizes sizes{.rate = steps_.sampleRate.value()};
    if (kind == AudioFeatures::MlperfKws) sizes = {sizes.rate, 480, 320};
    if (kind == AudioFeatures::MlperfAnomaly) sizes = {sizes.rate, 1024, 512};
    steps_.fft = sizes.window = steps_.fft.value_or(sizes.window);
    steps_.hop = sizes.hop = steps_.hop.value_or(sizes.hop);
    steps_.mels = sizes.mels = hasDct ? steps_.mels.value_or(sizes.mels) : width;
    sizes.coefficients = hasDct ? width : 0;
    const bool fits = kind == AudioFeatures::MlperfAnomaly
                          ? width * anomalyContext == elementCount(dims)
                          : isAmong(width, dims);
    if (!fits || width > sizes.mels || sizes.mels > sizes.window) {
        return fail("{} features of {} mels do not fit input '{}' of shape {}", kind, sizes.mels,
                    input.name, input.shape);
    }
    extractor_.emplace(kind, sizes);
    frames_ = elementCount(dims) / width;
    framesFirst_ = kind == AudioFeatures::MlperfAnomaly || dims.front() != width;
    return {};
}

std::int64_t ClipLoader::callsFor(std::int64_t samples) const {
    if (!streams_) return 1;
    const std::int64_t frames = extractor_ ? extractor_->framesOf(samples) : samples;
    if (steps_.features != AudioFeatures::MlperfAnomaly)
        return std::max((frames + frames_ - 1) / frames_, 1L);
    return std::max(std::min(frames, endAnomalyFrame) - firstAnomalyFrame - anomalyContext + 1, 1L);
}

Tensor ClipLoader::arranged(std::vector<float> sound) const {
    const std::int64_t calls = callsFor(std::ssize(sound));
    const bool overlaps = steps_.features == AudioFeatures::MlperfAnomaly;
    const std::int64_t first = overlaps ? firstAnomalyFrame : 0;
    const std::int64_t step = overlaps ? 1 : frames_;
    const std::int64_t needed = first + (calls - 1) * step + frames_;
    if (!extractor_ || !streams_ || extractor_->framesOf(std::ssize(sound)) < needed)
        sound.resize(samplesFor(needed));
    Shape shape = part_;
    if (streams_) shape.insert(shape.begin(), calls);
    if (!extractor_) {
        if (dtype_ == DType::Int16) {
            for (float& value : sound)
                value = std::clamp(std::round(value * 32768), -32768.0F, 32767.0F);
        }
        return Tensor::of(shape, std::move(sound));
    }
    const std::int64_t width = extractor_->width();
    const Tensor byCall = extractor_->of(sound).gathered({calls, frames_, width},
                                                         {step * width, width, 1}, first * width);
    return (framesFirst_ ? byCall : byCall.permuted({0, 2, 1})).reshaped(shape);
}

Result<Record> ClipLoader::load(const Path& file, const Path& target) const {
    const std::int64_t rate = steps_.sampleRate.value();
    const std::int64_t longest =
        streams_ ? std::numeric_limits<std::int64_t>::max() : samplesFor(frames_);
    const std::vector<float> sound = LD_TRY(readClip(file, rate, longest));
    Record record{.values = {arranged(sound)}, .sound = Tensor::of({std::ssize(sound)}, sound)};
    if (target.empty()) return record;
    std::vector<float> clean =
        LD_TRY_IN(fail("target '{}'", target), readClip(target, rate, longest));
    clean.resize(sound.size());
    record.target = arranged(std::move(clean));
    return record;
}

}  // namespace

Result<Records> openAudio(const DataRequest& request, const Path& folder,
                          std::vector<std::string> files, const Path& targetFolder) {
    Records records{.kind = RecordKind::Audio, .names = std::move(files)};
    std::vector<Path> targets;
    if (!targetFolder.empty()) {
        const std::vector<std::string> there = clipsAmong(LD_TRY(listFolder(targetFolder)).files);
        targets = LD_TRY(pairByName(records, targetFolder, there, /*asMasks=*/false));
    }
    const std::string& name = records.names.front();
    const ClipHeader first = LD_TRY_IN(fail("'{}'", name), readClipHeader(folder / name));
    const ClipLoader loader = LD_TRY(ClipLoader::create(request, first));
    const std::int64_t rate = loader.steps().sampleRate.value();
    const bool isPreset = loader.steps().features >= AudioFeatures::MlperfKws;
    if (!request.source.preprocessing.sampleRate && rate != first.rate && !isPreset) {
        records.warnings.push_back(
            warning("the sound was resampled from {} to {} Hz; if the model takes another rate, "
                    "give --sample-rate",
                    first.rate, rate));
    }
    records.count = records.names.size();
    records.facts = {.isAudio = true, .preprocessing = loader.steps()};
    records.read = [=, clips = records.names](std::size_t index) {
        return loader.load(folder / clips[index], targets.empty() ? Path() : targets[index]);
    };
    if (loader.streams()) {
        records.countFrames = [=](const std::string& clip) -> Result<std::size_t> {
            return loader.callsFor(LD_TRY(readClipHeader(folder / clip)).lengthAt(rate));
        };
    }
    return records;
}

}  // namespace lowerdeck
