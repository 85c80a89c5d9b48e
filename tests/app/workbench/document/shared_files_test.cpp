#include <barrier>
#include <thread>

#include "app/workbench/document/recovery.h"
#include "app/workbench/document/session.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/places.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"
#include "tests/views/qt_support.h"

namespace lowerdeck {
namespace {

class SharedFiles : public testing::Test {
protected:
    SharedFiles() {
        Project sample = test::must(sampleProject());
        sample.runs.push_back({.recipe = sample.recipe, .result = {.device = "old"}});
        test::must(saveProject(sample, file));
        for (Session* session : {&first, &second}) {
            session->document.open(stored(), file);
            finishJobs(*session);
        }
    }

    static void finishJobs(const Session& session) {
        test::waitUntil([&] { return !session.jobs.activity(); });
    }
    [[nodiscard]] Project stored() const { return test::must(loadProject(file)); }
    SaveStatus save(Session& session) const { return test::must(session.document.save(file)); }
    static std::vector<std::string> devicesOfRuns(const Project& project) {
        std::vector<std::string> devices;
        devices.reserve(project.runs.size());
        for (const RunRecord& run : project.runs) devices.push_back(run.result.device);
        return devices;
    }

    test::TemporaryFolder folder;
    Path file = folder / "p.lowerdeck";
    Session first;
    Session second;
};

TEST_F(SharedFiles, TwoWindowsKeepEachOthersRunsNotesAndSettings) {
    first.runs.add({.result = {.device = "a"}});
    first.runs.setNote(0, "slow");
    first.document.setRecipe({.target = "cpu"}, {});
    second.runs.add({.result = {.device = "b"}});
    second.runs.setNote(0, "hot");
    second.document.setTestData(std::nullopt);
    for (Session* session : {&first, &second, &first, &second})
        ASSERT_EQ(save(*session), SaveStatus::Saved);

    for (const Project& project : {stored(), first.document.project(), second.document.project()}) {
        EXPECT_THAT(devicesOfRuns(project), testing::UnorderedElementsAre("old", "a", "b"));
        EXPECT_EQ(project.runs[0].note, "hot / slow");
        EXPECT_EQ(project.recipe.target, "cpu");
        EXPECT_FALSE(project.data);
    }
    EXPECT_EQ(first.runs.all()[1].result.device, "a");  // a window's runs keep their numbers
    EXPECT_EQ(second.runs.all()[1].result.device, "b");
    EXPECT_FALSE(second.document.modified());
    finishJobs(second);
    EXPECT_EQ(second.document.build()->recipe.target, "cpu");
}

TEST_F(SharedFiles, RunsThatLookAlikeAreStillSeveral) {
    for (Session* session : {&first, &second}) session->runs.add(session->runs.all()[0]);
    for (Session* session : {&first, &second, &first}) ASSERT_EQ(save(*session), SaveStatus::Saved);
    EXPECT_EQ(stored().runs.size(), 3);
}

TEST_F(SharedFiles, WhatCannotBeMergedIsLeftOnDisk) {
    const Project original = stored();
    first.document.setRecipe({.dimOrder = DimOrder::ChannelsLast}, {});
    std::vector<Project> changed(3, original);
    changed[0].recipe.target = "cpu";
    changed[1].model.location = folder / "other.pt2";
    changed[2].scoring.scorer = "sh unasked.sh";
    for (const Project& theirs : changed) {
        test::must(saveProject(theirs, file));
        const Project before = stored();
        EXPECT_EQ(save(first), SaveStatus::Conflict);
        EXPECT_EQ(stored(), before);
    }
    test::must(writeFileAtomically(file, "{ half an edit"));
    EXPECT_EQ(save(first), SaveStatus::Conflict);
    EXPECT_EQ(test::must(first.document.save(file, OnConflict::Overwrite)), SaveStatus::Saved);
    EXPECT_EQ(stored().recipe, first.document.recipe());
}

TEST_F(SharedFiles, SavesLoseNoRunOfAWriterThatWorksAtTheSameTime) {
    constexpr int rounds = 10;
    std::barrier together(2);
    std::jthread other([&] {
        for (int round = 0; round < rounds; ++round) {
            together.arrive_and_wait();
            const Descriptor lock = test::must(lockForUpdate(file));
            Project project = stored();
            project.runs.push_back({.result = {.device = fmt::format("other {}", round)}});
            test::must(saveProject(project, file));
        }
    });
    for (int round = 0; round < rounds; ++round) {
        first.runs.add({.result = {.device = fmt::format("own {}", round)}});
        together.arrive_and_wait();
        EXPECT_EQ(save(first), SaveStatus::Saved);
    }
    other.join();
    EXPECT_EQ(stored().runs.size(), 1 + 2 * rounds);
}

TEST_F(SharedFiles, RecoveredWorkMergesWithWhatWasSavedSinceTheCrash) {
    const Path all = test::must(configFolder()) / "recovery";
    const Path orphan = all / "orphan";
    {
        const Recovery recovery(first.document);
        first.document.setRecipe({.target = "cpu"}, {});
        test::waitUntil([&] {
            std::error_code absent;
            for (const Path& each : std::filesystem::directory_iterator(all, absent)) {
                if (exists(each / "unsaved.lowerdeck")) rename(each, orphan);
            }
            return exists(orphan);
        });
    }
    remove(orphan / "lock");  // which a crash leaves stale
    second.document.setTestData(std::nullopt);
    ASSERT_EQ(save(second), SaveStatus::Saved);

    Session recovered;
    const Recovery adopting(recovered.document, orphan);
    // Another window that was offered the same copy leaves it alone.
    { const Recovery late(second.document, orphan); }
    Recovery::discard({orphan});
    recovered.document.open(test::must(loadProject(orphan / "unsaved.lowerdeck")), file);
    finishJobs(recovered);
    ASSERT_EQ(save(recovered), SaveStatus::Saved);
    EXPECT_EQ(stored().recipe.target, "cpu");
    EXPECT_FALSE(stored().data);
    EXPECT_EQ(stored().runs.size(), 1);
}

TEST_F(SharedFiles, AChangedFileInTheCalibrationFolderRecalibrates) {
    const Path samples = folder / "samples";
    test::must(createFolders(samples));
    const auto writeSample = [&](const char* name, float value) {
        const std::vector<float> pixels(28 * 28, value);
        const std::string data(reinterpret_cast<const char*>(pixels.data()),
                               pixels.size() * sizeof(float));
        test::must(writeFileAtomically(samples / name, data));
    };
    writeSample("1.raw", 1);
    Document& document = first.document;
    document.setRecipe({.precision = schemes::a8w8, .calibration = DataSource{.location = samples}},
                       {});
    finishJobs(first);
    ASSERT_FALSE(document.buildError()) << document.buildError()->message();
    const auto program = [&] {
        return std::string(Bytes::join(document.build()->program.pieces).text());
    };
    for (const auto& [name, value] : {std::pair("1.raw", 5.0F), {"2.raw", 50.0F}}) {
        const std::string before = program();
        writeSample(name, value);
        test::waitUntil([&] { return program() != before; });
    }
}

}  // namespace
}  // namespace lowerdeck
