#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/ir/types/aten.h"

// What LibTorch's dispatcher knows about operators, as plain values. In every function here an
// Operand is an index into the span of tensors that is passed beside the call.

namespace lowerdeck {

struct Parameter {
    std::string name;
    std::string type;  // as schemas write it: "Tensor", "int[]", "Scalar?", "ScalarType?"
    std::optional<Argument> fallback;
    std::size_t repeat = 0;  // how many integers a single one stands for, as in "int[2]"
    bool written = false;
    bool isOut = false;
};

struct Schema {
    std::string op;  // "aten::add.Tensor"
    std::vector<Parameter> parameters;
    bool returnsTensors = false;
    bool mayReturnView = false;
    bool changesOnlyShape = false;  // in place, like squeeze_
    bool random = false;
    bool pointwise = false;
    bool dataDependentShape = false;

    /// "aten::add"
    [[nodiscard]] std::string_view baseName() const {
        return std::string_view(op).substr(0, op.find('.'));
    }
    [[nodiscard]] std::optional<std::size_t> indexOf(std::string_view name) const;
};

/// Null for an unknown operator. A schema lives as long as the process.
const Schema* findSchema(const std::string& op);
std::vector<const Schema*> overloadsOf(std::string_view baseName);

Result<std::vector<Tensor>> evaluate(const AtenCall& call, std::span<const Tensor> tensors);
Result<std::vector<Tensor>> evaluate(const AtenForm& form, std::span<const Tensor> inputs);

/// A tensor whose elements are not known, unless it is a constant.
struct Placeholder {
    DType dtype = DType::Float32;
    Shape shape;
    Shape strides;
    std::optional<Tensor> constant;
};

struct Probe {
    std::vector<Placeholder> results;
    bool isView = false;  // the results share memory with the first tensor argument
};

/// What a call would return, found without computing it where LibTorch can.
Result<Probe> probe(const AtenCall& call, std::span<const Placeholder> tensors);

/// The calls that one composite operator makes.
struct Decomposition {
    std::vector<Placeholder> tensors;  // first those that were passed
    std::vector<AtenCall> calls;       // may write in place, and may be composite themselves
    Operands results;
};

/// Told how many tensors a decomposition has so far. A failure ends it.
using Admission = std::function<Result<void>(std::size_t tensors)>;

/// Nothing if LibTorch has no composite kernel for the operator.
Result<std::optional<Decomposition>> decompose(const AtenCall& call,
                                               std::span<const Placeholder> tensors,
                                               const Admission& admit);

}  // namespace lowerdeck
