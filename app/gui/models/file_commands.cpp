#include "app/gui/models/file_commands.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

#include "app/gui/common/preferences.h"
#include "app/workbench/export/intermediates.h"
#include "app/workbench/firmware/firmware.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/base/places.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/inspect/model_explorer.h"
#include "compiler_core/recipe/recipe_json.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::text;

namespace {

bool isInSample(const Path& path) {
    const Result<Path> sample = findResource("sample");
    return sample && path.parent_path() == *sample;
}

}  // namespace

FileCommands::FileCommands(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window) {
    connect(&document, &Document::exported, this, &FileCommands::wrote);
    connect(&document, &Document::opened, this, &FileCommands::noteRecent);
}

void FileCommands::noteRecent() const {
    const Path location =
        document_.file().empty() ? Path(document_.project().model.location) : document_.file();
    if (!isInSample(location)) noteRecentFile(text(location.native()));
}

void FileCommands::openInFreeTab(const Project& project, const Path& file) {
    if (another_ && (document_.subject().kind != Subject::Kind::None || document_.opening())) {
        another_().openAsking(project, file);
    } else if (mayDiscard()) {
        openAsking(project, file);
    }
}

void FileCommands::open(const QString& location) {
    const Path path = location.toStdString();
    const Result<Project> project =
        isProjectFile(path) ? loadProject(path) : Project{.model = {.location = path}};
    if (!project) {
        Q_EMIT failed(project.error());
    } else {
        openInFreeTab(*project, isProjectFile(path) ? path : Path());
    }
}

void FileCommands::openAsking(const Project& project, const Path& file) {
    if (codeRunBy(project).empty()) {
        document_.open(project, file);
    } else if (agreesToRun(project)) {
        document_.open(project, file, Consent::Given);
    }
}

bool FileCommands::agreesToRun(const Project& project) const {
    QStringList code;
    for (const std::string& item : codeRunBy(project)) code << text(item);
    QMessageBox box(QMessageBox::Warning, tr("Run This Code?"),
                    tr("Opening this model runs the following on your computer:\n\n%1\n\nIt can do "
                       "whatever you can. Go on only if you trust it.")
                        .arg(code.join('\n')),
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
    const QStringList filters{tr("All that Lowerdeck opens (*.lowerdeck *.pt2 *.py *.pte *.etdp)"),
                              tr("Projects (*.lowerdeck)"), tr("Models (*.pt2 *.py)"),
                              tr("Programs and traces (*.pte *.etdp)"), tr("All files (*)")};
    const QString path =
        QFileDialog::getOpenFileName(window_, tr("Open"), folder(), filters.join(";;"));
    if (!path.isEmpty()) open(path);
}

void FileCommands::chooseHubModel() {
    const QString name =
        QInputDialog::getText(window_, tr("Open by Name"),
                              tr("A timm model such as resnet18.a1_in1k, or torchvision:NAME.\n"
                                 "Its weights are downloaded the first time."))
            .trimmed();
    if (!name.isEmpty()) open(isModelFile(name.toStdString()) ? "timm:" + name : name);
}

void FileCommands::openSample() {
    const Result<Project> sample = sampleProject();
    if (!sample) {
        Q_EMIT failed(sample.error());
    } else {
        openInFreeTab(*sample, {});
    }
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

bool FileCommands::report(const Result<void>& written, const Path& path) {
    if (written) {
        Q_EMIT wrote(text(path.native()));
    } else {
        Q_EMIT failed(written.error());
    }
    return static_cast<bool>(written);
}

bool FileCommands::save() {
    const Path file = document_.file();
    return file.empty() ? saveAs() : report(document_.save(file), file);
}

bool FileCommands::saveAs() {
    Path file =
        askWhereToSave(tr("Save Project"), tr("Projects (*.lowerdeck)"), text(projectExtension));
    if (file.empty()) return false;
    if (!isProjectFile(file)) {  // Open would not know it; "v1.2" got no suffix from the dialog
        file += projectExtension;
        std::error_code ignored;
        if (std::filesystem::exists(file, ignored)) {
            return report(fail("'{}' exists; choose it by that name to replace it", file), file);
        }
    }
    const bool saved = report(document_.save(file), file);
    if (saved) noteRecent();
    return saved;
}

bool FileCommands::mayDiscard() {
    if (!document_.modified()) return true;
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"),
                    tr("Save the recipe and the runs as a project first?"),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.button(QMessageBox::Discard)->setText(tr("Don't Save"));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::exportProgram() {
    // Say at once what is missing, and not after the user has picked a name.
    const std::optional<Error> error = document_.stages().vendorError();
    if (error && error->kind == ErrorKind::MissingTool) {
        document_.finishBuild();  // the user may have installed it meanwhile
        if (const auto tool = toolWantedBy(*error); !tool || !tool->installed()) {
            Q_EMIT failed(fail("there is no program to export").because(*error));
            return;
        }
    }
    const Path file =
        askWhereToSave(tr("Export Program"), tr("ExecuTorch programs (*.pte)"), ".pte");
    if (file.empty()) return;
    document_.exportBuild(file, StagedBuild::Vendor::Needed,
                          [](const Build& build, const Path& path) -> Result<void> {
                              if (build.missingTool) return *build.missingTool;
                              return writeFileAtomically(path, build.program.pieces);
                          });
}

void FileCommands::exportIntermediates() {
    const QString chosen =
        QFileDialog::getExistingDirectory(window_, tr("Export Intermediates Into"), folder());
    if (chosen.isEmpty()) return;
    document_.exportBuild(chosen.toStdString(), StagedBuild::Vendor::Optional,
                          [](const Build& build, const Path& path) -> Result<void> {
                              LD_TRY(writeIntermediates(build, path));
                              return {};
                          });
}

void FileCommands::exportFirmware() {
    const QString chosen =
        QFileDialog::getExistingDirectory(window_, tr("Export Firmware Sources Into"), folder());
    if (chosen.isEmpty()) return;
    const Result<DeviceSettings> device = findDevice(document_.project().device);
    const std::string board = device ? device->option("board") : std::string();
    document_.exportBuild(chosen.toStdString(), StagedBuild::Vendor::Needed,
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
    document_.exportBuild(
        file, StagedBuild::Vendor::Optional, [title](const Build& build, const Path& path) {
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
    report(writeFileAtomically(file, pieces), file);
}

void FileCommands::importRecipe() {
    const QString path = QFileDialog::getOpenFileName(window_, tr("Import Recipe"), folder(),
                                                      tr("Recipes (*.json)"));
    if (path.isEmpty()) return;
    const Result<Recipe> recipe = loadRecipe(path.toStdString());
    if (recipe) {
        document_.setRecipe(*recipe, tr("Import Recipe"));
    } else {
        Q_EMIT failed(recipe.error());
    }
}

void FileCommands::exportRecipe() {
    const Path file = askWhereToSave(tr("Export Recipe"), tr("Recipes (*.json)"), ".json");
    if (!file.empty()) report(saveRecipe(document_.recipe(), file), file);
}

}  // namespace lowerdeck::gui
