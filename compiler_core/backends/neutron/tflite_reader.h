#pragma once

#include <string>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck::neutron {

struct FileTensor {
    std::string name;
    std::string_view type;  // "INT8"; empty for one that we never meet
    Shape shape;
    Bytes data;
};

struct FileOperator {
    std::string code;  // "CONV_2D", or a custom operator's own name
    std::vector<FileTensor> inputs;
    std::vector<FileTensor> outputs;
};

/// A .tflite file of one subgraph.
struct TfliteFile {
    std::vector<FileTensor> inputs;
    std::vector<FileTensor> outputs;
    std::vector<FileOperator> operators;
};

/// Verifies and reads one. Errors say what is wrong with "it".
Result<TfliteFile> readTflite(const Bytes& file);

}  // namespace lowerdeck::neutron
