#include <gmock/gmock.h>

#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Labels : public testing::Test {
protected:
    /// Of the folder with 1.png, 2.png and 10.png.
    Result<Contents> withTable(std::string_view text) {
        writeText(folder_ / "table.csv", text);
        return readAll({.location = fixture("flat"), .labels = folder_ / "table.csv"});
    }

    void add(std::initializer_list<std::string> files) {
        for (const std::string& file : files) {
            const bool image = file.ends_with(".png");
            write(file, image ? must(readFile(fixture("flat/1.png"))).text() : "");
        }
    }

    void write(const std::string& file, std::string_view text) {
        writeText(folder_ / "set" / file, text);
    }

    Result<Contents> read(const DataHints& hints = {}, const std::string& classes = {}) {
        DataSource source{folder_ / "set"};
        if (!classes.empty()) writeText(source.classes = folder_ / "classes.txt", classes);
        return readAll(source, imageInput(), hints);
    }

private:
    TemporaryFolder folder_;
};

TEST_F(Labels, TablesAsPeopleSaveThem) {
    for (const std::string_view text :
         {"1.png,7\n2.png,1\n10.png,2\n",
          "\xef\xbb\xbf"
          "file;label\r\n10.png;2\r\n\r\n1.png;7,0\r\n;\r\n2.png;1",
          "sep=;\rLabels of March\r\r\"Class\";\"File\"\r7;\"1.png\"\r1;2.PNG\r2;10.png\r",
          "id\tlabel\n1\t7\n2\t1\n10\t2\n", "1.png 7\n2.png   1\n10.png\t2\n",
          ",path,note,Label\n0,C:\\set\\1.png,\"a, \"\"b\"\"\nc\",7.0\n1,./2.png,,01\n2, x/10.png "
          ",,2\n",
          "# made by hand\n1.png,7\n1.png,7\n2.png,1\n10.png,2\nthe end\n",
          "7.000000000000000000e+00\n1E0\n2e+00\n", "label\n7\n1\n2\n"}) {
        SCOPED_TRACE(text);
        const Contents data = must(withTable(text));
        EXPECT_THAT(data.names, ElementsAre("1.png", "2.png", "10.png"));
        EXPECT_THAT(data.labels, ElementsAre(7, 1, 2));
    }
}

TEST_F(Labels, OtherEncodings) {
    std::string wide = "\xff\xfe";
    for (const char letter : std::string("1.png\t\xe9\r\n2.png\ta\r\n10.png\t\xe9"))
        wide += {letter, 0};
    for (const std::string& text : {wide, std::string("1.png,\xe9\n2.png,a\n10.png,\xe9")}) {
        const Contents data = must(withTable(text));
        EXPECT_THAT(data.labels, ElementsAre(1, 0, 1));
        EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("the 2 class names")));
        EXPECT_THAT(data.classNames, ElementsAre("a", "\xc3\xa9"));
    }
}

TEST_F(Labels, DoubtfulTablesAreRefusedByLine) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"3.png,1\n1.png,1", "line 1 names '3.png', which is not in the folder"},
             {"1.png,1\n\n1.png,2", "lines 1 and 3 give '1.png' different labels"},
             {"1.png,1\n2.png,l\n10.png,3", "line 2 has the label 'l'"},
             {"1.png,0.5", "line 1 has the label '0.5'"},
             {"1.png,1,2\n2.png,3,4", "any of 2 columns could hold the labels"},
             {"a.png,1", "no line has a label beside a file's name"},
             {"1.png\n2.png\n10.png", "no line has a label beside a file's name"},
             {"1\n2", "it has 2 labels for 3 samples"}}) {
        EXPECT_THAT(errorOf(withTable(text)), HasSubstr(message));
    }
}

TEST_F(Labels, FilesWithoutALabelAreLeftOutAndCounted) {
    const Contents data = must(withTable("1.png,NA\n10.png,3\n"));
    EXPECT_THAT(data.labels, ElementsAre(3));
    EXPECT_EQ(data.firstInputs[0].elements<float>()[0], 10);
    EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("2 of 3 files have no label")));
}

TEST_F(Labels, ATableInTheFolderIsFound) {
    add({"images/a.png", "images/b.png"});
    write("sizes.csv", "width,height\n3,4\n");
    EXPECT_THAT(must(read()).labels, IsEmpty());
    write("truth.csv", "a.png,5\nb.png,6\n");
    EXPECT_THAT(must(read()).labels, ElementsAre(5, 6));
    write("guess.csv", "a.png,0\n");
    EXPECT_THAT(errorOf(read()),
                HasSubstr("each of 'guess.csv', 'truth.csv' could hold its labels"));
}

TEST_F(Labels, FoldersTakeTheModelsClassNumbers) {
    add({"great_white_shark/a.png", "n02/a.png"});
    const DataHints hints{.classNames = {"tench", "goldfish", "Great white shark, man-eater"},
                          .classIds = {"n01", "n02", "n03"}};
    EXPECT_THAT(must(read(hints)).labels, ElementsAre(2, 1));
    EXPECT_THAT(must(read(hints, "n02 goldfish\r\ngreat_white_shark\r\n")).labels,
                ElementsAre(1, 0));
    EXPECT_THAT(errorOf(read(hints, "n02\n")), HasSubstr("no class is named 'great_white_shark'"));
    add({"yak/a.png"});
    const Contents unknown = must(read(hints));
    EXPECT_THAT(unknown.labels, ElementsAre(0, 1, 2));
    EXPECT_THAT(unknown.warnings, ElementsAre(HasSubstr("no class is named 'yak'")));
}

TEST_F(Labels, NumberedFoldersAreTheirNumbers) {
    add({"2/a.png", "10/a.png", "cover.png", "10/b.gif"});
    const Contents data = must(read());
    EXPECT_THAT(data.labels, ElementsAre(2, 10));
    EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("'10/b.gif'"),
                                           HasSubstr("1 of 3 files are in no class folder"),
                                           HasSubstr("taken as class numbers")));
}

TEST_F(Labels, SplitsAreNotClasses) {
    add({"train/cat/a.png", "val/cat/a.png"});
    EXPECT_THAT(errorOf(read()), HasSubstr("'train', 'val' are parts of a data set"));
}

}  // namespace
}  // namespace lowerdeck::test
