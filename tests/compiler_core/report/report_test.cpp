#include "compiler_core/report/report.h"

#include <gmock/gmock.h>

#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/report/html.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"

namespace lowerdeck::report {
namespace {

using testing::HasSubstr;
using testing::Not;

Table twoLayers() {
    Table table{.columns = {{"Layer", "name"},
                            {"Size", "bytes", "Of its result"},
                            {"SNR", "snr_db"},
                            {"Device", "device"}}};
    table.add({"größe", bytes(1536), decibels(12.34)});
    table.add({"<b>\x1b", bytes(7), decibels(highestSnrDb)});
    table.add({"total", bytes(1543)}).summary = true;
    return table;
}

TEST(ReportText, HasOneFormatForEachUnit) {
    EXPECT_EQ(render(list({bytes(1023), bytes(98'611), bytes(3 << 20), knownBytes(0)})),
              "1023 B, 96.3 KiB, 3.00 MiB");
    EXPECT_EQ(render(list({milliseconds(0.03124), milliseconds(1250.4)})), "0.0312 ms, 1250 ms");
    EXPECT_EQ(render(list({amount(999'999), amount(12.34e6), share(1, 8), share(1, 0)})),
              "999999, 12.3 M, 12.5%, 0.0%");
    EXPECT_EQ(render(scoreText({ScoreKind::Cosine}, 0.9999994)), render(cosine(0.9999994)));
    EXPECT_EQ(render(list({samples(1), samples(2)})), "1 sample, 2 samples");
}

TEST(ReportText, TranslatesOurWordsAndNotTheUsers) {
    struct Reordering : Language {
        [[nodiscard]] std::string translate(const std::string& english,
                                            int /*count*/) const override {
            return english == "%1 on %2" ? "%2: %1" : "translated";
        }
    };
    EXPECT_EQ(render(tr("%1 on %2", "%2 %n", Provenance::Measured), Reordering()),
              "translated: %2 %n");
    EXPECT_EQ(render(phrase("100%1 %n%")), "100%1 %n%");
}

TEST(ReportRenderers, TextAlignsByCharactersAndHidesEmptyColumns) {
    EXPECT_EQ(toText({"net", {{"Layers", twoLayers(), {"A note."}}, {"Empty"}}}),
              "net\n\nLayers\n"
              "  Layer        Size      SNR\n"
              "  größe    1.50 KiB  12.3 dB\n"
              "  <b>\\x1b       7 B    exact\n"
              "  total    1.51 KiB\n\n"
              "  Size  Of its result\n\n"
              "A note.\n");
}

TEST(ReportRenderers, JsonHasTheValuesAndNoTotals) {
    EXPECT_EQ(jsonText(rowsJson(twoLayers())),
              R"([{"name":"größe","bytes":1536,"snr_db":12.34,"device":null},)"
              R"({"name":"<b>\u001b","bytes":7,"snr_db":200.0,"device":null}])");
}

TEST(ReportRenderers, JsonGivesEachMessageItsSeverity) {
    Json object;
    addMessages(object, {note("pinned"), warning("clipped").at("relu"), fail("gone")});
    EXPECT_EQ(jsonText(object["messages"]),
              R"([{"severity":"note","message":"pinned","node":null},)"
              R"({"severity":"warning","message":"clipped","node":"relu"},)"
              R"({"severity":"warning","message":"gone","node":null}])");
}

TEST(ReportRenderers, HtmlEscapesAllButThePicture) {
    const std::string html = toHtml({.title = "<b>{0}&",
                                     .sections = {{"<b>", twoLayers(), {"<b>"}}},
                                     .pictures = {{.svg = "<svg/>"}}});
    EXPECT_THAT(html, HasSubstr("<h1>&lt;b&gt;{0}&amp;</h1>"));
    EXPECT_THAT(html, HasSubstr("<svg/>"));
    EXPECT_THAT(html, Not(HasSubstr("<b>")));
}

TEST(ProfileSection, JoinsPartsAndStillAddsUpWhenShortened) {
    std::vector<OperatorTime> profile;
    for (int step = 0; step < 24; ++step) {
        const std::string name = "node" + std::to_string(step % 12);
        profile.push_back({name, "lstm", "cpu", {name}, {}, 1.0 + step % 12});
    }
    const Table table = profileSection(profile, Provenance::Measured, /*all=*/false).table;
    ASSERT_EQ(table.rows.size(), 10);
    EXPECT_EQ(render(table.cell(0, 0)), "node11");
    EXPECT_EQ(table.cell(0, 3).value, 24);
    EXPECT_EQ(render(table.cell(8, 0)), "4 others");
    EXPECT_EQ(table.cell(8, 3).value, 20);
    EXPECT_EQ(table.cell(9, 3).value, 156);
}

TEST(RunWarnings, AreStoredAsTextAndReadBackWhole) {
    const RunResult result{.warnings = {warning("'{}' is odd", "{a}").because(fail("so"))}};
    const Json json = toJson(result);
    EXPECT_EQ(json["warnings"], Json::array({"'{a}' is odd: so"}));
    const Result<RunResult> read = runResultFromJson(json);
    ASSERT_TRUE(read);
    EXPECT_EQ(*read, result);
    EXPECT_EQ(read->warnings.at(0).severity, Severity::Warning);
}

}  // namespace
}  // namespace lowerdeck::report
