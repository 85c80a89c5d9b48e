#pragma once

#include <tuple>

#include "app/workbench/document/document.h"

namespace lowerdeck {

/// A diagnosis or an experiment that works in the background, and how it ended.
class Analysis : public QObject {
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
    /// Whether the recipe, the model or the data has changed since the last start.
    [[nodiscard]] bool isOutdated() const;

    std::optional<std::size_t> chosenRow;  // of the report, by the user

Q_SIGNALS:
    /// It has grown, or has been dropped.
    void reportChanged();
    /// With a whole report or with an error; not when it is stopped.
    void ended();
    void statusChanged();

protected:
    Analysis(const Document& document, JobRegistry& jobs);

    LatestJob& job() { return job_; }
    void begin() { reset(inputs()); }
    void finish(std::vector<Message> warnings);
    void abandon(const Error& error);
    virtual void dropReport() = 0;

    bool finished_ = false;

private:
    using Inputs = std::tuple<Recipe, std::shared_ptr<const Model>, std::optional<DataSource>, int>;

    [[nodiscard]] Inputs inputs() const;
    void reset(std::optional<Inputs> startedOn);

    const Document& document_;
    std::optional<Inputs> startedOn_;
    std::optional<Error> error_;
    std::vector<Message> warnings_;
    LatestJob job_;
};

template <typename Report>
class AnalysisOf final : public Analysis {
public:
    /// Takes the report so far, on the working thread.
    using Observer = std::function<void(const Report&)>;
    using Work = std::function<Result<Report>(const Observer&, const Progress&)>;

    AnalysisOf(const Document& document, JobRegistry& jobs) : Analysis(document, jobs) {}

    /// As far as it has come. It stays after a stop or an error.
    [[nodiscard]] const std::optional<Report>& report() const { return report_; }

    void start(const Work& work) {
        begin();
        const auto observed = [this, work, worker = &job()](const Progress& progress) {
            const auto observer = [this, worker, stop = progress.stop](const Report& soFar) {
                worker->post(stop, [this, soFar] { setReport(soFar); });
            };
            return work(observer, progress);
        };
        job().start(tr("starting"), observed, [this](const Result<Report>& made) {
            chosenRow.reset();  // the finished list may be in another order
            finished_ = static_cast<bool>(made);
            if (made) setReport(*made);
            made ? finish(made->warnings) : abandon(made.error());
        });
    }

protected:
    void dropReport() override { setReport(std::nullopt); }

private:
    void setReport(std::optional<Report> report) {
        report_ = std::move(report);
        Q_EMIT reportChanged();
    }

    std::optional<Report> report_;
};

}  // namespace lowerdeck
