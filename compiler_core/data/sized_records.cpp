// Samples whose sizes differ, for a model with dynamic shapes.

#include "compiler_core/data/fit.h"
#include "compiler_core/data/records.h"

namespace lowerdeck {
namespace {

/// With a batch of 1 in front, if it has none.
Result<Tensor> withinBounds(const Tensor& stored, const TensorSpec& input,
                            const ShapeBounds& bounds) {
    Shape shape = stored.shape();
    if (shape.size() + 1 == input.shape.size()) shape.insert(shape.begin(), 1);
    if (std::ranges::equal(bounds.least, shape, std::less_equal()) &&
        std::ranges::equal(shape, bounds.greatest, std::less_equal()))
        return stored.reshaped(shape);
    return fail("it has shape {}, but input '{}' takes from {} to {}", stored.shape(), input.name,
                bounds.least, bounds.greatest);
}

/// A record that cannot be read says so when its turn comes.
bool allFitExample(const Records& records, const DataRequest& request) {
    std::vector<Shape> first;
    for (std::size_t index = 0; index < records.count; ++index) {
        const Result<Record> record = records.read(index);
        if (!record) continue;
        const auto shapes = transformed<Shape>(record->values, &Tensor::shape);
        if (!first.empty() && shapes != first) return false;
        for (std::size_t i = 0; first.empty() && i < request.inputs.size(); ++i) {
            if (!InputFit::find(shapes[i], request.inputs[i], request.source.layout)) return false;
        }
        first = shapes;
    }
    return true;
}

}  // namespace

Tensor cutOrRepeated(Tensor values, const Shape& wanted) {
    for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
        Shape shape = values.shape();
        const std::int64_t has = std::exchange(shape[axis], wanted[axis]);
        if (has == wanted[axis]) continue;
        const std::size_t run = contiguousStrides(shape)[axis] * sizeOf(values.dtype());
        std::vector<std::byte> bytes(elementCount(shape) * sizeOf(values.dtype()));
        for (std::size_t i = 0; i * run < bytes.size(); ++i) {
            const std::size_t from = i / wanted[axis] * has + i % wanted[axis] % has;
            std::copy_n(values.bytes().data() + from * run, run, &bytes[i * run]);
        }
        values = {values.dtype(), shape, Bytes::own(std::move(bytes))};
    }
    return values;
}

void admitOtherSizes(Records& records, const DataRequest& request) {
    const DataHints& hints = request.hints;
    if (hints.bounds.empty() || records.kind != RecordKind::Arrays ||
        allFitExample(records, request))
        return;
    records.facts.sizesDiffer = hints.keepsSizes;
    if (!hints.keepsSizes && !hints.calibrates)
        records.warnings.push_back(
            warning("the samples were cut or repeated to the example's size"));
    records.read = [read = std::move(records.read),
                    inputs = std::vector(request.inputs.begin(), request.inputs.end()),
                    bounds = hints.bounds,
                    keeps = hints.keepsSizes](std::size_t index) -> Result<Record> {
        Record record = LD_TRY(read(index));
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            Tensor& values = record.values[i] =
                LD_TRY(withinBounds(record.values[i], inputs[i], bounds[i]));
            if (!keeps) values = cutOrRepeated(values, inputs[i].shape);
        }
        if (!keeps && record.label && std::cmp_not_equal(record.label->size(), inputs[0].shape[0]))
            record.label.reset();
        return record;
    };
}

}  // namespace lowerdeck
