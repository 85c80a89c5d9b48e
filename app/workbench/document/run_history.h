#pragma once

#include "app/workbench/document/document.h"

namespace lowerdeck {

/// The project's runs, and which of them is the current one.
class RunHistory : public QObject {
    Q_OBJECT

public:
    RunHistory(Document& document, JobRegistry& jobs);

    [[nodiscard]] const std::vector<RunRecord>& all() const { return document_.project().runs; }
    /// The run whose profile is shown: the one last made or chosen, or one with the current recipe.
    [[nodiscard]] std::optional<std::size_t> current() const { return current_; }
    [[nodiscard]] std::size_t number(std::size_t index) const { return numberOf(all(), index); }
    [[nodiscard]] std::optional<std::size_t> withNumber(std::size_t wanted) const;
    /// The current run, if it is of the plan that the document shows; or null.
    [[nodiscard]] const RunRecord* ofPlan() const;
    /// Whether the run is of the very plan that the document shows.
    [[nodiscard]] bool isOfPlan(const RunRecord& run) const;
    /// False once the model has been exported again with other nodes or weights.
    [[nodiscard]] bool isOfModel(const RunRecord& run) const;

    /// If its recipe rounds, the float model is then run on the same samples.
    void add(RunRecord run);
    /// Makes it the current run and, undoably, its recipe the current recipe.
    void restore(std::size_t index);
    void setNote(std::size_t index, std::string note);
    /// Runs the float model on that run's samples, in `floatJob`, and stores its answers there.
    void addFloatAnswers(std::size_t index);
    LatestJob& floatJob() { return floatJob_; }

Q_SIGNALS:
    /// The runs, or which is the current one.
    void changed();
    void added(std::size_t index);
    void floatFailed(const lowerdeck::Error& error);

private:
    /// Whether that changed the current run.
    bool followRecipe();

    Document& document_;
    std::optional<std::size_t> current_;
    LatestJob floatJob_;
};

}  // namespace lowerdeck
