#include <gtest/gtest.h>

#include <algorithm>

#include "compiler_core/base/text.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

std::string outcomeOf(std::string_view parserName, const Bytes& input) {
    const auto parser = std::ranges::find(parsers(), parserName, &Parser::name);
    if (parser == parsers().end()) return "no such parser";
    const TemporaryFolder folder;
    return parser->read(input, folder.path()) ? "read" : "refused";
}

TEST(Findings, EachEndsAsItsNameSays) {
    int replayed = 0;
    for (const Path& file :
         std::filesystem::directory_iterator(sourceDir() / "tests/fuzz/findings")) {
        const std::string name = file.filename();
        const auto words = split(name, '-');
        EXPECT_EQ(outcomeOf(words.at(0), must(readFile(file))), words.at(1)) << name;
        ++replayed;
    }
    EXPECT_GT(replayed, 0);
}

TEST(Findings, TheProtocolsSeedIsAWholeSession) {
    const Bytes replies = soundReplies();
    EXPECT_EQ(outcomeOf("protocol", replies), "read");
    EXPECT_EQ(outcomeOf("protocol", replies.slice(0, replies.size() - 1)), "refused");
}

}  // namespace
}  // namespace lowerdeck::test
