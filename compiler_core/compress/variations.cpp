#include "compiler_core/compress/variations.h"

#include <ATen/core/Tensor.h>
#include <random>

#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

bool isImage(const Tensor& tensor) {
    constexpr std::int64_t minSide = 8;
    const Shape& shape = tensor.shape();
    return shape.size() == 4 && shape[2] >= minSide && shape[3] >= minSide;
}

class Variations final : public DataSet {
public:
    Variations(std::span<const Tensors> samples, std::size_t count)
        : samples_(samples), count_(count) {}

    [[nodiscard]] std::size_t size() const override { return count_; }
    [[nodiscard]] bool labelled() const override { return false; }

    Result<Sample> read(std::size_t index) override {
        Sample sample{.inputs = samples_[index % samples_.size()]};
        if (index < samples_.size()) return sample;
        std::mt19937_64 random(index);
        const Tensors& other = samples_[random() % samples_.size()];
        for (std::size_t slot = 0; slot < other.size(); ++slot) {
            Tensor& input = sample.inputs[slot];
            if (input.dtype() == DType::Float32)
                input = fromTorch(varied(input, other[slot], random).contiguous());
        }
        return sample;
    }

private:
    static at::Tensor varied(const Tensor& own, const Tensor& other, std::mt19937_64& random) {
        const auto below = [&](std::int64_t end) {
            return static_cast<std::int64_t>(random() % end);
        };
        at::Tensor blended = toTorch(own).lerp(
            toTorch(other), below(2) == 0 ? 0 : static_cast<double>(below(40)) / 100);
        if (!isImage(own)) return blended;
        const std::int64_t height = own.shape()[2];
        const std::int64_t width = own.shape()[3];
        const std::int64_t rows = below(height / 2);
        const std::int64_t columns = below(width / 2);
        const auto patchOf = [&](const at::Tensor& image) {
            const std::int64_t top = below(height - rows);
            return image.narrow(2, top, rows).narrow(3, below(width - columns), columns);
        };
        const at::Tensor patch = patchOf(toTorch(other));
        patchOf(blended).copy_(patch);
        const at::Tensor shifted = blended.roll(
            {below(height / 4 + 1) - height / 8, below(width / 4 + 1) - width / 8}, {2, 3});
        return below(2) == 0 ? shifted : shifted.flip(3);
    }

    std::span<const Tensors> samples_;
    std::size_t count_;
};

}  // namespace

std::unique_ptr<DataSet> variationsOf(std::span<const Tensors> samples, std::size_t count) {
    return std::make_unique<Variations>(samples, count);
}

}  // namespace lowerdeck
