#include "app/gui/models/file_commands.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QPushButton>

#include "app/gui/common/preferences.h"
#include "app/workbench/export/intermediates.h"
#include "app/workbench/export/program_files.h"
#include "app/workbench/firmware/firmware.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/inspect/model_explorer.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::text;

namespace {

bool isInSample(const Path& path) {
    const Result<Path> sample = findResource("sample");
    return sample && isAmong(*sample, {path.parent_path(), path.parent_path().parent_path()});
}

}  // namespace

FileCommands::FileCommands(Session& session, QWidget* window)
    : QObject(window), session_(session), document_(session.document), window_(window) {
    connect(&document_, &Document::opened, this, &FileCommands::noteRecent);
}

void FileCommands::noteRecent() const {
    const Path location =
        document_.file().empty() ? Path(document_.project().model.location) : document_.file();
    if (!isInSample(location)) noteRecentFile(text(location.native()));
}

void FileCommands::openInFreeTab(const Result<Project>& project, const Path& file) {
    if (!project) {
        session_.reportFailure(project.error());
    } else if (another_ && (!document_.isEmpty() || document_.opening())) {
        another_().openAsking(*project, file);
    } else if (mayDiscard()) {
        openAsking(*project, file);
    }
}

void FileCommands::open(const QString& location) {
    const Path path = location.toStdString();
    const Result<Project> project =
        isProjectFile(path) ? loadProject(path) : Project{.model = {.location = path}};
    openInFreeTab(project, isProjectFile(path) ? path : Path());
}

void FileCommands::openAsking(const Project& project, const Path& file) {
    if (codeRunBy(project).empty()) {
        document_.open(project, file);
    } else if (agreesToRun(project)) {
        document_.open(project, file, Consent::Given);
    }
}

