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
    for (const LatestJob* job : {&opening_, &deploying_, &exporting_, &installing_}) {
        connect(job, &LatestJob::statusChanged, this, &Document::activityChanged);
    }
    connect(&staged_, &StagedBuild::statusChanged, this, &Document::activityChanged);
    connect(&staged_, &StagedBuild::vendorChanged, this, &Document::vendorChanged);
    connect(&staged_, &StagedBuild::placed, this, [this] {
        if (!buildError()) subject_.model = build()->model;  // pinning a shape imports anew
        Q_EMIT buildChanged();
    });
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
}

Document::~Document() {
    undoStack_.disconnect();  // it reports its own clearing
}

void Document::open(const Project& project, const Path& file, Consent consent) {
    if (const auto code = codeRunBy(project); consent != Consent::Given && !code.empty()) {
        Q_EMIT failed(
            fail("opening this would run '{}', and that needs your agreement", code.front()));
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
        staged_.clear();
        deploying_.cancel();
        project_ = project;
        file_ = file;
        subject_ = *subject;
        if (subject_.kind == Subject::Kind::Program) project_.method = subject_.method;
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

void Document::setScoring(ScoringOptions scoring) {
    if (scoring == project_.scoring) return;
    project_.scoring = std::move(scoring);
    touch();
    Q_EMIT settingsChanged();
}

void Document::setRunAccuracy(std::size_t index, Accuracy accuracy) {
    project_.runs.at(index).result.accuracy = std::move(accuracy);
    touch();
    Q_EMIT runsChanged();
}

Document::DeviceSource Document::deviceSource() const {
    return [opener = connection_->opener,
            name = project_.device]() -> Result<std::shared_ptr<Device>> {
        return LD_TRY(opener(name));
    };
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
    if (subject_.kind == Subject::Kind::Model) staged_.start(subject_.builder, recipe());
}

std::shared_ptr<const Plan> Document::plan() const {
    return build() ? std::shared_ptr<const Plan>(build(), &build()->plan) : subject_.methodPlan;
}

void Document::install(const VendorTool& tool, Licence licence) {
    if (installing()) return;
    const auto work = [tool, licence](const Progress& progress) {
        return installTool(tool, licence, progress);
    };
    installing_.start(tr("installing"), work, [this, title = tool.title](const Result<void>& done) {
        if (done) {
            staged_.finish();
            Q_EMIT installed(QString::fromStdString(title));
        } else {
            Q_EMIT failed(done.error());
        }
    });
}

bool Document::canExport() const {
    return subject_.kind == Subject::Kind::Model && !exporting_.running();
}

void Document::exportBuild(const Path& path, StagedBuild::Vendor vendor, const Writer& write) {
    if (!canExport()) return;
    const auto report = [this, path](const Result<void>& written) {
        if (written) {
            Q_EMIT exported(QString::fromStdString(path));
        } else {
            Q_EMIT failed(fail("the export failed").because(written.error()));
        }
    };
    if (const BuildPtr settled = staged_.settled()) {
        report(write(*settled, path));
        return;
    }
    const auto work = [source = staged_.source(vendor), write,
                       path](const Progress& progress) -> Result<void> {
        const BuildPtr build = LD_TRY(source(progress));
        return write(*build, path);
    };
    exporting_.start(tr("exporting"), work, report);
}

bool Document::canDeploy() const {
    const bool runs =
        subject_.kind == Subject::Kind::Model || subject_.kind == Subject::Kind::Program;
    return runs && !deploying_.running() && !opening_.running() &&
           (!buildError() || staged_.placing());
}

void Document::deploy() {
    if (!canDeploy()) return;
    views::Run run{.method = project_.method, .data = project_.data};
    if (subject_.builder) run.recipe = recipe();
    DeployOptions options{
        .data = project_.data, .method = project_.method, .scoring = project_.scoring};
    if (!subject_.builder) options.kernelLibraries = project_.model.kernelLibraries;
    using Vendor = StagedBuild::Vendor;
    const bool inLibTorch = project_.device == libTorchDevice;

    const auto work = [connection = connection_, name = project_.device, subject = subject_,
                       source = staged_.source(inLibTorch ? Vendor::Optional : Vendor::Needed),
                       options, inLibTorch](const Progress& progress) -> Result<RunResult> {
        if (!subject.builder) {
            if (inLibTorch) return fail("LibTorch simulates a model, not a finished program");
            Device* device = LD_TRY(connection->to(name));
            return lowerdeck::deploy(subject.program, *device, options, progress);
        }
        const BuildPtr build = LD_TRY(source(progress));
        if (inLibTorch) return simulateWithLibTorch(*build, options, progress);
        Device* device = LD_TRY(connection->to(name));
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
    return run.recipe ? build() && build()->recipe == *run.recipe : run.method == project_.method;
}

void Document::select(views::Selection selection) {
    if (selection == selection_) return;
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

std::optional<LatestJob::Status> Document::activity() const {
    for (const LatestJob* job : {&opening_, &installing_, &deploying_, &exporting_}) {
        if (job->running()) return job->status();
    }
    return staged_.status();
}

void Document::cancel() {
    for (LatestJob* job : {&opening_, &installing_, &deploying_, &exporting_}) {
        if (!job->running()) continue;
        job->cancel();
        return;
    }
    staged_.cancel();
}

}  // namespace lowerdeck
