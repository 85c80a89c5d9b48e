#include "app/workbench/document/document.h"

#include <mutex>

#include "app/workbench/document/experiments.h"
#include "app/workbench/document/stale_edits.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

namespace {

/// So that devices which deploy side by side run a vendor's compiler once, and recall its output.
BuildSource oneAtATime(BuildSource source) {
    return [source = std::move(source), mutex = std::make_shared<std::mutex>()](
               const DeviceInfo& info, const Progress& progress) {
        const std::scoped_lock lock(*mutex);
        return source(info, progress);
    };
}

}  // namespace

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

Document::Document(Deployments::DeviceOpener opener)
    : deploying_(std::move(opener)), experiments_(std::make_unique<Experiments>(*this)) {
    for (const LatestJob* job : {&opening_, &exporting_, &installing_}) {
        connect(job, &LatestJob::statusChanged, this, &Document::activityChanged);
    }
    connect(&deploying_, &Deployments::lanesChanged, this, &Document::activityChanged);
    connect(&staged_, &StagedBuild::statusChanged, this, &Document::activityChanged);
    connect(&staged_, &StagedBuild::vendorChanged, this, &Document::vendorChanged);
    connect(&staged_, &StagedBuild::placed, this, [this] {
        if (!buildError()) subject_.model = build()->model;  // pinning a shape imports anew
        Q_EMIT buildChanged();
    });
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
    connect(&watch_, &FileWatch::changed, this, [this] {
        if (!replacing_ || !opening()) reload();
    });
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
    replacing_ = true;
    opening_.start(tr("opening"), read, [this, project, file](const Result<Subject>& subject) {
        if (!subject) {
            Q_EMIT failed(subject.error());
            return;
        }
        staged_.clear();
        deploying_.cancel();
        experiments_->forget();
        project_ = project;
        file_ = file;
        subject_ = *subject;
        const std::string& location = project_.model.location;
        watch_.watch(isModelFile(location) ? QString::fromStdString(location) : QString());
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
    replacing_ = false;
    opening_.start(tr("reloading"), read, [this](const Result<Subject>& subject) {
        if (!subject) {
            Q_EMIT failed(subject.error());
            return;
        }
        subject_ = *subject;
        if (subject_.kind == Subject::Kind::Model) {
            auto [fitted, stale] = fittedTo(*subject_.model, recipe());
            if (stale == Recipe()) rebuild();
            setRecipe(std::move(fitted), tr("Drop Edits That No Longer Match"));
            Q_EMIT reloaded(stale);
        } else {
            Q_EMIT opened();
        }
    });
}

void Document::announce() {
    if (subject_.kind == Subject::Kind::None) return;
    Q_EMIT opened();
    if (build() || buildError()) Q_EMIT buildChanged();
    Q_EMIT activityChanged();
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

void Document::setRunNote(std::size_t index, std::string note) {
    project_.runs.at(index).note = std::move(note);
    touch();
    Q_EMIT runsChanged();
}

std::shared_ptr<Device> Document::device() {
    return deploying_.device(project_.device);
}

void Document::setDevices(std::vector<std::string> names, bool splitData) {
    if (names.empty()) names.emplace_back(localDeviceName);
    const std::vector<std::string> before = project_.devices();
    if (names == before && splitData == project_.splitData) return;
    for (const std::string& name : names) {
        if (name != localDeviceName && std::ranges::count(before, name) == 0) deploying_.test(name);
    }
    project_.device = names.front();
    project_.otherDevices.assign(names.begin() + 1, names.end());
    project_.splitData = splitData;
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
    const auto model = std::make_shared<std::atomic<Hash>>();
    const BuildSource source = [finished = staged_.source(Vendor::Needed),
                                placed = staged_.source(Vendor::Optional)](
                                   const DeviceInfo& info, const Progress& progress) {
        return info.interpretsGraph ? placed(progress) : finished(progress);
    };
    const auto work = [model, recipe = recipe(), subject = subject_, source = oneAtATime(source)](
                          Device* device, const DeployOptions& chosen,
                          const Progress& progress) -> Result<RunResult> {
        if (subject.builder)
            *model = fingerprint(*LD_TRY(subject.builder->model(recipe, progress)));
        return subject.builder ? lowerdeck::deploy(source, *device, chosen, progress)
                               : lowerdeck::deploy(subject.program, *device, chosen, progress);
    };
    const bool several = project_.devices().size() > 1 && !project_.splitData;
    const auto finish = [this, run, several, model](const std::string& title,
                                                    const Result<RunResult>& result) {
        if (result) {
            addRun({run.recipe, run.method, run.data, *result, {}, *model});
            return;
        }
        Error context =
            several ? fail("the deployment on {} failed", title) : fail("the deployment failed");
        Q_EMIT failed(std::move(context).because(result.error()));
    };
    deploying_.start(project_.devices(), project_.splitData, options, work, finish);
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
    if (!run.recipe) return run.method == project_.method;
    return build() && build()->recipe == *run.recipe && isOfModel(run);
}

bool Document::isOfModel(const views::Run& run) const {
    return run.model == 0 || run.model == fingerprint(*subject_.model);
}

void Document::watchOver(LatestJob& job) {
    others_.push_back(&job);
    connect(&job, &LatestJob::statusChanged, this, &Document::activityChanged);
}

LatestJob* Document::otherJob() const {
    for (LatestJob* job : others_) {
        if (job->running()) return job;
    }
    return nullptr;
}

void Document::select(views::Selection selection) {
    if (selection == selection_) return;
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

std::optional<LatestJob::Status> Document::activity() const {
    for (const LatestJob* job : {&opening_, &installing_, &exporting_}) {
        if (job->running()) return job->status();
    }
    const std::vector<Deployments::Lane> lanes = deploying_.lanes();
    if (!lanes.empty()) return lanes.front().status;
    return staged_.status() || otherJob() == nullptr ? staged_.status() : otherJob()->status();
}

void Document::cancel() {
    for (LatestJob* job : {&opening_, &installing_, &exporting_}) {
        if (!job->running()) continue;
        job->cancel();
        return;
    }
    if (deploying_.running()) {
        deploying_.cancel();
    } else if (!staged_.status() && otherJob() != nullptr) {
        otherJob()->cancel();
    } else {
        staged_.cancel();
    }
}

}  // namespace lowerdeck
