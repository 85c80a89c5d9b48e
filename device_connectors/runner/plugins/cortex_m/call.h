// The arguments of one kernel call. Whatever is wrong with them throws std::invalid_argument.

#pragma once

#include <executorch/runtime/core/evalue.h>
#include <executorch/runtime/core/exec_aten/util/scalar_type_util.h>

#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>

namespace lowerdeck::cortex_m {

using executorch::aten::ScalarType;
using executorch::aten::Tensor;

inline void require(bool condition, const char* reason) {
    if (!condition) throw std::invalid_argument(reason);
}

template <typename T>
std::span<T> elements(const Tensor& tensor) {
    require(tensor.scalar_type() == executorch::runtime::CppTypeToScalarType<T>::value,
            "a tensor has the wrong dtype");
    require(tensor.numel() == 0 || tensor.const_data_ptr(), "a tensor has no data");
    return {tensor.mutable_data_ptr<T>(), static_cast<size_t>(tensor.numel())};
}

template <typename T>
std::span<T> elements(const Tensor& tensor, size_t count) {
    require(static_cast<size_t>(tensor.numel()) == count, "a tensor has the wrong size");
    return elements<T>(tensor);
}

// Reads the arguments in the schema's order.
class Call {
public:
    Call(std::span<executorch::runtime::EValue*> arguments, bool legacy)
        : arguments_(arguments), legacy_(legacy) {}

    // Whether the call has ExecuTorch 1.1's signature, where that differs from today's.
    [[nodiscard]] bool legacy() const { return legacy_; }
    [[nodiscard]] Tensor out() const { return unwrap(arguments_.back()->tryToTensor()); }

    Tensor tensor() { return unwrap(next().tryToTensor()); }
    bool flag() { return unwrap(next().tryToBool()); }
    float real() { return static_cast<float>(unwrap(next().tryToDouble())); }

    template <typename T = int32_t>
    T integer() {
        return narrow<T>(unwrap(next().tryToInt()));
    }

    std::span<const int64_t> integers() {
        const auto list = unwrap(next().tryToIntList());
        return {list.data(), list.size()};
    }

    // A zero point of int8, negated.
    int32_t offset() { return -narrow<int8_t>(-int64_t{integer()}); }

    // A value for each channel, or nothing for None.
    std::span<const int32_t> optionalInt32s(size_t channels) {
        const auto& value = next();
        if (value.isNone()) return {};
        return elements<int32_t>(unwrap(value.tryToTensor()), channels);
    }

    template <typename T>
    static T narrow(int64_t value) {
        require(value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max(),
                "an integer argument is out of range");
        return static_cast<T>(value);
    }

private:
    template <typename T>
    static T unwrap(executorch::runtime::Result<T> result) {
        require(result.ok(), "an argument has the wrong type");
        return result.get();
    }

    const executorch::runtime::EValue& next() {
        require(position_ < arguments_.size(), "an argument is missing");
        return *arguments_[position_++];
    }

    std::span<executorch::runtime::EValue*> arguments_;
    bool legacy_;
    size_t position_ = 0;
};

}  // namespace lowerdeck::cortex_m
