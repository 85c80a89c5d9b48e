#pragma once

#include <QUndoStack>

#include "app/workbench/document/background_build.h"
#include "app/workbench/document/file_watch.h"
#include "app/workbench/document/opened_file.h"
#include "views/values/selection.h"

namespace lowerdeck {

/// Whether the user has agreed to run the code that `codeRunBy` lists.
enum class Consent : std::uint8_t { NotGiven, Given };

/// What a save does when the file has a change that cannot be merged.
enum class OnConflict : std::uint8_t { Stop, Overwrite };
enum class SaveStatus : std::uint8_t { Saved, Conflict };

/// The open project with its build, its undo history and its selection. Panels follow its signals;
/// none of its calls waits for a compiler.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(JobRegistry& jobs);
    ~Document() override;

    /// What is open now stays until the new model has been read, and for good if that fails.
    /// `file` is where the project came from, if it has been saved.
    void open(const Project& project, const Path& file = {}, Consent consent = Consent::NotGiven);
    /// Reads the model again, and keeps the recipe, the runs and the undo history. Edits that no
    /// longer match are dropped, as one undo step. It happens by itself when the file changes.
    void reload();
    /// Saving over its own file first takes over what others have saved there; see `mergeProjects`.
    Result<SaveStatus> save(const Path& file, OnConflict onConflict = OnConflict::Stop);
    /// Marks what was just opened as unsaved work, which started from `base` if that is known.
    void markRecovered(std::shared_ptr<const Project> base);
    /// What the file held when it was last read or written; or null.
    [[nodiscard]] const std::shared_ptr<const Project>& base() const { return base_; }

    [[nodiscard]] bool opening() const { return opening_.running(); }
    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Recipe& recipe() const { return project_.recipe; }
    /// With the rules that a repair has added, once its build is there.
    [[nodiscard]] Recipe effectiveRecipe() const;
    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] bool modified() const { return modified_ || !undoStack_.isClean(); }
    QUndoStack& undoStack() { return undoStack_; }

    [[nodiscard]] const OpenedFile& content() const { return content_; }
    [[nodiscard]] bool isEmpty() const { return std::holds_alternative<std::monostate>(content_); }
    /// Whether it has a model to compile, and not a finished program or a trace.
    [[nodiscard]] bool isModel() const { return std::holds_alternative<OpenedModel>(content_); }
    /// Each is null unless that kind of file is open.
    [[nodiscard]] std::shared_ptr<Builder> builder() const;
    [[nodiscard]] const OpenedProgram* program() const {
        return std::get_if<OpenedProgram>(&content_);
    }
    [[nodiscard]] const OpenedTrace* trace() const { return std::get_if<OpenedTrace>(&content_); }
    [[nodiscard]] std::shared_ptr<const Model> model() const { return modelIn(content_); }

    /// One undoable step, which rebuilds. It does nothing if the recipe is the same.
    void setRecipe(Recipe recipe, const QString& description);
    void setTestData(std::optional<DataSource> data);
    void setScoring(ScoringOptions scoring);
    /// No names stand for this computer.
    void setDevices(std::vector<std::string> names, bool splitData = false);
    /// Of a model; a finished program lists its own.
    [[nodiscard]] std::vector<std::string> methods() const;
    [[nodiscard]] Recipe recipeOfShownMethod() const;
    /// Shows another method of the model or the finished program.
    void setMethod(const std::string& name);
    void setTraceClock(double hertz);
    /// Replaces that run, or with the index past the last adds one.
    void setRun(std::size_t index, RunRecord run);
    /// One undoable step.
    void deleteRuns(std::vector<std::size_t> indices, const QString& description);

    /// It happens by itself when the recipe or a file of its calibration data changes.
    void rebuild();
    /// Counts those changes of files.
    [[nodiscard]] int calibrationRevision() const { return calibrationRevision_; }
    /// The last build that succeeded, which may be of an earlier recipe; or null.
    [[nodiscard]] const BuildPtr& build() const { return building_.build(); }
    /// Why the current recipe has no build.
    [[nodiscard]] const std::optional<Error>& buildError() const { return building_.error(); }
    [[nodiscard]] const BackgroundBuild& stages() const { return building_; }
    /// Runs the vendor's compiler again, after it failed or was cancelled.
    void finishBuild() { building_.finish(); }
    /// The plan of `build`, or of the finished program's method; or null.
    [[nodiscard]] std::shared_ptr<const Plan> plan() const;

    [[nodiscard]] const views::Selection& selection() const { return selection_; }
    void select(views::Selection selection);

Q_SIGNALS:
    /// Another project has taken the place of the last, so work on that one is void. `opened`
    /// follows.
    void replaced();
    /// There is another model, program, method or trace to show.
    void opened();
    /// `stale` holds the edits that were dropped, if any.
    void reloaded(const lowerdeck::Recipe& stale);
    /// `settingsChanged` follows.
    void recipeChanged();
    /// The recipe, the test data, the scoring, the devices or a trace's clock.
    void settingsChanged();
    /// Runs have other indices than before. `runsChanged` follows.
    void runsMoved();
    void runsChanged();
    void buildChanged();
    /// The build has got its vendor's results, or the reason why it has none has changed.
    void vendorChanged();
    void selectionChanged();
    void modifiedChanged();
    /// Opening, reloading or watching a file did.
    void failed(const lowerdeck::Error& error);

private:
    class ChangeRecipe;
    class DeleteRuns;

    void showMethodOfRecipe();
    void exchangeRecipe(Recipe& other);
    void markModified();
    void takeOver(const Project& merged);
    template <typename Value>
    void changeSetting(Value& setting, Value value);

    Project project_;
    Path file_;
    std::shared_ptr<const Project> base_;
    OpenedFile content_;
    views::Selection selection_;
    bool modified_ = false;   // by a change that is not on the undo stack
    bool replacing_ = false;  // `opening_` was last started by `open`, and not by `reload`
    QUndoStack undoStack_;
    int calibrationRevision_ = 0;
    FileWatch modelWatch_;
    FileWatch calibrationWatch_;
    LatestJob opening_;
    BackgroundBuild building_;
};

}  // namespace lowerdeck
