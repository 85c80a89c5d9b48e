#include "app/gui/scoring/accuracy_tab.h"

#include <algorithm>
#include <optional>

#include "app/gui/scoring/scoring_dialog.h"
#include "app/workbench/document/run_data.h"
#include "compiler_core/recipe/setting.h"
#include "views/common/wording.h"
#include "views/scoring/accuracy_panel.h"
#include "views/scoring/sample_picture.h"

namespace lowerdeck::gui {
namespace {

using views::text;

constexpr QLatin1String floatName("float");

Result<views::RowPictures> picturesOf(const OpenedFile& file, const RunRecord& run,
                                      const std::vector<std::size_t>& rows,
                                      const Progress& progress) {
    const Answers answers = LD_TRY(unpackAnswers(run.result.accuracy->answers));
    const std::size_t batch = std::max<std::size_t>(answers.rowsPerSample(), 1);
    auto samples = transformed<std::size_t>(rows, [&](std::size_t row) { return row / batch; });
    views::RowPictures pictures;
    const auto draw = [&](std::size_t index, const Sample& sample) {
        for (const std::size_t row : rows) {
            if (row / batch != index || sample.inputs.empty()) continue;
            const QImage image = views::pictureOfSample(sample, row % batch, batch).image;
            pictures[row] = views::thumbnailOf(image, answers.task == Task::Detection
                                                          ? views::Gallery::largePictureSide
                                                          : views::Gallery::pictureSide);
        }
    };
    LD_TRY(visitSamples(file, run, answers, samples, draw, progress));
    return pictures;
}

QString sourceOf(const RunResult& result) {
    QString source = views::provenanceText(result.accuracy->provenance);
    if (!result.simulator.empty()) {
        source = views::Words::tr("%1 by %2").arg(source, views::phrase(result.simulator));
    }
    return source;
}

class AccuracyTab final : public views::AccuracyPanel {
public:
    explicit AccuracyTab(Session& session) : session_(session), document_(session.document) {
        connect(&document_, &Document::opened, this, &AccuracyTab::refresh);
        connect(&session.runs, &RunHistory::changed, this, &AccuracyTab::refresh);
        connect(&session.jobs, &JobRegistry::changed, this, &AccuracyTab::showStatus);
        connect(&session.runs, &RunHistory::floatFailed, this, [this](const Error& error) {
            note_ = tr("Not compared with float: %1").arg(views::clause(error));
        });
        connect(this, &AccuracyPanel::baselineChosen, this, [this](const std::string& name) {
            session_.accuracyBaseline = text(name);
            refresh();
        });
        connect(this, &AccuracyPanel::floatClicked, this, &AccuracyTab::toggleFloat);
        connect(this, &AccuracyPanel::adviceClicked, this, &AccuracyTab::followAdvice);
        connect(this, &AccuracyPanel::optionsClicked, this, &AccuracyTab::askForOptions);
        connect(this, &AccuracyPanel::galleryChanged, this, &AccuracyTab::readPictures);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        if (stale_) refresh();
    }

private:
    [[nodiscard]] std::vector<views::Choice> baselinesFor(std::size_t index) const {
        const std::vector<RunRecord>& runs = document_.project().runs;
        std::vector<views::Choice> choices;
        if (runs[index].recipe)
            choices.push_back({floatName, tr("Float"), tr("the model in LibTorch")});
        for (std::size_t other = runs.size(); other-- > 0;) {
            const RunRecord& run = runs[other];
            if (other == index || !run.result.accuracy) continue;
            choices.push_back({QString::number(numberOf(runs, other)),
                               tr("Run %1").arg(numberOf(runs, other)),
                               run.recipe ? views::recipeText(*run.recipe) : text(run.method)});
        }
        return choices;
    }

    [[nodiscard]] const RunRecord& runNamed(const QString& name) const {
        return session_.runs.all().at(session_.runs.withNumber(name.toUInt()).value());
    }

    [[nodiscard]] Result<Pairing> pairWithBaseline(const Accuracy& accuracy,
                                                   const QString& name) const {
        if (name == floatName) return pairWithFloat(accuracy);
        const std::vector<RunRecord>& runs = document_.project().runs;
        return pairRuns(accuracy, withRememberedFloat(runNamed(name), runs));
    }

