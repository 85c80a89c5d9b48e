#include "tests/compiler_core/data/fixtures.h"

#include <numeric>

#include "compiler_core/base/child_process.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

std::string runPython(std::vector<std::string> arguments) {
    const Finished run = must(runCommand({.program = python(), .arguments = std::move(arguments)}));
    if (run.exitCode != 0) throw std::runtime_error(run.errors);
    return run.output;
}

std::string fixture(const std::string& name) {
    static const TemporaryFolder folder;
    static const std::string once =
        runPython({sourceDir() / "tests/compiler_core/data/make_fixtures.py", folder.path()});
    return folder / name;
}

void writeText(const Path& file, std::string_view text) {
    std::filesystem::create_directories(file.parent_path());
    const Bytes bytes = Bytes::own(std::string(text));
    must(writeFileAtomically(file, std::span(&bytes, 1), Durability::Cached));
}

std::vector<TensorSpec> imageInput(std::int64_t batch) {
    return {{"image", DType::Float32, {batch, 3, 4, 2}}};
}

Tensor counting(Shape shape, float first) {
    std::vector<float> values(elementCount(shape));
    std::iota(values.begin(), values.end(), first);
    return Tensor::of(std::move(shape), std::move(values));
}

Result<Contents> readAll(const DataSource& source, const std::vector<TensorSpec>& inputs,
                         const DataHints& hints) {
    const std::unique_ptr<DataSet> data = LD_TRY(openDataSet(source, inputs, hints));
    Contents contents{.classNames = data->classNames()};
    for (const Message& warning : data->warnings()) contents.warnings.push_back(warning.message());
    for (std::size_t i = 0; i < data->size(); ++i) {
        const Sample sample = LD_TRY(data->read(i));
        contents.firstInputs.push_back(sample.inputs.front());
        contents.names.push_back(sample.name);
        if (!data->labelled()) continue;
        const auto labels = sample.label->elements<std::int64_t>();
        contents.labels.insert(contents.labels.end(), labels.begin(), labels.end());
    }
    return contents;
}

std::vector<Tensor> fiveSamples() {
    const Shape shape = imageInput().front().shape;
    return {counting(shape, 0), counting(shape, 24), counting(shape, 48), counting(shape, 72),
            counting(shape, 96)};
}

}  // namespace lowerdeck::test
