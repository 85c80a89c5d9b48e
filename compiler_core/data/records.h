#pragma once

// The seam between the file formats, which give records as they are stored, and `openDataSet`,
// which fits those to a model. Errors here say what is wrong with "it", the data set.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// What is stored for one call of the model, or for one row of its batch.
struct Record {
    std::vector<Tensor> values;  // one for each input, of any type
    std::optional<Tensor> label;
    std::optional<Tensor> target;
    std::optional<Scene> scene;
    std::optional<Tensor> sound;
    std::optional<std::size_t> frame;
};

enum class RecordKind : std::uint8_t {
    Arrays,  // in whatever order their author chose
    Images,  // resized, and in the input's order
    Audio,   // resampled, and in the input's order
    Inputs,  // made for this very program
};

struct Records {
    RecordKind kind = RecordKind::Arrays;
    std::size_t count = 0;
    std::function<Result<Record>(std::size_t index)> read;
    std::vector<std::string> names;  // where records are files: their paths within the folder
    std::vector<std::string> classNames;
    std::vector<Message> warnings;
    bool groupedByClass = false;
    DataFacts facts;
    /// Set if axis 0 of a record's values counts frames. It takes the record's name.
    std::function<Result<std::size_t>(const std::string& name)> countFrames;

    /// Drops all records but these.
    void keep(std::vector<std::size_t> indices);
    /// Gives record i the label `labelAt(i)`.
    void label(std::function<Result<Tensor>(std::size_t index)> labelAt);
};

/// All that a format may need to know.
struct DataRequest {
    const DataSource& source;
    std::span<const TensorSpec> inputs;
    const DataHints& hints;
};

/// Tells the format from the location, opens it and attaches the labels.
Result<Records> openRecords(const DataRequest& request);

Result<Records> openNpz(const DataRequest& request);
Result<Records> openNpy(const DataRequest& request);
Result<Records> openTensorList(const DataRequest& request);
Result<Records> openInputList(const DataRequest& request, const Path& list);
/// `files` are paths within `folder`, in natural order.
Result<Records> openRawFiles(const DataRequest& request, const Path& folder,
                             std::span<const std::string> files);
/// Folders with a file of the same name for each sample. Both may be empty.
struct PairedFolders {
    Path masks;
    Path targets;
};
Result<Records> openImages(const DataRequest& request, const Path& folder,
                           std::vector<std::string> files, const PairedFolders& paired);
Result<Records> openAudio(const DataRequest& request, const Path& folder,
                          std::vector<std::string> files, const Path& targetFolder);
bool takesText(const DataRequest& request);
Result<Records> openText(const DataRequest& request, const Path& folder,
                         std::span<const std::string> files);
/// The cache positions of a text from its start.
Tensor positionsUpTo(std::int64_t length);
/// Nothing if the source is not a set of images with boxes.
Result<std::optional<Records>> openBoxes(const DataRequest& request);
/// The images and annotations of such a set, and otherwise none.
std::vector<Path> filesOfBoxSet(const Path& location);
Records randomRecords(const DataRequest& request);

/// Which `wanted` of the records to use, in ascending order.
std::vector<std::size_t> chooseRecords(const Records& records, std::size_t wanted,
                                       const DataRequest& request);
Tensor cutOrRepeated(Tensor values, const Shape& wanted);
/// Lets records have any size within the hints' bounds.
void admitOtherSizes(Records& records, const DataRequest& request);
/// Makes a record of each frame of the clips that the limit leaves.
Result<void> splitIntoFrames(Records& records, const DataRequest& request);

/// Drops the names that have no file among `files` of `folder`, and returns those of the others.
Result<std::vector<Path>> pairByName(Records& records, const Path& folder,
                                     std::span<const std::string> files, bool asMasks);

/// The one that the source's head names, or else one that the model's shapes make likely.
Result<std::optional<Detector>> detectorFor(const DataRequest& request);

/// The source's own settings, with the model's filling in for those it lacks.
Preprocessing pixelPreprocessing(const DataRequest& request);

}  // namespace lowerdeck
