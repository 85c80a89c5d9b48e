#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/ir/ops/generic.h"

namespace lowerdeck {

/// Reads the words, types and attribute values of one line of the text form.
class Scanner {
public:
    explicit Scanner(std::string_view line) : rest_(line) {}

    [[nodiscard]] bool done();
    /// Takes the token if it comes next.
    bool take(std::string_view token);
    Result<void> expect(std::string_view token);
    /// A name or a number; empty if something else comes next.
    std::string_view word();
    [[nodiscard]] Error unexpected(std::string_view wanted) const;

    Result<void> read(bool& value);
    Result<void> read(std::int64_t& value);
    Result<void> read(double& value);
    Result<void> read(float& value);
    Result<void> read(std::string& value);
    Result<void> read(Interval& range);
    Result<void> read(TensorType& type);
    /// As a flat float64 list; the node's type says what it really is.
    Result<void> read(Tensor& tensor);
    Result<void> read(Operand& operand);
    Result<void> read(std::optional<Operand>& operand);
    Result<void> read(Argument& argument);
    Result<void> read(Aten& call) {
        LD_TRY(read(call.op));
        LD_TRY(read(call.arguments));
        return read(call.results);
    }

    template <typename Item>
    Result<void> read(std::vector<Item>& items) {
        LD_TRY(expect("["));
        for (items.clear(); !take("]");) {
            if (!items.empty()) LD_TRY(expect(","));
            Item item{};
            LD_TRY(read(item));
            items.push_back(std::move(item));
        }
        return {};
    }

    template <typename Item, std::size_t Count>
    Result<void> read(std::array<Item, Count>& items) {
        std::vector<Item> list;
        LD_TRY(read(list));
        if (list.size() != Count) return fail("expected {} numbers, not {}", Count, list.size());
        std::copy(list.begin(), list.end(), items.begin());
        return {};
    }

private:
    template <typename Alternative>
    bool tryAs(Argument& argument);
    Result<void> read(Quantization& quantization);

    std::string_view rest_;
};

}  // namespace lowerdeck
