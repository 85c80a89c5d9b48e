#include "app/cli/scripts/raw_exchange.h"

#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

Result<void> writeRaw(const Path& path, const Tensor& values, const TensorType& type) {
    return writeFileAtomically(path, std::vector{toStorage(values, type)}, Durability::Cached);
}

}  // namespace

Path RawExchange::outputPath(std::size_t sample, std::size_t index) const {
    return folder_ / "outputs" / fmt::format("output_{}_{}.raw", sample, index);
}

Result<void> RawExchange::add(std::span<const Tensor> inputs, std::span<const Tensor> outputs) {
    std::error_code seenOnWriting;
    std::filesystem::create_directory(folder_ / "outputs", seenOnWriting);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        names.push_back(fmt::format("input_{}_{}.raw", samples_, i));
        LD_TRY(writeRaw(folder_ / names.back(), inputs[i], signature_.inputs[i]));
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        LD_TRY(writeRaw(outputPath(samples_, i), outputs[i], signature_.outputs[i]));
    }
    list_ += joined(names, " ") + '\n';
    ++samples_;
    return {};
}

Result<void> RawExchange::finish() {
    std::error_code error;
    for (std::size_t sample = samples_; exists(outputPath(sample, 0), error); ++sample) {
        for (std::size_t i = 0; std::filesystem::remove(outputPath(sample, i), error);) ++i;
    }
    return writeFileAtomically(folder_ / "input_list.txt", list_);
}

}  // namespace lowerdeck::cli
