#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <optional>

#include "app/workbench/document/deployments.h"
#include "app/workbench/document/file_watch.h"
#include "app/workbench/document/project.h"
#include "app/workbench/document/staged_build.h"
#include "app/workbench/document/subject.h"
#include "app/workbench/models/model_source.h"
#include "app/workbench/tools/vendor_tools.h"
#include "views/values/selection.h"

namespace lowerdeck {

class Experiments;

/// Whether the user has agreed to run the code that `codeRunBy` lists.
enum class Consent : std::uint8_t { NotGiven, Given };

/// The open project, its undo history, its selection, and the background work on it. Panels follow
/// its signals; none of its calls waits for a compiler or a device.
class Document : public QObject {
    Q_OBJECT

public:
    using Writer = std::function<Result<void>(const Build& build, const Path& path)>;

    explicit Document(Deployments::DeviceOpener opener = openDevice);
    ~Document() override;

    /// What is open now stays until the new subject has been read, and for good if that fails.
    /// `file` is where the project came from, if it has been saved.
    void open(const Project& project, const Path& file = {}, Consent consent = Consent::NotGiven);
    /// Reads the subject again, and keeps the recipe, the runs and the undo history. Edits that no
    /// longer match are dropped, as one undo step. It happens by itself when the file changes.
    void reload();
    /// Signals as if all had just been opened, for panels that came later.
    void announce();
    /// Marks it as having unsaved changes.
    void touch();
    Result<void> save(const Path& file);

    [[nodiscard]] bool opening() const { return opening_.running(); }
    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Recipe& recipe() const { return project_.recipe; }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] bool modified() const { return touched_ || !undoStack_.isClean(); }
    QUndoStack& undoStack() { return undoStack_; }

    /// One undoable step, which rebuilds. It does nothing if the recipe is the same.
    void setRecipe(Recipe recipe, const QString& description);
    void setTestData(std::optional<DataSource> data);
    void setScoring(ScoringOptions scoring);
    /// No names stand for this computer. Those that were not chosen before are probed.
    void setDevices(std::vector<std::string> names, bool splitData = false);
    /// Shows another method of a finished program.
    void setMethod(const std::string& name);

    void rebuild();
    /// The last build that succeeded, which may be of an earlier recipe; or null.
    [[nodiscard]] const BuildPtr& build() const { return staged_.build(); }
    /// Why the current recipe has no build.
    [[nodiscard]] const std::optional<Error>& buildError() const { return staged_.error(); }
    [[nodiscard]] const StagedBuild& stages() const { return staged_; }
    /// Runs the vendor's compiler again, after it failed or was cancelled.
    void finishBuild() { staged_.finish(); }
    /// Downloads the tool, and then finishes the build.
    void install(const VendorTool& tool, Licence licence);
    [[nodiscard]] bool installing() const { return installing_.running(); }
    /// The plan of `build`, or of the finished program's method; or null.
    [[nodiscard]] std::shared_ptr<const Plan> plan() const;

    [[nodiscard]] bool canExport() const;
    /// Has `write` make `path` from the current recipe's build: at once if that is finished, and
    /// otherwise on another thread when it is.
    void exportBuild(const Path& path, StagedBuild::Vendor vendor, const Writer& write);

    [[nodiscard]] bool canDeploy() const;
    /// Runs the current recipe on the devices and adds a run for each. Edits may go on meanwhile.
    void deploy();
    [[nodiscard]] bool deploying() const { return deploying_.running(); }
    Deployments& deployments() { return deploying_; }
    /// The project's first device, which takes turns with Deploy. Null for the simulation in
    /// LibTorch.
    [[nodiscard]] std::shared_ptr<Device> device();
    Experiments& experiments() { return *experiments_; }
    void setRunAccuracy(std::size_t index, Accuracy accuracy);
    void setRunNote(std::size_t index, std::string note);
    /// The run whose profile is shown: the one last made or chosen, or one with the current recipe.
    [[nodiscard]] std::optional<std::size_t> currentRun() const { return currentRun_; }
    /// Makes it the current run and, undoably, its recipe the current recipe.
    void restoreRun(std::size_t index);
    /// Whether the run is of the very plan that `plan` returns.
    [[nodiscard]] bool isOfPlan(const views::Run& run) const;
    /// False once the model has been exported again with other nodes or weights.
    [[nodiscard]] bool isOfModel(const views::Run& run) const;

    [[nodiscard]] const views::Selection& selection() const { return selection_; }
    void select(views::Selection selection);

    /// An experiment's job, which `activity` and `cancel` are to cover.
    void watchOver(LatestJob& job);
    /// What is being worked on; none while idle.
    [[nodiscard]] std::optional<LatestJob::Status> activity() const;
    /// Stops what `activity` reports.
    void cancel();

Q_SIGNALS:
    /// Everything has changed, and no other signal says so.
    void opened();
    /// The recipe, the test data or the device.
    void settingsChanged();
    /// `stale` holds the edits that were dropped, if any.
    void reloaded(const lowerdeck::Recipe& stale);
    void buildChanged();
    /// The build has got its vendor's results, or the reason why it has none has changed.
    void vendorChanged();
    void installed(const QString& title);
    void exported(const QString& path);
    void runsChanged();
    void runAdded(std::size_t index);
    void selectionChanged();
    void modifiedChanged();
    void activityChanged();
    /// Opening, deploying, exporting or installing failed.
    void failed(const lowerdeck::Error& error);

private:
    class ChangeRecipe;

    void exchangeRecipe(Recipe& other);
    [[nodiscard]] LatestJob* otherJob() const;
    void followRecipe();
    void addRun(views::Run run);

    Project project_;
    Path file_;
    Subject subject_;
    std::optional<std::size_t> currentRun_;
    views::Selection selection_;
    bool touched_ = false;    // by a change that is not on the undo stack
    bool replacing_ = false;  // what was last asked for is another subject, and not a reload
    QUndoStack undoStack_;

    std::vector<LatestJob*> others_;
    FileWatch watch_;
    LatestJob opening_;
    StagedBuild staged_;
    Deployments deploying_;
    LatestJob exporting_;
    LatestJob installing_;
    std::unique_ptr<Experiments> experiments_;
};

}  // namespace lowerdeck
