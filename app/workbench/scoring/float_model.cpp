#include "app/workbench/scoring/float_model.h"

namespace lowerdeck {

FloatModel::FloatModel(const Model& model, Interpreter interpreter)
    : dynamic_(model.dynamic.get()),
      shapes_(transformed<Shape>(inputSpecs(model.graph), &TensorSpec::shape)),
      interpreter_(std::move(interpreter)) {}

Result<FloatModel> FloatModel::create(const Model& model) {
    return FloatModel(model, LD_TRY(Interpreter::create(model.graph)));
}

Result<std::vector<Tensor>> FloatModel::run(const Sample& sample) {
    const auto shapes = transformed<Shape>(sample.inputs, &Tensor::shape);
    if (dynamic_ != nullptr && shapes != shapes_) {
        auto graph =
            std::make_unique<Graph>(LD_TRY(dynamic_->graphAt(dynamic_->completed(shapes))));
        interpreter_ = LD_TRY(Interpreter::create(*graph));
        resized_ = std::move(graph);
        shapes_ = shapes;
    }
    if (sample.startsClip()) interpreter_.reset();
    return interpreter_.run(sample.inputs);
}

}  // namespace lowerdeck
