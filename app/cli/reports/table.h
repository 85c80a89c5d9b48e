#pragma once

#include <string>
#include <string_view>
#include <vector>

// Laying out text for a terminal.

namespace lowerdeck::cli {

/// With control characters spelled out, so that a name from a file cannot steer the terminal.
std::string printable(std::string_view text);

/// "512 B", "96.3 KiB", "3.41 MiB".
std::string sizeText(std::size_t bytes);
/// Three significant digits, or more for large times: "0.0312 ms", "23.9 ms", "1250 ms".
std::string timeText(double milliseconds);
/// "12.5%".
std::string shareText(double part, double whole);
/// "1 partition", "2 partitions".
std::string counted(std::size_t count, std::string_view noun);

/// Indented columns of printable text. A column that is empty below its heading is left out.
class Table {
public:
    /// `alignment` has an 'l' or an 'r' for each column.
    explicit Table(std::string_view alignment, std::vector<std::string> headings = {});

    void add(std::vector<std::string> cells);
    [[nodiscard]] bool empty() const { return rows_.size() == headingRows_; }
    [[nodiscard]] std::string text() const;
    /// After a blank line and the title; nothing at all if there are no rows.
    [[nodiscard]] std::string section(std::string_view title) const;

private:
    std::string alignment_;
    std::size_t headingRows_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace lowerdeck::cli
