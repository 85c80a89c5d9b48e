#include "compiler_core/diagnose/samples.h"

#include <algorithm>

namespace lowerdeck {
namespace {

class HeldSamples final : public DataSet {
public:
    explicit HeldSamples(std::vector<Sample> samples) : samples_(std::move(samples)) {}

    [[nodiscard]] std::size_t size() const override { return samples_.size(); }
    [[nodiscard]] bool labelled() const override { return size() > 0 && samples_.front().label; }
    Result<Sample> read(std::size_t index) override { return samples_.at(index); }
    [[nodiscard]] DataFacts facts() const override {
        DataFacts facts;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            if (samples_[i].startsClip()) facts.clipStarts.push_back(i);
        }
        return facts;
    }

private:
    std::vector<Sample> samples_;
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
    [[nodiscard]] DataFacts facts() const override {
        DataFacts facts = data_->facts();
        const std::vector<std::size_t> starts = std::exchange(facts.clipStarts, {});
        for (std::size_t i = 0; i < indices_.size(); ++i) {
            if (std::ranges::binary_search(starts, indices_[i])) facts.clipStarts.push_back(i);
        }
        return facts;
    }

    Result<Sample> read(std::size_t index) override {
        constexpr std::size_t budget = std::size_t{512} << 20;
        if (index < cached_.size()) return cached_[index];
        Sample sample = LD_TRY(data_->read(indices_.at(index)));
        if (index == cached_.size() && cachedBytes_ < budget) {
            for (const Tensor& input : sample.inputs) cachedBytes_ += input.bytes().size();
            if (sample.label) cachedBytes_ += sample.label->bytes().size();
            cached_.push_back(sample);
        }
        return sample;
    }

private:
    std::shared_ptr<DataSet> data_;
    std::vector<std::size_t> indices_;
    std::vector<Sample> cached_;
    std::size_t cachedBytes_ = 0;
};

std::vector<std::size_t> spreadIndices(std::size_t size, std::size_t count, const Graph& graph) {
    std::vector<std::size_t> indices(std::min(count, size));
    for (std::size_t i = 0; i < indices.size(); ++i)
        indices[i] = graph.updates.empty() ? i * size / indices.size() : i;
    return indices;
}

}  // namespace

std::unique_ptr<DataSet> chosenSamples(std::shared_ptr<DataSet> data,
                                       std::vector<std::size_t> indices) {
    return std::make_unique<ChosenSamples>(std::move(data), std::move(indices));
}

std::unique_ptr<DataSet> heldSamples(std::vector<Sample> samples) {
    return std::make_unique<HeldSamples>(std::move(samples));
}

std::unique_ptr<DataSet> someSamples(std::shared_ptr<DataSet> data, std::size_t count,
                                     const Graph& graph) {
    std::vector<std::size_t> indices = spreadIndices(data->size(), count, graph);
    return chosenSamples(std::move(data), std::move(indices));
}

Result<std::vector<Sample>> readSamples(DataSet& data, std::size_t count, const Graph& graph) {
    std::vector<Sample> samples;
    for (const std::size_t index : spreadIndices(data.size(), count, graph))
        samples.push_back(LD_TRY(data.read(index)));
    return samples;
}

std::size_t samplesThatFit(const Graph& graph, const ValueIds& values) {
    constexpr std::size_t budget = std::size_t{128} << 20;
    std::size_t bytes = 1;
    for (const ValueIds* ids : {&graph.inputs, &values}) {
        for (const ValueId id : *ids) bytes += graph[id].type.logical().byteSize();
    }
    return std::clamp<std::size_t>(budget / bytes, 1, 256);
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
