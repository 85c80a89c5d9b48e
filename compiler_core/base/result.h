#pragma once

#include <optional>
#include <utility>
#include <variant>

#include "compiler_core/base/message.h"

namespace lowerdeck {

/// A value, or the reason why there is none. Reading the absent side throws.
template <typename T>
class [[nodiscard]] Result {
public:
    template <typename From = T>
    requires std::is_convertible_v<From&&, T> Result(
        From&& value)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
        : state_(std::in_place_index<0>, std::forward<From>(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    void operator*() const {}
    [[nodiscard]] const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

}  // namespace lowerdeck

/// The value of a Result; on failure, returns its error from the enclosing function. Do not use it
/// inside a braced initializer: GCC leaks the members that were built before the return.
#define LD_TRY(...)                         \
    __extension__({                         \
        auto tried_ = (__VA_ARGS__);        \
        if (!tried_) return tried_.error(); \
        *std::move(tried_);                 \
    })

/// The same, but the error becomes the cause of `context`, which is made only then.
#define LD_TRY_IN(context, ...)                                \
    __extension__({                                            \
        auto tried_ = (__VA_ARGS__);                           \
        if (!tried_) return (context).because(tried_.error()); \
        *std::move(tried_);                                    \
    })
