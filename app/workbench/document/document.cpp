#include "app/workbench/document/document.h"

#include "app/workbench/deploy.h"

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

/// Keeps the device, and so its runner, from one deployment to the next.
struct Document::Connection {
    DeviceOpener opener;
    std::string name;
    std::unique_ptr<Device> device;

    Result<Device*> to(const std::string& wanted) {
        if (!device || name != wanted) device = LD_TRY(opener(wanted));
        name = wanted;
        return device.get();
    }
};

Document::Document(DeviceOpener opener) : connection_(std::make_shared<Connection>()) {
    connection_->opener = std::move(opener);
    for (const LatestJob* job : {&opening_, &building_, &deploying_}) {
        connect(job, &LatestJob::statusChanged, this, &Document::activityChanged);
    }
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
}

Document::~Document() {
    undoStack_.disconnect();  // it reports its own clearing
}

void Document::open(const Project& project, const Path& file, Consent consent) {
    if (consent != Consent::Given && runsCode(project.model)) {
        Q_EMIT failed(fail("opening this would run '{}', and that needs your agreement",
                           codeRunBy(project.model).front()));
        return;
    }
    const auto read = [project](const Progress& progress) {
        return readSubject(project, progress);
    };
    opening_.start(tr("opening"), read, [this, project, file](const Result<Subject>& subject) {
        if (!subject) {
            Q_EMIT failed(subject.error());
            return;
        }
        building_.cancel();
        deploying_.cancel();
        project_ = project;
        file_ = file;
        subject_ = *subject;
        if (subject_.kind == Subject::Kind::Program) project_.method = subject_.method;
        build_.reset();
        buildError_.reset();
        selection_ = {};
        currentRun_.reset();
        if (!project_.runs.empty()) currentRun_ = project_.runs.size() - 1;
        followRecipe();
        touched_ = false;
        undoStack_.clear();
        rebuild();
        Q_EMIT opened();
    });
}

void Document::reload() {
    if (subject_.kind == Subject::Kind::None) return;
    const auto read = [project = project_](const Progress& progress) {
        return readSubject(project, progress);
    };
    opening_.start(tr("reloading"), read, [this](const Result<Subject>& subject) {
        if (!subject) {
            Q_EMIT failed(subject.error());
            return;
        }
        subject_ = *subject;
        if (subject_.kind == Subject::Kind::Model) {
            rebuild();
        } else {
            Q_EMIT opened();
        }
    });
}

Result<void> Document::save(const Path& file) {
    LD_TRY(saveProject(project_, file));
    file_ = file;
    touched_ = false;
    undoStack_.setClean();
    Q_EMIT modifiedChanged();
    return {};
}

void Document::setRecipe(Recipe recipe, const QString& description) {
    if (subject_.kind != Subject::Kind::Model || recipe == project_.recipe) return;
    undoStack_.push(new ChangeRecipe(*this, std::move(recipe), description));
}

void Document::exchangeRecipe(Recipe& other) {
    std::swap(project_.recipe, other);
    const std::optional<std::size_t> before = currentRun_;
    followRecipe();
    rebuild();
    Q_EMIT settingsChanged();
    if (currentRun_ != before) Q_EMIT runsChanged();
}

void Document::followRecipe() {
    if (currentRun_ && project_.runs[*currentRun_].recipe == project_.recipe) return;
    for (std::size_t index = 0; index < project_.runs.size(); ++index) {
        if (project_.runs[index].recipe == project_.recipe) currentRun_ = index;
    }
}

void Document::touch() {
    touched_ = true;
    Q_EMIT modifiedChanged();
}

void Document::setTestData(std::optional<DataSource> data) {
    if (data == project_.data) return;
    project_.data = std::move(data);
    touch();
    Q_EMIT settingsChanged();
}

void Document::setDevice(const std::string& name) {
    if (name == project_.device) return;
    project_.device = name;
    touch();
    Q_EMIT settingsChanged();
}

