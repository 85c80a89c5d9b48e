#include "app/workbench/deploy/sized_signature.h"

namespace lowerdeck {

Result<void> sizeToData(Signature& signature, Job& job, Device& device, const DataSource& source,
                        const Progress& progress) {
    if (std::ranges::none_of(job.facts.inputs, &Port::dynamic)) return {};
    DataHints hints{.storage = signature.inputs, .keepsSizes = true};
    std::vector<TensorSpec> specs;
    for (const TensorType& type : signature.inputs) {
        const bool isDynamic = job.facts.inputs[specs.size()].dynamic;
        hints.bounds.push_back({isDynamic ? Shape(type.shape.size(), 1) : type.shape, type.shape});
        specs.push_back(specOf(fmt::format("input{}", specs.size()), type));
    }
    // The run itself says what is wrong with data that cannot be opened.
    const auto data = openDataSet(source, specs, hints);
    if (!data || !(*data)->facts().sizesDiffer) return {};
    const Sample sample = LD_TRY((*data)->read(0));
    std::vector<Bytes> stored;
    for (TensorType& type : signature.inputs) {
        const Tensor& values = sample.inputs[stored.size()];
        type.shape = values.shape();
        stored.push_back(toStorage(values, type));
    }
    job.shapesOf = [shapes = transformed<Shape>(sample.inputs, &Tensor::shape)](
                       std::size_t /*index*/) { return shapes; };
    Job once = job;
    once.sampleCount = 1;
    once.timedRuns = once.tracedRuns = 0;
    once.inputsOf = [&](std::size_t /*index*/) { return stored; };
    const Shape sizes = LD_TRY(device.run(once, progress)).outputShapes;
    auto next = sizes.begin();
    for (std::size_t i = 0; i < signature.outputs.size(); ++i) {
        if (!job.facts.outputs[i].isTensor) continue;
        Shape& shape = signature.outputs[i].shape;
        if (sizes.end() - next < std::ssize(shape))
            return fail("the device's outputs do not fit the program");
        for (std::int64_t& size : shape) size = *next++;
    }
    signature.warnings.clear();
    return {};
}

}  // namespace lowerdeck