    void refresh() {
        reading_.cancel();
        stale_ = !isVisible();
        if (stale_) return;
        const std::vector<RunRecord>& runs = document_.project().runs;
        shown_ = session_.runs.current();
        if (!shown_ || !runs[*shown_].result.accuracy) {
            showNothing(shown_ ? tr("Run %1 was not scored").arg(numberOf(runs, *shown_))
                               : tr("No scores yet"),
                        tr("Choose test data and press Deploy. The scores appear here, with the "
                           "samples whose answer changed."));
            return;
        }
        const RunRecord& run = runs[*shown_];
        views::Review review{.accuracy = withRememberedFloat(run, runs),
                             .run = tr("Run %1").arg(numberOf(runs, *shown_))};
        const std::vector<views::Choice> choices = baselinesFor(*shown_);
        auto baseline = std::ranges::find(choices, session_.accuracyBaseline, &views::Choice::name);
        if (baseline == choices.end()) baseline = choices.begin();
        const QString name = baseline != choices.end() ? baseline->name : QString();

        note_ = tr("%1 on %Ln samples", nullptr, static_cast<int>(review.accuracy.samples))
                    .arg(sourceOf(run.result));
        Result<Answers> answers = unpackAnswers(review.accuracy.answers);
        lacksFloat_ = answers && name == floatName && review.accuracy.floatAnswers.empty();
        if (!answers) {
            note_ = views::dotted({note_, views::clause(answers.error())});
        } else if (!name.isEmpty() && !lacksFloat_) {
            review.baseline = baseline->title;
            Result<Pairing> pairing = pairWithBaseline(review.accuracy, name);
            if (!pairing) {
                note_ = tr("Not compared with %1: %2")
                            .arg(review.baseline, views::clause(pairing.error()));
            } else {
                review.pairing = *std::move(pairing);
                const QString source = name == floatName ? tr("measured in LibTorch")
                                                         : sourceOf(runNamed(name).result);
                note_ = views::dotted({note_, tr("%1: %2").arg(review.baseline, source)});
            }
        }
        if (answers) review.answers = *std::move(answers);
        setReview(std::move(review), choices, name);
        showStatus();
    }

    void showStatus() {
        if (const auto& status = session_.runs.floatJob().status()) {
            const QString count = tr("%L1 of %L2").arg(status->done).arg(status->total);
            setStatus(views::dotted({status->step, status->total > 0 ? count : QString()}),
                      FloatRun::Running);
        } else if (lacksFloat_) {
            setStatus(note_,
                      session_.deployments.running() ? FloatRun::Blocked : FloatRun::Offered);
        } else {
            setStatus(note_, FloatRun::NotNeeded);
        }
    }

    void toggleFloat() {
        LatestJob& job = session_.runs.floatJob();
        job.running() ? job.cancel() : session_.runs.addFloatAnswers(shown_.value());
    }

    void readPictures() {
        reading_.cancel();
        if (gallery().rows().empty()) return;
        const auto read = [file = document_.content(), run = document_.project().runs.at(*shown_),
                           rows = gallery().rows()](const Progress& progress) {
            return picturesOf(file, run, rows, progress);
        };
        reading_.start({}, read, [this](const Result<views::RowPictures>& pictures) {
            pictures ? gallery().setPictures(*pictures)
                     : gallery().setTrouble(views::clause(pictures.error()));
        });
    }

    /// Calibration data that was prepared in the same way is mended too.
    void followAdvice() {
        SettingFlags flags;
        for (const std::string& word : review().accuracy.advice)
            flags.add(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
        const DataSource before =
            document_.project().runs.at(shown_.value()).data.value_or(DataSource());
        DataSource data = before;
        if (const Result<void> applied = applyFlags(dataSettings(), flags, data); !applied) {
            session_.reportFailure(applied.error());
            return;
        }
        Recipe recipe = document_.recipe();
        if (recipe.calibration && recipe.calibration->preprocessing == before.preprocessing &&
            data.preprocessing != before.preprocessing) {
            recipe.calibration->preprocessing = data.preprocessing;
            document_.setRecipe(std::move(recipe), tr("Mend the Data Settings"));
        }
        document_.setTestData(std::move(data));
        note_ = tr("The data settings are changed. Deploy again.");
        showStatus();
    }

    void askForOptions() {
        const Path near =
            document_.file().empty() ? Path(document_.project().model.location) : document_.file();
        ScoringOptions options = document_.project().scoring;
        if (editScoring(options, near.parent_path(), document_.isModel(), this))
            document_.setScoring(options);
    }

    Session& session_;
    Document& document_;
    bool stale_ = true;
    std::optional<std::size_t> shown_;
    bool lacksFloat_ = false;
    QString note_;  // what the scores rest on, or why there is no comparison
    LatestJob reading_;
};

}  // namespace

QWidget* makeAccuracyTab(Session& session) {
    return new AccuracyTab(session);
}

}  // namespace lowerdeck::gui