bool FileCommands::agreesToRun(const Project& project) const {
    QMessageBox box(QMessageBox::Warning, tr("Run This Code?"),
                    tr("Opening this model runs the following on your computer:\n\n%1\n\nIt can do "
                       "whatever you can. Go on only if you trust it.")
                        .arg(text(joined(codeRunBy(project), "\n"))),
                    QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    QPushButton* run = box.addButton(tr("Run and Open"), QMessageBox::AcceptRole);
    run->setObjectName("run");
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == run;
}

/// That of the project or the model; but never our own sample's.
QString FileCommands::folder() const {
    const std::string& model = document_.project().model.location;
    const Path near =
        !document_.file().empty() || !isModelFile(model) ? document_.file() : Path(model);
    if (near.empty() || isInSample(near)) return QDir::currentPath();
    return QFileInfo(text(near.native())).absolutePath();
}

void FileCommands::chooseFile() {
    const QStringList filters{
        tr("All that Lowerdeck opens (*.lowerdeck *.pt2 *.tflite *.onnx *.py *.pte *.etdp)"),
        tr("Projects (*.lowerdeck)"), tr("Models (*.pt2 *.tflite *.onnx *.py)"),
        tr("Programs and traces (*.pte *.etdp)"), tr("All files (*)")};
    const QString path =
        QFileDialog::getOpenFileName(window_, tr("Open"), folder(), filters.join(";;"));
    if (!path.isEmpty()) open(path);
}

void FileCommands::chooseHubModel() {
    const QString name =
        QInputDialog::getText(
            window_, tr("Open by Name"),
            tr("A timm model such as resnet18.a1_in1k, torchvision:NAME or hf:NAME.\n"
               "Its weights are downloaded the first time."))
            .trimmed();
    if (!name.isEmpty()) open(isModelFile(name.toStdString()) ? "timm:" + name : name);
}

void FileCommands::openSample(SampleModel which) {
    openInFreeTab(sampleProject(which), {});
}

void FileCommands::chooseWeights() {
    const QString path = QFileDialog::getOpenFileName(window_, tr("Load Weights"), folder());
    if (path.isEmpty() || !mayDiscard()) return;
    Project project = document_.project();
    project.model.weights = path.toStdString();
    project.runs.clear();
    openAsking(project, {});
}

Path FileCommands::askWhereToSave(const QString& title, const QString& filter,
                                  const QString& suffix, const QString& tag) const {
    const Path model = document_.project().model.location;
    const QString stem =
        text((document_.file().empty() ? model : document_.file()).stem().native());
    QFileDialog dialog(window_, title, folder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(stem.section(':', -1) + tag + suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0).toStdString() : "";
}

Path FileCommands::askForFolder(const QString& title) const {
    return QFileDialog::getExistingDirectory(window_, title, folder()).toStdString();
}

QMessageBox::ButtonRole FileCommands::askAboutConflict(const Path& file,
                                                       const QString& loss) const {
    QMessageBox box(
        QMessageBox::Warning, tr("Changed on Disk"),
        tr("Another window or program has changed %1.").arg(views::fileName(file.native())) + ' ' +
            loss,
        QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.addButton(tr("Overwrite"), QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(tr("Save Under Another Name…"), QMessageBox::AcceptRole));
    box.exec();
    return box.buttonRole(box.clickedButton());
}

bool FileCommands::saveTo(const Path& file) {
    Result<SaveStatus> status = document_.save(file);
    if (status && *status == SaveStatus::Conflict) {
        const auto answer = askAboutConflict(
            file, tr("Overwriting replaces the settings that cannot be merged with yours. New runs "
                     "of the same model are kept."));
        if (answer != QMessageBox::DestructiveRole)
            return answer == QMessageBox::AcceptRole && saveAs();
        status = document_.save(file, OnConflict::Overwrite);
    }
    if (!status) {
        session_.reportFailure(status.error());
        return false;
    }
    noteRecent();
    session_.reportSaved(text(file.native()));
    return true;
}

bool FileCommands::save() {
    const Path file = document_.file();
    return file.empty() ? saveAs() : saveTo(file);
}

bool FileCommands::saveAs() {
    Path file =
        askWhereToSave(tr("Save Project"), tr("Projects (*.lowerdeck)"), text(projectExtension));
    if (file.empty()) return false;
    if (!isProjectFile(file)) {  // Open would not know it; "v1.2" got no suffix from the dialog
        file += projectExtension;
        if (pathExists(file)) {
            session_.reportFailure(fail("'{}' exists; choose it by that name to replace it", file));
            return false;
        }
    }
    return saveTo(file);
}

bool FileCommands::mayDiscard() {
    if (!document_.modified()) return true;
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"),
                    tr("Save the recipe and the runs of %1 as a project first?")
                        .arg(views::fileName(document_.project().model.location)),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText(tr("Don't Save"));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

/// Before the user has picked a name, and in the window's words.
bool FileCommands::refusesExport() {
    const BuildPtr build = document_.stages().settled();
    if (!build || requireUsable(*build)) return false;
    session_.reportFailure(
        build->misfit
            ? fail("nothing was exported, since the program does not fit the board; see Problems")
            : fail("nothing was exported, since rounding ruins this model; see Problems, or tick "
                   "Quantization > Accept Loss"));
    return true;
}

void FileCommands::exportProgram(bool withWeightsFile) {
    if (refusesExport()) return;
    // Say at once what is missing, and not after the user has picked a name.
    const std::optional<Error> error = document_.stages().vendorError();
    if (error && error->kind == ErrorKind::MissingTool) {
        document_.finishBuild();  // the user may have installed it meanwhile
        if (const auto tool = toolWantedBy(*error); !tool || !tool->installed()) {
            session_.reportFailure(fail("there is no program to export").because(*error));
            return;
        }
    }
    const Path file =
        askWhereToSave(tr("Export Program"), tr("ExecuTorch programs (*.pte)"), ".pte");
    if (file.empty()) return;
    const Path weights = withWeightsFile ? askWhereToSave(tr("Export Weights"),
                                                          tr("ExecuTorch weights (*.ptd)"), ".ptd")
                                         : Path();
    if (withWeightsFile && weights.empty()) return;
    const Result<void> mayWrite =
        withWeightsFile ? checkDestination(document_.project(), document_.file(), {weights})
                        : Result<void>();
    if (!mayWrite) {
        session_.reportFailure(mayWrite.error());
        return;
    }
    session_.exporter.writeBuild({file, FileContent::Program}, BackgroundBuild::Vendor::Needed,
                                 [weights](const Build& build, const Path& path) -> Result<void> {
                                     LD_TRY(requireUsable(build));
                                     if (build.missingTool) return *build.missingTool;
                                     if (!weights.empty())
                                         return writeWithWeightsFile(build, path, weights);
                                     return writeFileAtomically(path, build.program.pieces);
                                 });
}

void FileCommands::exportIntermediates() {
    const Path chosen = askForFolder(tr("Export Intermediates Into"));
    if (chosen.empty()) return;
    session_.exporter.writeBuild({.path = chosen, .entries = intermediateEntries()},
                                 BackgroundBuild::Vendor::Optional,
                                 [](const Build& build, const Path& path) -> Result<void> {
                                     LD_TRY(writeIntermediates(build, path));
                                     return {};
                                 });
}

void FileCommands::exportFirmware() {
    if (refusesExport()) return;
    const Path chosen = askForFolder(tr("Export Firmware Sources Into"));
    if (chosen.empty()) return;
    const Result<DeviceSettings> device = findDevice(document_.project().device);
    const std::string board = device ? device->option("board") : std::string();
    session_.exporter.writeBuild({.path = chosen, .entries = firmwareEntries()},
                                 BackgroundBuild::Vendor::Needed,
                                 [board](const Build& build, const Path& path) -> Result<void> {
                                     LD_TRY(lowerdeck::exportFirmware(build, path, board));
                                     return {};
                                 });
}

void FileCommands::exportForModelExplorer() {
    const Path file = askWhereToSave(tr("Export for Model Explorer"),
                                     tr("Model Explorer graphs (*.json)"), ".json", "_graph");
    if (file.empty()) return;
    const std::string title = Path(document_.project().model.location).stem();
    session_.exporter.writeBuild(
        {file}, BackgroundBuild::Vendor::Optional, [title](const Build& build, const Path& path) {
            return writeFileAtomically(path, modelExplorerJson(build.plan, title));
        });
}

void FileCommands::saveTensor(const Tensor& tensor) {
    const QString tag = '_' + document_.selection().origins.value(0, "weights");
    const Path file = askWhereToSave(tr("Save Weights"), tr("NumPy arrays (*.npy)"), ".npy", tag);
    if (file.empty()) return;
    // NumPy has no bfloat16.
    const Tensor plain = tensor.dtype() == DType::BFloat16 ? tensor.cast(DType::Float32) : tensor;
    const Shape shape = plain.shape().empty() ? Shape{1} : plain.shape();
    const std::array pieces{
        Bytes::own(npyHeader(plain.dtype(), shape[0], {shape.begin() + 1, shape.end()})),
        plain.bytes()};
    session_.exporter.writeNow({file, FileContent::DataSet},
                               [&](const Path& path) { return writeFileAtomically(path, pieces); });
}

void FileCommands::importRecipe() {
    const QString path = QFileDialog::getOpenFileName(window_, tr("Import Recipe"), folder(),
                                                      tr("Recipes (*.json)"));
    if (path.isEmpty()) return;
    const Result<Recipe> recipe = session_.exporter.readRecipe(path.toStdString());
    if (recipe) {
        document_.setRecipe(*recipe, tr("Import Recipe"));
    } else {
        session_.reportFailure(recipe.error());
    }
}

void FileCommands::exportRecipe() {
    const Path file = askWhereToSave(tr("Export Recipe"), tr("Recipes (*.json)"), ".json");
    if (file.empty() ||
        session_.exporter.writeRecipe(file, OnConflict::Stop) != SaveStatus::Conflict)
        return;
    const auto answer = askAboutConflict(file, tr("Overwriting drops that change."));
    if (answer == QMessageBox::AcceptRole) exportRecipe();
    if (answer == QMessageBox::DestructiveRole)
        session_.exporter.writeRecipe(file, OnConflict::Overwrite);
}

}  // namespace lowerdeck::gui
