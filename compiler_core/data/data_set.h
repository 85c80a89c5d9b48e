#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/data/detector.h"
#include "compiler_core/data/text.h"
#include "compiler_core/ir/types/tensor_type.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// The usual mask value for pixels that do not count.
inline constexpr std::int64_t unlabelledPixel = 255;

/// What the model sees in one call.
struct Sample {
    std::vector<Tensor> inputs;    // preprocessed, with each input's type and logical shape
    std::optional<Tensor> label;   // int64: a class for each row of the batch, or a mask
    std::string name;              // the image's file name, or "sample 7"
    std::optional<Tensor> target;  // float32: the wanted first output, where that is no class
    std::vector<Scene> scenes;     // for each row of the batch, if they are image files
    std::optional<Tensor> sound;   // the whole clip that it comes from, resampled
    /// Its place in a clip that takes several calls. A model's state starts afresh with each clip.
    std::optional<std::size_t> frame;

    [[nodiscard]] bool startsClip() const { return frame == 0; }
};

/// What scoring needs to know of a data set.
struct DataFacts {
    bool hasBoxes = false;
    bool hasTargets = false;
    bool isAudio = false;
    bool continuesText = false;  // a sample's target is its own tokens
    bool sizesDiffer = false;    // from the example's
    bool numberedByAlphabet = false;
    std::optional<Detector> detector;  // that its boxes' classes and its images were fitted to
    /// Why its labels may not be the model's classes. Calibration does not mind.
    std::optional<Error> doubt;
    std::vector<std::size_t> clipStarts;  // the samples that start a clip of frames
    Preprocessing preprocessing;          // with all that was left to the model or the files
};

/// Samples read one at a time, so that memory does not grow with their number. Reading in order is
/// fastest. Not for several threads at once.
class DataSet {
public:
    virtual ~DataSet() = default;

    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual bool labelled() const = 0;
    virtual Result<Sample> read(std::size_t index) = 0;
    /// What the user should know before trusting a result from these samples.
    [[nodiscard]] virtual std::vector<Message> warnings() const { return {}; }
    /// The names of the labels' classes, by index, where they are known.
    [[nodiscard]] virtual std::vector<std::string> classNames() const { return {}; }
    [[nodiscard]] virtual DataFacts facts() const { return {}; }
    /// Whether the samples may depend on DataHints::storage, as those from raw files do.
    [[nodiscard]] virtual bool followsStorage() const { return false; }
    /// The names of the sample files that its limit leaves out.
    [[nodiscard]] virtual std::vector<std::string> unreadFiles() const { return {}; }
};

struct ShapeBounds {
    Shape least;
    Shape greatest;
};

/// What is known about the model besides its inputs. All of it is optional.
struct DataHints {
    /// How the model was trained. It applies to pixels (image files and uint8 arrays), and only
    /// where the data source has no setting of its own.
    std::optional<Preprocessing> preprocessing;
    std::vector<std::string> classNames;  // by output index
    std::vector<std::string> classIds;    // other names of the same classes, such as "n01440764"
    /// The program's inputs. Raw files hold their physical order and type; with none, raw files
    /// hold the logical ones.
    std::vector<TensorType> storage;
    std::vector<TensorSpec> outputs;
    bool hasState = false;            // so samples keep their order, and clips come frame by frame
    bool calibrates = false;          // which a data.yaml's training images are for
    std::vector<ShapeBounds> bounds;  // by input, if the model has dynamic shapes
    /// Otherwise a sample within the bounds is cut or repeated to the example's size.
    bool keepsSizes = false;
    std::optional<TextModel> text;
};

struct Graph;
struct Model;
/// `withGraph`, and the bounds of its inputs.
DataHints withModel(DataHints hints, const Model& model);
/// Adds the graph's outputs, and whether it has state.
DataHints withGraph(DataHints hints, const Graph& graph);
std::optional<Detector> likelyDetector(const Graph& graph);

/// Fails, naming the file, if it holds no samples or they do not fit `inputs`.
Result<std::unique_ptr<DataSet>> openDataSet(const DataSource& source,
                                             std::span<const TensorSpec> inputs,
                                             const DataHints& hints = {});

}  // namespace lowerdeck
