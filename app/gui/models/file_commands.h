#pragma once

#include <QMessageBox>

#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

/// Opening and saving, with the questions that go with them.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget* window);

    /// From now on, what is opened while this document holds something goes to the commands that
    /// `another` returns, and replaces nothing.
    void openBeside(std::function<FileCommands&()> another) { another_ = std::move(another); }
    /// A project, a model, a program or a trace; or a name such as "timm:resnet18".
    void open(const QString& location);
    /// Asks first if the project names code to run.
    void openAsking(const Project& project, const Path& file);
    void chooseFile();
    void chooseHubModel();
    void openSample(SampleModel which);
    /// Opens the same model again with a state dict of the user's, and without the old runs.
    void chooseWeights();

    bool save();
    bool saveAs();
    /// Offers to save unsaved changes. False if the user would rather stay.
    bool mayDiscard();

    void exportProgram(bool withWeightsFile);
    void exportIntermediates();
    /// For the chosen device's board, if it names one.
    void exportFirmware();
    void exportForModelExplorer();
    void importRecipe();
    void exportRecipe();
    void saveTensor(const Tensor& tensor);

    /// Suggests the model's name, then `tag`, then `suffix`. Empty if the user backs out.
    [[nodiscard]] Path askWhereToSave(const QString& title, const QString& filter,
                                      const QString& suffix, const QString& tag = {}) const;

private:
    bool refusesExport();

    [[nodiscard]] bool agreesToRun(const Project& project) const;
    [[nodiscard]] QString folder() const;
    void openInFreeTab(const Result<Project>& project, const Path& file);
    void noteRecent() const;
    bool saveTo(const Path& file);
    /// Asks what to do about a file that another window or program has changed.
    [[nodiscard]] QMessageBox::ButtonRole askAboutConflict(const Path& file,
                                                           const QString& loss) const;
    [[nodiscard]] Path askForFolder(const QString& title) const;

    Session& session_;
    Document& document_;
    QWidget* window_;
    std::function<FileCommands&()> another_;
};

}  // namespace lowerdeck::gui