void Document::setMethod(const std::string& name) {
    if (subject_.kind != Subject::Kind::Program || name == project_.method) return;
    Result<Subject> subject = withMethod(subject_, name);
    if (!subject) {
        Q_EMIT failed(subject.error());
        return;
    }
    subject_ = *std::move(subject);
    project_.method = name;
    selection_ = {};
    Q_EMIT opened();
}

void Document::rebuild() {
    if (subject_.kind != Subject::Kind::Model) return;
    const auto work = [builder = subject_.builder, recipe = recipe()](const Progress& progress) {
        return builder->build(recipe, progress);
    };
    building_.start(tr("building"), work, [this](const Result<BuildPtr>& build) {
        buildError_.reset();
        if (build) {
            build_ = *build;
            subject_.model = build_->model;  // pinning a shape imports anew
        } else {
            buildError_ = build.error();
        }
        Q_EMIT buildChanged();
    });
}

std::shared_ptr<const Plan> Document::plan() const {
    return build_ ? std::shared_ptr<const Plan>(build_, &build_->plan) : subject_.methodPlan;
}

bool Document::canDeploy() const {
    const bool runs =
        subject_.kind == Subject::Kind::Model || subject_.kind == Subject::Kind::Program;
    return runs && !deploying_.running() && !opening_.running() &&
           (!buildError_ || building_.running());
}

void Document::deploy() {
    if (!canDeploy()) return;
    views::Run run{.method = project_.method, .data = project_.data};
    if (subject_.builder) run.recipe = recipe();
    DeployOptions options{.data = project_.data, .method = project_.method};
    if (!subject_.builder) options.kernelLibraries = project_.model.kernelLibraries;
    const BuildPtr ready = building_.running() ? nullptr : build_;

    const auto work = [connection = connection_, name = project_.device, subject = subject_, run,
                       options, ready](const Progress& progress) -> Result<RunResult> {
        Device* device = LD_TRY(connection->to(name));
        if (!run.recipe) return lowerdeck::deploy(subject.program, *device, options, progress);
        const BuildPtr build =
            ready ? ready : LD_TRY(subject.builder->build(*run.recipe, progress));
        return lowerdeck::deploy(*build, *device, options, progress);
    };
    deploying_.start(tr("deploying"), work, [this, run](const Result<RunResult>& result) {
        if (result) {
            addRun({run.recipe, run.method, run.data, *result});
        } else {
            Q_EMIT failed(fail("the deployment failed").because(result.error()));
        }
    });
}

void Document::addRun(views::Run run) {
    currentRun_ = project_.runs.size();
    project_.runs.push_back(std::move(run));
    touch();
    Q_EMIT runsChanged();
    Q_EMIT runAdded(project_.runs.size() - 1);
}

void Document::restoreRun(std::size_t index) {
    const views::Run& run = project_.runs.at(index);
    currentRun_ = index;
    if (run.recipe) {
        setRecipe(*run.recipe, tr("Restore Run %1").arg(index + 1));
    } else {
        setMethod(run.method);
    }
    Q_EMIT runsChanged();
}

bool Document::isOfPlan(const views::Run& run) const {
    return run.recipe ? build_ && build_->recipe == *run.recipe : run.method == project_.method;
}

void Document::select(views::Selection selection) {
    if (selection == selection_) return;
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

std::optional<LatestJob::Status> Document::activity() const {
    for (const LatestJob* job : {&opening_, &deploying_, &building_}) {
        if (job->running()) return job->status();
    }
    return std::nullopt;
}

void Document::cancel() {
    if (opening_.running()) {
        opening_.cancel();
    } else if (deploying_.running()) {
        deploying_.cancel();
    } else if (building_.running()) {
        buildError_ = fail("it was cancelled").as(ErrorKind::Cancelled);
        building_.cancel();
        Q_EMIT buildChanged();
    }
}

}  // namespace lowerdeck
