#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "compiler_core/ir/model.h"
#include "compiler_core/recipe/recipe.h"
#include "views/jobs/latest_job.h"

namespace lowerdeck {

class Document;

/// One experiment's work in the background, and how it ended.
class ExperimentJob : public QObject {
    Q_OBJECT

public:
    void stop() { job_.cancel(); }

    /// None while idle.
    [[nodiscard]] const std::optional<LatestJob::Status>& status() const { return job_.status(); }
    [[nodiscard]] bool started() const { return startedOn_.has_value(); }
    /// Whether its report is whole.
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    [[nodiscard]] const std::vector<Message>& warnings() const { return warnings_; }
    /// Whether the recipe, the model or the test data has changed since the last start.
    [[nodiscard]] bool isOutdated() const;

Q_SIGNALS:
    /// It has grown, or has been dropped.
    void reportChanged();
    /// With a whole report or with an error; not when it is stopped.
    void ended();
    void statusChanged();

protected:
    explicit ExperimentJob(Document& document);

    LatestJob& job() { return job_; }
    void begin();
    void finish(std::vector<Message> warnings);
    void abandon(const Error& error);
    void reset();

private:
    using Inputs = std::tuple<Recipe, std::shared_ptr<const Model>, std::optional<DataSource>>;

    const Document& document_;
    std::optional<Inputs> startedOn_;
    bool finished_ = false;
    std::optional<Error> error_;
    std::vector<Message> warnings_;
    LatestJob job_;
};

template <typename Report>
class ExperimentJobFor final : public ExperimentJob {
public:
    /// Takes the report so far, on the working thread.
    using Observer = std::function<void(const Report&)>;
    using Work = std::function<Result<Report>(const Observer&, const Progress&)>;

    explicit ExperimentJobFor(Document& document) : ExperimentJob(document) {}

    /// As far as it has come. It stays after a stop or an error.
    [[nodiscard]] const std::optional<Report>& report() const { return report_; }

    void start(const Work& work) {
        begin();
        keep(std::nullopt);
        const auto observed = [this, work](const Progress& progress) {
            const auto observer = [this, stop = progress.stop](const Report& soFar) {
                job().post(stop, [this, soFar] { keep(soFar); });
            };
            return work(observer, progress);
        };
        job().start(tr("starting"), observed, [this](const Result<Report>& made) {
            if (made) keep(*made);
            made ? finish(made->warnings) : abandon(made.error());
        });
    }

    void forget() {
        reset();
        keep(std::nullopt);
    }

private:
    void keep(std::optional<Report> report) {
        report_ = std::move(report);
        Q_EMIT reportChanged();
    }

    std::optional<Report> report_;
};

}  // namespace lowerdeck
