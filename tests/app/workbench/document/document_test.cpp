#include "app/workbench/document/session.h"

#include <csignal>
#include <fstream>
#include <latch>
#include <thread>

#include "device_connectors/registry/connectors.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"
#include "tests/views/qt_support.h"

namespace lowerdeck {
namespace {

using test::must;
using test::waitUntil;
using testing::ElementsAre;
using testing::HasSubstr;

/// The runners that this process has started and that are alive.
std::vector<pid_t> ownRunners() {
    std::vector<pid_t> runners;
    std::error_code gone;
    for (const auto& process : std::filesystem::directory_iterator("/proc", gone)) {
        std::ifstream status(process.path() / "stat");
        pid_t id = 0;
        pid_t parent = 0;
        std::string name;
        char state = 0;
        status >> id >> name >> state >> parent;
        if (parent == getpid() && name.starts_with("(lowerdeck-run") && state != 'Z')
            runners.push_back(id);
    }
    return runners;
}

/// This computer, whose runner gets `signal` as the first output arrives, unless that is 0.
class TroubledDevice : public Device {
public:
    explicit TroubledDevice(std::atomic<int>& signal) : signal_(signal) {}

    Result<DeviceInfo> probe(const Progress& progress) override { return real_->probe(progress); }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        Job troubled = job;
        troubled.threads = 1;
        if (signal_ == SIGSTOP) troubled.timeout = std::chrono::seconds(2);
        troubled.takeOutputs = [&](std::size_t index, std::vector<Bytes> outputs) {
            if (const int signal = signal_.exchange(0)) {
                for (const pid_t runner : ownRunners()) kill(runner, signal);
            }
            return job.takeOutputs(index, std::move(outputs));
        };
        return real_->run(troubled, progress);
    }

private:
    std::atomic<int>& signal_;
    std::unique_ptr<Device> real_ = must(openDevice("local"));
};

class DocumentTest : public testing::Test {
protected:
    DocumentTest() {
        QObject::connect(&session, &Session::failed,
                         [this](const Error& error) { failures.push_back(error.message()); });
        Project sample = must(sampleProject());
        sample.data->limit = 400;
        document.open(sample);
        settle();
    }

    void settle() {
        waitUntil([this] { return !session.jobs.activity(); });
    }
    [[nodiscard]] Recipe keepingOnCpu(const std::string& match) const {
        Recipe recipe = document.recipe();
        recipe.rules = {{.match = match, .delegate = false}};
        return recipe;
    }
    std::size_t runsAfterDeploying() {
        session.deployments.deploy();
        settle();
        return document.project().runs.size();
    }

    std::atomic<int> trouble = 0;
    std::vector<std::string> failures;
    Session session{[this](std::string_view) { return std::make_unique<TroubledDevice>(trouble); }};
    Document& document = session.document;
};

TEST_F(DocumentTest, PublishesOnlyTheLastOfManyQuickEdits) {
    int builds = 0;
    QObject::connect(&document, &Document::buildChanged, [&] { ++builds; });
    const Origins origins = document.model()->origins;
    for (const OriginPtr& origin : origins)
        document.setRecipe(keepingOnCpu("node:" + origin->name), {});
    document.undoStack().undo();
    settle();
    EXPECT_EQ(builds, 1);
    EXPECT_EQ(document.build()->recipe, keepingOnCpu("node:" + origins[origins.size() - 2]->name));

    document.undoStack().setIndex(0);
    settle();
    EXPECT_THAT(document.build()->recipe.rules, ElementsAre());
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentTest, AFailedBuildKeepsTheEditAndTheLastGoodBuild) {
    const BuildPtr good = document.build();
    document.setRecipe(keepingOnCpu("node:absent"), {});
    settle();
    EXPECT_THAT(document.buildError().value().message(), HasSubstr("absent"));
    EXPECT_EQ(document.recipe(), keepingOnCpu("node:absent"));
    EXPECT_EQ(document.build(), good);
    EXPECT_FALSE(session.deployments.canDeploy());

    document.undoStack().undo();
    settle();
    EXPECT_FALSE(document.buildError());
    EXPECT_TRUE(session.deployments.canDeploy());
}

TEST_F(DocumentTest, AFailedOpenOrSaveLosesNothing) {
    document.setRecipe(keepingOnCpu("conv2d_1"), {});
    const Project before = document.project();
    const test::TemporaryFolder folder;
    document.open({.model = {.location = folder / "absent.pt2"}});
    document.open({.model = {.location = folder / "unasked.py"}});
    settle();
    EXPECT_THAT(failures, ElementsAre(HasSubstr("needs your agreement"), HasSubstr("absent.pt2")));
    EXPECT_FALSE(document.save(folder / "no/such/folder.lowerdeck"));
    EXPECT_EQ(document.project(), before);
    EXPECT_TRUE(document.modified());
}

TEST_F(DocumentTest, ARunBelongsToTheRecipeAtTheTimeOfTheClick) {
    const Recipe deployed = keepingOnCpu("node:linear");
    document.setRecipe(deployed, {});
    session.deployments.deploy();  // while it still builds
    document.undoStack().undo();
    settle();
    ASSERT_EQ(document.project().runs.size(), 1);
    const RunRecord& run = document.project().runs[0];
    EXPECT_EQ(run.recipe, deployed);
    EXPECT_FALSE(session.runs.isOfPlan(run));
    const auto linear = std::ranges::find(run.result.profile, "linear", &OperatorTime::op);
    ASSERT_NE(linear, run.result.profile.end());
    EXPECT_EQ(linear->backend, "cpu");
}

TEST_F(DocumentTest, DeploysAgainAfterTheRunnerCrashesOrHangs) {
    std::size_t runs = 0;
    for (const int signal : {SIGKILL, SIGSTOP}) {
        trouble = signal;
        EXPECT_EQ(runsAfterDeploying(), runs);
        EXPECT_THAT(std::exchange(failures, {}), ElementsAre(HasSubstr("runner")));
        EXPECT_EQ(runsAfterDeploying(), ++runs);
        EXPECT_GT(document.project().runs.back().result.accuracy.value().top1, 88);
    }
}

TEST_F(DocumentTest, CancelAddsNoRunAndTheNextDeployWorks) {
    trouble = SIGSTOP;
    session.deployments.deploy();
    waitUntil([this] { return trouble == 0; });
    session.jobs.cancel();
    EXPECT_FALSE(session.jobs.activity());
    EXPECT_EQ(runsAfterDeploying(), 1);
    EXPECT_THAT(failures, ElementsAre());
}

TEST(LatestJob, WorksOnAnotherThreadAndDropsWhatItOvertakes) {
    std::vector<std::string> answers;
    const auto note = [&](const Result<std::string>& answer) {
        answers.push_back(answer ? *answer : answer.error().message());
    };
    std::latch started(1);
    LatestJob job;
    const auto untilStopped = [&](const Progress& progress) -> Result<std::string> {
        started.count_down();
        while (progress.report("waiting")) std::this_thread::yield();
        return "overtaken";
    };
    job.start({}, untilStopped, note);
    started.wait();
    job.start(
        {}, [](const Progress&) -> Result<std::string> { throw std::runtime_error("thrown"); },
        note);
    waitUntil([&] { return !job.running(); });
    EXPECT_THAT(answers, ElementsAre("thrown"));
}

}  // namespace
}  // namespace lowerdeck
