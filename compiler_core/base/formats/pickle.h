#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "compiler_core/base/formats/byte_source.h"

namespace lowerdeck {

/// A value as a pickle describes it. Nothing is imported or called: a call is only written down.
struct Pickled {
    enum class Kind : std::uint8_t {
        None,
        Bool,        // `integer`
        Integer,     // `integer`
        Real,        // `real`
        Text,        // `offset` and `size`; a short one is in `text` too
        Blob,        // `offset` and `size`
        Sequence,    // a list, tuple or set of `items`
        Dictionary,  // `items` holds keys and values in turn
        Global,      // `text` is "module.name"
        Call,        // of the global `text`, with `arguments`; then `state` and `items` were set
        Persistent,  // a reference to something outside the pickle, described by `arguments`
    };

    Kind kind = Kind::None;
    std::int64_t integer = 0;
    double real = 0;
    std::string text;
    std::uint64_t offset = 0;  // in the source, where long contents stay
    std::uint64_t size = 0;
    std::vector<const Pickled*> items;  // may form cycles
    const Pickled* arguments = nullptr;
    const Pickled* state = nullptr;

    /// Item `index`, or a None if there is no such item.
    [[nodiscard]] const Pickled& operator[](std::size_t index) const;
    [[nodiscard]] const Pickled& argument(std::size_t index) const;
};

/// One pickle of protocol 2 to 5. It owns its values.
class Pickle {
public:
    static Result<Pickle> parse(ByteSource& source, std::uint64_t offset = 0);
    Pickle(Pickle&&) noexcept = default;
    Pickle(const Pickle&) = delete;

    [[nodiscard]] const Pickled& root() const { return *root_; }
    /// Where in the source whatever follows this pickle starts.
    [[nodiscard]] std::uint64_t end() const { return end_; }

private:
    class Parser;
    Pickle() = default;

    std::deque<Pickled> values_;
    const Pickled* root_ = nullptr;
    std::uint64_t end_ = 0;
};

}  // namespace lowerdeck
