#include "tests/support/scanner.h"

#include <charconv>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

template <typename Number>
Result<void> parseNumber(std::string_view text, Number& value) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc{} || end != text.end()) return fail("'{}' is not a valid number", text);
    return {};
}

}  // namespace

bool Scanner::done() {
    rest_ = trimmed(rest_);
    return rest_.empty() || rest_.front() == '#';
}

bool Scanner::take(std::string_view token) {
    if (done() || !rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
}

Error Scanner::unexpected(std::string_view wanted) const {
    constexpr std::size_t shown = 20;
    return fail("expected {} at '{}'", wanted, rest_.substr(0, shown));
}

Result<void> Scanner::expect(std::string_view token) {
    if (!take(token)) return unexpected(token);
    return {};
}

std::string_view Scanner::word() {
    if (done()) return {};
    const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\"#$%(),:=?[]{}"));
    rest_.remove_prefix(found.size());
    return found;
}

Result<void> Scanner::read(bool& value) {
    value = take("true");
    if (!value && !take("false")) return unexpected("true or false");
    return {};
}

Result<void> Scanner::read(std::int64_t& value) {
    return parseNumber(word(), value);
}

Result<void> Scanner::read(double& value) {
    return parseNumber(word(), value);
}

Result<void> Scanner::read(float& value) {
    return parseNumber(word(), value);
}

Result<void> Scanner::read(std::string& value) {
    LD_TRY(expect("\""));
    value.clear();
    for (bool escaped = false; !rest_.empty();) {
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        if (letter == '"' && !escaped) return {};
        if (letter != '\\' || escaped) value += escaped && letter == 'n' ? '\n' : letter;
        escaped = letter == '\\' && !escaped;
    }
    return unexpected("a closing quote");
}

Result<void> Scanner::read(Interval& range) {
    std::array<float, 2> bounds{};
    LD_TRY(read(bounds));
    range = {bounds[0], bounds[1]};
    return {};
}

Result<void> Scanner::read(Quantization& quantization) {
    const bool perChannel = Scanner(*this).take("[");
    LD_TRY(perChannel ? read(quantization.scales) : read(quantization.scales.emplace_back()));
    LD_TRY(expect(","));
    LD_TRY(parseNumber(word(), quantization.zeroPoint));
    if (perChannel) {
        LD_TRY(expect(","));
        LD_TRY(read(quantization.axis.emplace()));
    }
    return expect(")");
}

Result<void> Scanner::read(TensorType& type) {
    const std::string_view name = word();
    const std::optional<DType> dtype = dtypeNamed(name);
    if (!dtype) return fail("'{}' is not an element type", name);
    type = {*dtype, {}};
    LD_TRY(read(type.shape));
    if (take(toString(DimOrder::ChannelsLast))) type.order = DimOrder::ChannelsLast;
    if (take("q(")) LD_TRY(read(type.quantization.emplace()));
    return {};
}

Result<void> Scanner::read(Tensor& tensor) {
    std::vector<double> elements;
    LD_TRY(read(elements));
    const Shape flat{std::ssize(elements)};
    tensor = Tensor::of(flat, std::move(elements));
    return {};
}

Result<void> Scanner::read(Operand& operand) {
    LD_TRY(expect("$"));
    return parseNumber(word(), operand.index);
}

Result<void> Scanner::read(std::optional<Operand>& operand) {
    if (take("none")) return {};
    return read(operand.emplace());
}

template <typename Alternative>
bool Scanner::tryAs(Argument& argument) {
    Scanner attempt = *this;
    Alternative value{};
    if (!attempt.read(value)) return false;
    argument = std::move(value);
    *this = attempt;
    return true;
}

Result<void> Scanner::read(Argument& argument) {
    if (take("none")) return {};
    if (take("?")) return read(argument.emplace<OptionalOperands>());
    if (tryAs<bool>(argument) || tryAs<std::int64_t>(argument) || tryAs<double>(argument) ||
        tryAs<std::string>(argument) || tryAs<Operand>(argument) || tryAs<Shape>(argument) ||
        tryAs<std::vector<double>>(argument) || tryAs<std::vector<bool>>(argument) ||
        tryAs<Operands>(argument)) {
        return {};
    }
    const std::optional<DType> dtype = dtypeNamed(word());
    if (!dtype) return unexpected("an argument");
    argument = *dtype;
    return {};
}

}  // namespace lowerdeck
