#include "app/cli/reports/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace lowerdeck::cli {
namespace {

/// Counts UTF-8 characters, not bytes.
std::size_t widthOf(std::string_view text) {
    constexpr unsigned leadingBits = 0xC0;
    constexpr unsigned continuation = 0x80;
    return std::ranges::count_if(
        text, [](unsigned char byte) { return (byte & leadingBits) != continuation; });
}

std::string threeDigits(double number) {
    constexpr double maxDecimals = 6;
    const double decimals = number > 0 ? 2 - std::floor(std::log10(number)) : 0;
    return fmt::format("{:.{}f}", number, static_cast<int>(std::clamp(decimals, 0.0, maxDecimals)));
}

}  // namespace

std::string printable(std::string_view text) {
    constexpr unsigned char erase = 0x7F;
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == erase) {
            result += letter == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
        } else {
            result += letter;
        }
    }
    return result;
}

std::string sizeText(std::size_t bytes) {
    constexpr std::size_t step = 1024;
    constexpr std::array units{"KiB", "MiB", "GiB"};
    if (bytes < step) return fmt::format("{} B", bytes);
    double size = static_cast<double>(bytes) / step;
    std::size_t unit = 0;
    for (; size >= step && unit + 1 < units.size(); ++unit) size /= step;
    return fmt::format("{} {}", threeDigits(size), units.at(unit));
}

std::string timeText(double milliseconds) {
    return threeDigits(milliseconds) + " ms";
}

std::string shareText(double part, double whole) {
    constexpr double hundred = 100;
    return fmt::format("{:.1f}%", whole > 0 ? hundred * part / whole : 0);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Table::Table(std::string_view alignment, std::vector<std::string> headings)
    : alignment_(alignment), headingRows_(headings.empty() ? 0 : 1) {
    if (!headings.empty()) add(std::move(headings));
}

void Table::add(std::vector<std::string> cells) {
    cells.resize(alignment_.size());
    for (std::string& cell : cells) cell = printable(cell);
    rows_.push_back(std::move(cells));
}

std::string Table::text() const {
    std::vector<std::size_t> widths(alignment_.size());
    for (std::size_t column = 0; column < widths.size(); ++column) {
        for (std::size_t row = headingRows_; row < rows_.size(); ++row) {
            widths[column] = std::max(widths[column], widthOf(rows_[row][column]));
        }
        if (widths[column] > 0)
            widths[column] = std::max(widths[column], widthOf(rows_[0][column]));
    }
    std::string text;
    for (const std::vector<std::string>& cells : rows_) {
        std::string line;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string gap(widths[column] - widthOf(cells[column]), ' ');
            line += "  " + (alignment_[column] == 'r' ? gap + cells[column] : cells[column] + gap);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string Table::section(std::string_view title) const {
    return empty() ? std::string() : fmt::format("\n{}\n{}", printable(title), text());
}

}  // namespace lowerdeck::cli
