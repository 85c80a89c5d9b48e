#include "app/workbench/document/document.h"

#include <ranges>
#include "app/workbench/document/project/project_guard.h"
#include "app/workbench/document/project/project_merge.h"
#include "app/workbench/document/stale_edits.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/builder/methods.h"
#include "compiler_core/recipe/repairs.h"
#include "device_connectors/registry/saved_devices.h"

namespace lowerdeck {

/// Doing and undoing are the same exchange.
class Document::ChangeRecipe : public QUndoCommand {
public:
    ChangeRecipe(Document& document, Recipe recipe, const QString& description)
        : QUndoCommand(description), document_(document), other_(std::move(recipe)) {}

    void redo() override { document_.exchangeRecipe(other_); }
    void undo() override { redo(); }

private:
    Document& document_;
    Recipe other_;
};

/// Later runs are only ever added at the end, so the indices hold while it is on the stack.
class Document::DeleteRuns : public QUndoCommand {
public:
    DeleteRuns(Document& document, std::vector<std::size_t> indices, const QString& description)
        : QUndoCommand(description), document_(document), indices_(std::move(indices)) {
        sortUnique(indices_);
    }

    void redo() override {
        std::vector<RunRecord>& runs = document_.project_.runs;
        pinNumbers(runs);
        for (const std::size_t index : std::views::reverse(indices_)) {
            deleted_.push_back(std::move(runs.at(index)));
            runs.erase(runs.begin() + static_cast<std::ptrdiff_t>(index));
        }
        announce();
    }

    void undo() override {
        std::vector<RunRecord>& runs = document_.project_.runs;
        pinNumbers(runs);
        for (const std::size_t index : indices_) {
            RunRecord& run = deleted_.back();
            if (isAmong(run.number, runs, &RunRecord::number)) run.number = nextNumber(runs);
            runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(index), std::move(run));
            deleted_.pop_back();
        }
        announce();
    }

private:
    void announce() {
        Q_EMIT document_.runsMoved();
        Q_EMIT document_.runsChanged();
    }

    Document& document_;
    std::vector<std::size_t> indices_;
    std::vector<RunRecord> deleted_;
};

Document::Document(JobRegistry& jobs) : building_(jobs) {
    jobs.add(opening_, JobKind::Open);
    connect(&building_, &BackgroundBuild::vendorChanged, this, &Document::vendorChanged);
    connect(&building_, &BackgroundBuild::placed, this, [this] {
        // Pinning a shape imports the model anew.
        if (!buildError()) std::get<OpenedModel>(content_).model = build()->model;
        Q_EMIT buildChanged();
    });
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
    connect(&modelWatch_, &FileWatch::changed, this, [this] {
        if (!replacing_ || !opening()) reload();
    });
    connect(&calibrationWatch_, &FileWatch::changed, this, [this] {
        ++calibrationRevision_;
        rebuild();
    });
    for (const FileWatch* watch : {&modelWatch_, &calibrationWatch_})
        connect(watch, &FileWatch::failed, this, &Document::failed);
}

Document::~Document() {
    undoStack_.disconnect();  // it signals its own clearing
}

void Document::open(const Project& project, const Path& file, Consent consent) {
    if (const auto code = codeRunBy(project); consent != Consent::Given && !code.empty()) {
        Q_EMIT failed(
            fail("opening this would run '{}', and that needs your agreement", code.front()));
        return;
    }
    // The file is read again, since flags may have changed the settings of `project`.
    std::shared_ptr<const Project> base;
    if (!file.empty()) {
        Result<Project> stored = loadProject(file);
        if (stored) stored->runs = project.runs;
        base = std::make_shared<const Project>(stored ? *std::move(stored) : project);
    }
    const auto finish = [this, project, file, base](const Result<OpenedFile>& content) {
        if (!content) {
            Q_EMIT failed(content.error());
            return;
        }
        project_ = project;
        file_ = file;
        base_ = base;
        content_ = *content;
        if (program() != nullptr) project_.method = program()->method->name;
        modelWatch_.watch(isModelFile(project.model.location) ? project.model.location : "");
        selection_ = {};
        modified_ = false;
        building_.clear();
        Q_EMIT replaced();
        undoStack_.clear();
        rebuild();
        Q_EMIT opened();
    };
    replacing_ = true;
    opening_.start(tr("opening"), std::bind_front(openModelFile, project), finish);
}

void Document::reload() {
    if (isEmpty()) return;
    const auto finish = [this](const Result<OpenedFile>& content) {
        if (!content) {
            Q_EMIT failed(content.error());
            return;
        }
        const std::optional<double> clockHz = trace() != nullptr ? trace()->clockHz : std::nullopt;
        content_ = *content;
        if (auto* shown = std::get_if<OpenedTrace>(&content_)) shown->clockHz = clockHz;
        if (!isModel()) {
            Q_EMIT opened();
            return;
        }
        // An edit that this method has no use for may be meant for another.
        auto [fitted, stale] =
            methods().size() > 1 ? FittedRecipe{recipe(), {}} : fittedTo(*model(), recipe());
        if (stale == Recipe()) rebuild();
        setRecipe(std::move(fitted), tr("Drop Edits That No Longer Match"));
        Q_EMIT reloaded(stale);
    };
    replacing_ = false;
    opening_.start(tr("reloading"), std::bind_front(openModelFile, project_), finish);
}

