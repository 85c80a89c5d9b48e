#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/ir/types/tensor_type.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// The usual mask value for pixels that do not count.
inline constexpr std::int64_t unlabelledPixel = 255;

/// What the model sees in one call.
struct Sample {
    std::vector<Tensor> inputs;   // preprocessed, with each input's type and logical shape
    std::optional<Tensor> label;  // int64: a class for each row of the batch, or a mask
    std::string name;             // the image's file name, or "sample 7"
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
    /// Whether the samples may depend on DataHints::storage, as those from raw files do.
    [[nodiscard]] virtual bool followsStorage() const { return false; }
    /// The names of the sample files that its limit leaves out.
    [[nodiscard]] virtual std::vector<std::string> unreadFiles() const { return {}; }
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
};

/// Fails, naming the file, if it holds no samples or they do not fit `inputs`.
Result<std::unique_ptr<DataSet>> openDataSet(const DataSource& source,
                                             std::span<const TensorSpec> inputs,
                                             const DataHints& hints = {});

}  // namespace lowerdeck
