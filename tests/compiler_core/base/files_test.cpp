#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <map>

#include "compiler_core/base/file_watcher.h"
#include "compiler_core/base/parallel.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using Tree = std::map<std::string, std::string>;

class Files : public testing::Test {
protected:
    void put(const Path& name, std::string_view text) const {
        fs::create_directories((folder / name).parent_path());
        std::ofstream(folder / name) << text;
    }

    /// Every file, hidden ones too.
    [[nodiscard]] Tree tree() const {
        Tree files;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
            if (entry.is_directory()) continue;
            files[entry.path().lexically_relative(folder.path())] = must(readFile(entry)).text();
        }
        return files;
    }

    TemporaryFolder folder;
};

TEST_F(Files, TextIsDecodedFromEachEncodingOfTheManual) {
    using namespace std::string_literals;
    for (const auto& [stored, text] :
         Tree{{"", ""},
              {"7", "7"},
              {"\xef\xbb\xbf", ""},
              {"\xef\xbb\xbf猫\r\né\r", "猫\né\n"},
              {"猫\né", "猫\né"},
              {"\xff\xfe\x2b\x73\r\0\n\0\xe9\0"s, "猫\né"},
              {"\xfe\xff\x73\x2b\xd8\x3d\xde\x00"s, "猫😀"},
              {"\xc9t\xe9 \x80", "Été €"},
              {std::string(99'999, 'a') + "\xe9", std::string(99'999, 'a') + "é"}}) {
        put("text", stored);
        EXPECT_EQ(must(readTextFile(folder / "text")), text);
    }
    for (const std::string& binary : {"a\0b"s, "\x81\x8d\x8f\x90"s}) {
        put("text", binary);
        EXPECT_THAT(errorOf(readTextFile(folder / "text")), testing::EndsWith("not a text file"));
    }
}

TEST(Base64, FollowsTheStandard) {
    for (const auto& [bytes, text] :
         Tree{{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"\xfb\xff\xfe", "+//+"}}) {
        EXPECT_EQ(toBase64(bytes), text);
        EXPECT_EQ(fromBase64(text), bytes);
    }
    EXPECT_EQ(fromBase64("Z g"), std::nullopt);
}

TEST_F(Files, TheNextWriteRemovesOnlyThePartsOfDeadWriters) {
    const auto killed = [&] {
        put(temporaryPathIn({}), "half");
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(killed(), testing::KilledBySignal(SIGKILL), "");
    const Path live = temporaryPathIn({});
    put(live, "half");
    put("mine.part", "mine");
    ASSERT_EQ(tree().size(), 3);
    must(writeFileAtomically(folder / "a", "new"));
    EXPECT_EQ(tree(), (Tree{{"a", "new"}, {live, "half"}, {"mine.part", "mine"}}));
}

TEST_F(Files, AKilledWriteLeavesTheOldFileAndNothingElse) {
    put("a", "old");
    const auto killed = [&] {
        AtomicFile file = must(AtomicFile::create(folder / "a"));
        must(file.append(std::vector{Bytes::zeros(100)}));
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(killed(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(tree(), (Tree{{"a", "old"}}));
}

TEST_F(Files, AMergeKeepsOtherFilesLinksAndUnchangedFiles) {
    for (const char* name : {"out/a", "out/mine", "out/same", "out/stale", "out/sub/mine", "real"})
        put(name, "old");
    fs::create_symlink("../real", folder / "out/link");
    const auto longAgo = fs::last_write_time(folder / "out/same") - std::chrono::hours(1);
    fs::last_write_time(folder / "out/same", longAgo);
    {
        StagedFolder staged = must(StagedFolder::create(folder / "out"));
        for (const char* name : {"a", "b", "link", "sub/c"}) must(staged.write(name, "new"));
        must(staged.write("same", "old"));
        must(staged.commit(std::vector<std::string>{"stale"}));
    }
    EXPECT_EQ(tree(), (Tree{{"out/a", "new"},
                            {"out/b", "new"},
                            {"out/link", "new"},
                            {"out/mine", "old"},
                            {"out/same", "old"},
                            {"out/sub/c", "new"},
                            {"out/sub/mine", "old"},
                            {"real", "new"}}));
    EXPECT_EQ(fs::last_write_time(folder / "out/same"), longAgo);
}

TEST_F(Files, ACommitThatFailsHalfWayIsUndone) {
    put("a", "old");
    fs::create_symlink("no/such/folder", folder / "link");
    {
        StagedFolder staged = must(StagedFolder::create(folder.path()));
        for (const char* name : {"a", "link", "z"}) must(staged.write(name, "new"));
        EXPECT_THAT(errorOf(staged.commit()), testing::EndsWith("No such file or directory"));
    }
    fs::remove(folder / "link");
    EXPECT_EQ(tree(), (Tree{{"a", "old"}}));
}

TEST_F(Files, WhatAKilledExportStagedIsRemovedByTheNext) {
    put("out/a", "old");
    const auto killed = [&] {
        const StagedFolder staged =
            must(StagedFolder::create(folder / "out", StagedFolder::Mode::Replace));
        must(staged.write("a", "half"));
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(killed(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(tree().at("out/a"), "old");
    {
        StagedFolder staged =
            must(StagedFolder::create(folder / "out/", StagedFolder::Mode::Replace));
        must(staged.write("b", "new"));
        must(staged.commit());
    }
    EXPECT_EQ(tree(), (Tree{{"out/b", "new"}}));
}

TEST_F(Files, LockedUpdatesLoseNothing) {
    put("count", "");
    runWorkers(12, [&](std::size_t /*worker*/) {
        const Descriptor lock = must(lockForUpdate(folder / "count"));
        const std::string before(must(readFile(folder / "count")).text());
        must(writeFileAtomically(folder / "count", before + "x"));
    });
    EXPECT_EQ(tree(), (Tree{{"count", std::string(12, 'x')}}));
}

TEST_F(Files, TheWatcherSeesEveryWayOfSaving) {
    put("model", "1");
    put("data/cats/0.png", "1");
    const Path model = folder / "model";
    const Path data = folder / "data";
    const Path later = folder / "later";
    FileWatcher watcher = must(FileWatcher::start({model, data, later}));
    const auto next = [&] { return must(watcher.wait({})); };

    must(writeFileAtomically(model, "2"));
    EXPECT_EQ(next(), std::set{model});
    put("data/cats/0.png", "2");
    EXPECT_EQ(next(), std::set{data});
    put("data/.hidden", "1");
    put("other", "1");
    put("model", "3");
    EXPECT_EQ(next(), std::set{model});
    fs::create_directory(data / "dogs");
    EXPECT_EQ(next(), std::set{data});
    put("data/dogs/0.png", "1");
    EXPECT_EQ(next(), std::set{data});
    fs::remove(data / "cats/0.png");
    EXPECT_EQ(next(), std::set{data});
    put("later", "1");
    EXPECT_EQ(next(), std::set{later});

    const std::stop_source source;
    source.request_stop();
    EXPECT_EQ(watcher.wait(source.get_token()).error().kind, ErrorKind::Cancelled);
}

}  // namespace
}  // namespace lowerdeck::test
