#include <cmath>
#include <numbers>
#include <random>

#include "compiler_core/data/records.h"

namespace lowerdeck {
namespace {

constexpr std::int64_t defaultCount = 32;

/// The standard fixes what the engine gives but not what its distributions make of that, so these
/// are written out: a seed must give the same data with any C++ library.
double draw(std::mt19937_64& engine, DType dtype) {
    const auto uniform = [&] { return std::ldexp(static_cast<double>(engine() >> 11), -53); };
    if (isFloating(dtype)) {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }
    if (dtype == DType::UInt8) return std::floor(256 * uniform());
    if (dtype == DType::Int8) return std::floor(256 * uniform()) - 128;
    // Wider integers are mostly indices or masks, and 0 and 1 are valid as either.
    return std::floor(2 * uniform());
}

}  // namespace

Records randomRecords(const DataRequest& request) {
    Records records;
    records.count = request.source.limit.value_or(defaultCount);
    records.kind = RecordKind::Inputs;
    records.warnings.push_back(warning(
        "the data is random, so accuracy means nothing on it or after calibrating with it"));
    records.read = [inputs = std::vector(request.inputs.begin(), request.inputs.end()),
                    seed = request.source.seed.value_or(0)](std::size_t index) -> Result<Record> {
        std::mt19937_64 engine(hashOf(seed, index));
        Record record;
        for (const TensorSpec& input : inputs) {
            if (input.name == "cache_position" && input.shape.size() == 1) {
                record.values.push_back(positionsUpTo(input.shape[0]).cast(input.dtype));
                continue;
            }
            std::vector<double> values(elementCount(input.shape));
            for (double& value : values) value = draw(engine, input.dtype);
            record.values.push_back(Tensor::of(input.shape, std::move(values)).cast(input.dtype));
        }
        return record;
    };
    return records;
}

}  // namespace lowerdeck
