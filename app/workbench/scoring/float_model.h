#pragma once

#include "compiler_core/data/data_set.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/ir/dynamic_shapes.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck {

/// Runs a model in float, at each sample's size. The model must outlive it.
class FloatModel {
public:
    static Result<FloatModel> create(const Model& model);

    Result<std::vector<Tensor>> run(const Sample& sample);

private:
    FloatModel(const Model& model, Interpreter interpreter);

    const DynamicShapes* dynamic_;
    InputShapes shapes_;  // that the interpreter takes
    std::unique_ptr<Graph> resized_;
    Interpreter interpreter_;
};

}  // namespace lowerdeck
