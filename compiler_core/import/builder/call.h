#pragma once

#include <string_view>

#include "compiler_core/import/builder/graph_builder.h"

namespace lowerdeck::importing {

/// One call's arguments, by their names in the schema.
class Call {
public:
    Call(GraphBuilder& builder, const Schema& schema, const AtenCall& call)
        : builder_(builder), schema_(schema), call_(call) {}

    /// "conv2d"
    [[nodiscard]] std::string_view name() const;
    /// Whether this overload has the argument, and it is not None.
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] const Argument& argument(std::string_view name) const;
    template <typename T>
    [[nodiscard]] bool holds(std::string_view name) const {
        return has(name) && std::holds_alternative<T>(argument(name));
    }

    /// The first argument.
    [[nodiscard]] Value self() const { return std::get<Value>(call_.arguments.at(0)); }
    [[nodiscard]] Value tensor(std::string_view name) const {
        return std::get<Value>(argument(name));
    }
    /// A tensor or a number, as a tensor of this type.
    [[nodiscard]] Value tensorAs(std::string_view name, DType dtype) const;
    [[nodiscard]] std::int64_t integer(std::string_view name) const;
    /// Any number; `otherwise` if it is absent.
    [[nodiscard]] double real(std::string_view name, double otherwise = 0) const;
    [[nodiscard]] bool flag(std::string_view name) const { return real(name) != 0; }
    /// One integer or a list of them; empty if it is absent.
    [[nodiscard]] Shape integers(std::string_view name) const;
    /// A dimension of the first argument, counted from the front.
    [[nodiscard]] std::int64_t dim(std::string_view name) const;

    /// Whether every tensor is float32 and has elements, and no other result type is asked for.
    [[nodiscard]] bool onFloats() const;
    /// What LibTorch would return.
    [[nodiscard]] std::vector<Placeholder> expected() const;
    /// The same operator run now, with this in the place of its first argument.
    [[nodiscard]] Tensor evaluatedOn(const Tensor& first) const;
    /// The same call with another value for one argument.
    [[nodiscard]] Values with(std::string_view name, Argument value) const;
    /// All results: `first`, then the generic node's, which dies unless they are used.
    [[nodiscard]] Values withFirst(Value first) const;

private:
    GraphBuilder& builder_;
    const Schema& schema_;
    const AtenCall& call_;
};

/// A call's results. None means that the rule declines.
struct Imported {
    Imported() = default;
    Imported(Value one) : values{one} {}
    Imported(Values several) : values(std::move(several)) {}

    Values values;
};

}  // namespace lowerdeck::importing
