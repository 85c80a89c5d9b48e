#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <regex>

#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

/// Expects that a page of docs/reference holds `body` after its hand-written introduction. With
/// LOWERDECK_UPDATE_DOCS set, it writes the page instead.
inline void expectGenerated(const std::string& name, const std::string& body) {
    constexpr std::string_view marker = "<!-- tests/docs writes the rest of this page. -->\n";
    const Path page = sourceDir() / "docs/reference" / name;
    const std::string text = must(readTextFile(page));
    const std::size_t start = text.find(marker);
    ASSERT_NE(start, std::string::npos) << page;
    const std::string wanted = text.substr(0, start + marker.size()) + body;
    if (std::getenv("LOWERDECK_UPDATE_DOCS") != nullptr) {
        must(writeFileAtomically(page, wanted));
        return;
    }
    EXPECT_EQ(text, wanted) << "run this with LOWERDECK_UPDATE_DOCS=1 to rewrite " << page;
}

/// A flag and its value, as a cell of a Markdown table.
inline std::string usageCell(const std::string& usage) {
    return '`' + std::regex_replace(usage, std::regex("\\|"), "\\|") + '`';
}

/// A help text, as a cell of a Markdown table.
inline std::string helpCell(const std::string& help) {
    return std::regex_replace(help, std::regex(" \\|"), ",");
}

}  // namespace lowerdeck::test
