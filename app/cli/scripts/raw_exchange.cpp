#include "app/cli/scripts/raw_exchange.h"

#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

std::string rawOutputName(std::size_t sample, std::size_t index) {
    return fmt::format("outputs/output_{}_{}.raw", sample, index);
}

}  // namespace

Result<void> RawExchange::add(std::span<const Tensor> inputs, std::span<const Tensor> outputs) {
    const auto write = [&](const Path& name, const Tensor& values, const TensorType& type) {
        return staged_.write(name, std::vector{toStorage(values, type)}, Durability::Cached);
    };
    std::vector<std::string> names;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        names.push_back(fmt::format("input_{}_{}.raw", samples_, i));
        LD_TRY(write(names.back(), inputs[i], signature_.inputs[i]));
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        LD_TRY(write(rawOutputName(samples_, i), outputs[i], signature_.outputs[i]));
    }
    list_ += joined(names, " ") + '\n';
    ++samples_;
    return {};
}

Result<void> RawExchange::finish() {
    std::vector<std::string> stale;
    for (std::size_t sample = samples_; pathExists(folder_ / rawOutputName(sample, 0)); ++sample) {
        for (std::size_t i = 0; pathExists(folder_ / rawOutputName(sample, i)); ++i)
            stale.push_back(rawOutputName(sample, i));
    }
    LD_TRY(staged_.write("input_list.txt", list_));
    return staged_.commit(stale);
}

}  // namespace lowerdeck::cli
