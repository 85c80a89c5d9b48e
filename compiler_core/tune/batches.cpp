#include "compiler_core/tune/batches.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace lowerdeck {

Result<std::vector<Sample>> Batches::take(std::size_t first, std::size_t count,
                                          const Progress& progress) {
    std::vector<Sample> batch;
    for (std::size_t position = first; position < first + count; ++position) {
        if (const std::size_t pass = position / data_.size(); pass != pass_) {
            order_ = shuffledIndices(data_.size(), hashOf(seed_, pass));
            pass_ = pass;
        }
        const std::size_t index = order_[position % data_.size()];
        if (!held_.contains(index)) LD_TRY(load(position % data_.size(), progress));
        batch.push_back(held_.at(index));
    }
    return batch;
}

Result<void> Batches::load(std::size_t position, const Progress& progress) {
    const std::size_t first = position / window_ * window_;
    const auto chunk = std::span(order_).subspan(first, std::min(window_, order_.size() - first));
    std::vector<std::size_t> indices(chunk.begin(), chunk.end());
    std::ranges::sort(indices);
    held_.clear();
    for (const std::size_t index : indices) {
        LD_TRY(progress.report("Reading samples", held_.size(), indices.size()));
        Sample sample = LD_TRY(data_.read(index));
        held_[index] = std::move(sample);
    }
    return {};
}

std::vector<std::size_t> shuffledIndices(std::size_t count, std::uint64_t seed) {
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::mt19937_64 random(seed);
    for (std::size_t i = count; i > 1; --i) std::swap(indices[i - 1], indices[random() % i]);
    return indices;
}

}  // namespace lowerdeck