Result<SaveStatus> Document::save(const Path& file, OnConflict onConflict) {
    LD_TRY(checkDestination(project_, file_, {file, FileContent::Project}));
    const Descriptor lock = LD_TRY(lockForUpdate(file));
    MergedProject merged{project_};
    if (std::error_code absent; base_ && std::filesystem::equivalent(file, file_, absent)) {
        const Result<Project> theirs = loadProject(file);
        merged = theirs ? mergeProjects(*base_, project_, *theirs) : MergedProject{project_, true};
    }
    if (merged.hasConflict && onConflict == OnConflict::Stop) return SaveStatus::Conflict;
    LD_TRY(saveProject(merged.project, file));
    base_ = std::make_shared<const Project>(LD_TRY(loadProject(file)));
    file_ = file;
    if (merged.project != project_) takeOver(merged.project);
    modified_ = false;
    undoStack_.setClean();
    Q_EMIT modifiedChanged();
    return SaveStatus::Saved;
}

void Document::takeOver(const Project& merged) {
    setRecipe(merged.recipe, tr("Merge Saved Changes"));
    project_ = merged;
    Q_EMIT settingsChanged();
    Q_EMIT runsChanged();
}

void Document::markRecovered(std::shared_ptr<const Project> base) {
    if (base) base_ = std::move(base);
    markModified();
}

void Document::markModified() {
    modified_ = true;
    Q_EMIT modifiedChanged();
}

std::shared_ptr<Builder> Document::builder() const {
    return isModel() ? std::get<OpenedModel>(content_).builder : nullptr;
}

void Document::setRecipe(Recipe recipe, const QString& description) {
    if (!model() || recipe == project_.recipe) return;  // a finished program takes a board
    undoStack_.push(new ChangeRecipe(*this, std::move(recipe), description));
}

std::vector<std::string> Document::methods() const {
    return isModel() ? methodNames(model()->programs, recipe()) : std::vector<std::string>();
}

Recipe Document::recipeOfShownMethod() const {
    if (!isModel()) return recipe();
    return recipeOfMethod(recipe(), model()->method, model()->method == methods().front());
}

/// Every method was imported with the model, and is shown even if it cannot be built.
void Document::showMethodOfRecipe() {
    const auto shown = builder()->model(recipe());
    if (!shown) return;
    select({});
    std::get<OpenedModel>(content_).model = *shown;
}

void Document::exchangeRecipe(Recipe& other) {
    std::swap(project_.recipe, other);
    if (isModel() && recipe().method != other.method) showMethodOfRecipe();
    rebuild();
    Q_EMIT recipeChanged();
    Q_EMIT settingsChanged();
}

template <typename Value>
void Document::changeSetting(Value& setting, Value value) {
    if (value == setting) return;
    setting = std::move(value);
    markModified();
    Q_EMIT settingsChanged();
}

void Document::setTestData(std::optional<DataSource> data) {
    changeSetting(project_.data, std::move(data));
}

void Document::setScoring(ScoringOptions scoring) {
    changeSetting(project_.scoring, std::move(scoring));
}

void Document::setDevices(std::vector<std::string> names, bool splitData) {
    if (names.empty()) names.emplace_back(localDeviceName);
    if (names == project_.devices() && splitData == project_.splitData) return;
    project_.device = names.front();
    project_.otherDevices.assign(names.begin() + 1, names.end());
    project_.splitData = splitData;
    markModified();
    Q_EMIT settingsChanged();
}

void Document::setMethod(const std::string& name) {
    if (isModel() && name != model()->method) {
        Recipe changed = recipe();
        changed.method = name;
        setRecipe(std::move(changed), tr("Show %1").arg(QString::fromStdString(name)));
    }
    if (program() == nullptr || name == project_.method) return;
    Result<OpenedProgram> shown = program()->withMethod(name);
    if (!shown) {
        Q_EMIT failed(shown.error());
        return;
    }
    content_ = *std::move(shown);
    project_.method = name;
    selection_ = {};
    Q_EMIT opened();
}

void Document::setTraceClock(double hertz) {
    if (auto* shown = std::get_if<OpenedTrace>(&content_)) shown->clockHz = hertz;
    Q_EMIT settingsChanged();
}

void Document::setRun(std::size_t index, RunRecord run) {
    if (index == project_.runs.size()) {
        appendRun(project_.runs, std::move(run));
    } else {
        project_.runs.at(index) = std::move(run);
    }
    markModified();
    Q_EMIT runsChanged();
}

Recipe Document::effectiveRecipe() const {
    Recipe effective = recipe();
    if (build() && build()->requested == effective)
        effective.rules = withRepairs(effective, {.raised = build()->repairs.raised}).rules;
    return effective;
}

void Document::deleteRuns(std::vector<std::size_t> indices, const QString& description) {
    if (!indices.empty()) undoStack_.push(new DeleteRuns(*this, std::move(indices), description));
}

void Document::rebuild() {
    const std::string data =
        isModel() ? recipeOfShownMethod().calibration.value_or(DataSource()).location : "";
    calibrationWatch_.watch(data == randomLocation || data == exampleLocation ? "" : data);
    if (isModel()) building_.start(builder(), recipe());
}

std::shared_ptr<const Plan> Document::plan() const {
    if (build()) return {build(), &build()->plan};
    if (const auto* opened = std::get_if<OpenedModel>(&content_)) return opened->unbuilt;
    return program() != nullptr ? program()->plan : nullptr;
}

void Document::select(views::Selection selection) {
    if (selection == selection_) return;
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

}  // namespace lowerdeck
