#pragma once

#include <onnx/fields.h>

#include <string_view>

#include "compiler_core/base/tensor.h"

namespace lowerdeck::importing::onnx {

namespace fields = onnx_fields;

/// A protobuf message, by the numbers of its fields. It shares the file's memory. A field that is
/// absent is zero or empty. Its functions throw Refused.
class Proto {
public:
    Proto() = default;
    explicit Proto(Bytes bytes);

    [[nodiscard]] bool has(int field) const;
    [[nodiscard]] Bytes bytes(int field) const;
    [[nodiscard]] std::string text(int field) const { return std::string(bytes(field).text()); }
    [[nodiscard]] Proto message(int field) const { return Proto(bytes(field)); }
    [[nodiscard]] std::int64_t integer(int field) const;

    [[nodiscard]] std::vector<std::string> texts(int field) const;
    [[nodiscard]] std::vector<Proto> messages(int field) const;
    [[nodiscard]] Shape integers(int field) const;
    /// Of floats or doubles, as they lie in memory.
    [[nodiscard]] Bytes reals(int field) const;
    /// The value for a key in a list of StringStringEntryProto.
    [[nodiscard]] std::string valueFor(int field, std::string_view key) const;

private:
    struct Entry {
        int field;
        std::optional<std::int64_t> number;  // a varint; all else is `content`
        std::string_view content;
    };

    [[nodiscard]] Bytes contentOf(const Entry& entry) const;

    Bytes bytes_;
    std::vector<Entry> entries_;
};

}  // namespace lowerdeck::importing::onnx
