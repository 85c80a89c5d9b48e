#include "compiler_core/diagnose/samples.h"

#include <algorithm>

namespace lowerdeck {
namespace {

class HeldSamples final : public DataSet {
public:
    HeldSamples(std::vector<Sample> samples, std::vector<Message> warnings)
        : samples_(std::move(samples)), warnings_(std::move(warnings)) {}

    [[nodiscard]] std::size_t size() const override { return samples_.size(); }
    [[nodiscard]] bool labelled() const override { return size() > 0 && samples_.front().label; }
    Result<Sample> read(std::size_t index) override { return samples_.at(index); }
    [[nodiscard]] std::vector<Message> warnings() const override { return warnings_; }

private:
    std::vector<Sample> samples_;
    std::vector<Message> warnings_;
};

class ChosenSamples final : public DataSet {
public:
    ChosenSamples(std::shared_ptr<DataSet> data, std::vector<std::size_t> indices)
        : data_(std::move(data)), indices_(std::move(indices)) {}

    [[nodiscard]] std::size_t size() const override { return indices_.size(); }
    [[nodiscard]] bool labelled() const override { return data_->labelled(); }
    [[nodiscard]] std::vector<Message> warnings() const override { return data_->warnings(); }
    [[nodiscard]] std::vector<std::string> classNames() const override {
        return data_->classNames();
    }

    Result<Sample> read(std::size_t index) override {
        constexpr std::size_t budget = std::size_t{512} << 20;
        if (index < kept_.size()) return kept_[index];
        Sample sample = LD_TRY(data_->read(indices_.at(index)));
        if (index == kept_.size() && keptBytes_ < budget) {
            for (const Tensor& input : sample.inputs) keptBytes_ += input.bytes().size();
            if (sample.label) keptBytes_ += sample.label->bytes().size();
            kept_.push_back(sample);
        }
        return sample;
    }

private:
    std::shared_ptr<DataSet> data_;
    std::vector<std::size_t> indices_;
    std::vector<Sample> kept_;
    std::size_t keptBytes_ = 0;
};

}  // namespace

std::unique_ptr<DataSet> chosenSamples(std::shared_ptr<DataSet> data,
                                       std::vector<std::size_t> indices) {
    return std::make_unique<ChosenSamples>(std::move(data), std::move(indices));
}

std::unique_ptr<DataSet> heldSamples(std::vector<Sample> samples) {
    return std::make_unique<HeldSamples>(std::move(samples), std::vector<Message>());
}

Result<std::unique_ptr<DataSet>> someSamples(DataSet& data, std::size_t count, const Graph& graph) {
    count = std::min(count, data.size());
    std::vector<Sample> samples;
    samples.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        samples.push_back(LD_TRY(data.read(graph.updates.empty() ? i * data.size() / count : i)));
    return std::make_unique<HeldSamples>(std::move(samples), data.warnings());
}

std::size_t samplesThatFit(const Graph& graph, const ValueIds& values) {
    constexpr std::size_t budget = std::size_t{128} << 20;
    std::size_t bytes = 1;
    for (const ValueIds* ids : {&graph.inputs, &values}) {
        for (const ValueId id : *ids) bytes += graph[id].type.logical().byteSize();
    }
    return std::max<std::size_t>(budget / bytes, 1);
}

Result<void> forEachChunk(DataSet& data, std::size_t chunkSize, const Graph& graph,
                          const ChunkVisitor& visit) {
    if (data.size() == 0) return fail("the data holds no samples");
    if (!graph.updates.empty()) chunkSize = data.size();
    for (std::size_t first = 0; first < data.size(); first += chunkSize) {
        std::vector<Sample> samples;
        for (std::size_t index = first; index < std::min(first + chunkSize, data.size()); ++index)
            samples.push_back(LD_TRY(data.read(index)));
        LD_TRY(visit(samples, first));
    }
    return {};
}

}  // namespace lowerdeck
