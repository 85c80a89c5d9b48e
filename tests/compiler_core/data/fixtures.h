#pragma once

#include <string>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck::test {

/// A file or folder that make_fixtures.py wrote. The first call runs it.
std::string fixture(const std::string& name);
/// What Python prints. A failure throws.
std::string runPython(std::vector<std::string> arguments);
/// Creates its folders too.
void writeText(const Path& file, std::string_view text);

/// The one input that most fixtures are for: float32 [batch, 3, 4, 2].
std::vector<TensorSpec> imageInput(std::int64_t batch = 1);
/// float32 elements that count up from `first`.
Tensor counting(Shape shape, float first = 0);

struct Contents {
    std::vector<Tensor> firstInputs;
    std::vector<std::int64_t> labels;  // of all samples, in a row
    std::vector<std::string> names;
    std::vector<std::string> warnings;
    std::vector<std::string> classNames;
};

Result<Contents> readAll(const DataSource& source,
                         const std::vector<TensorSpec>& inputs = imageInput(),
                         const DataHints& hints = {});

/// The samples that most fixtures hold.
std::vector<Tensor> fiveSamples();

}  // namespace lowerdeck::test
