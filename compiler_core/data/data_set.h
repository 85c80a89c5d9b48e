#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/data/data_source.h"

namespace lowerdeck {

/// What the model sees in one call.
struct Sample {
    std::vector<Tensor> inputs;   // preprocessed, with each input's type and logical shape
    std::optional<Tensor> label;  // int64: a class for each row of the batch, or a mask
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
    [[nodiscard]] virtual std::vector<Error> warnings() const { return {}; }
};

/// Fails, naming the file, if it holds no samples or they do not fit `inputs`.
Result<std::unique_ptr<DataSet>> openDataSet(const DataSource& source,
                                             std::span<const TensorSpec> inputs);

}  // namespace lowerdeck
