#include "app/workbench/document/project_guard.h"

namespace lowerdeck {

void addProject(OverwriteGuard& guard, const Project& project, const Path& file) {
    const std::string label = "the project";
    guard.addInput(label, file, FileContent::Project);
    guard.addModel(label, project.model);
    guard.addRecipe(label, project.recipe);
    if (project.data) guard.addData(label, *project.data);
    for (const std::string& device : project.devices()) guard.addDevice(label, device);
    guard.addFilesNamedIn(label, project.scoring.scorer, project.scoring.scorerFolder);
    for (const views::Run& run : project.runs) {
        if (run.recipe) guard.addRecipe(label, *run.recipe);
        if (run.data) guard.addData(label, *run.data);
    }
}

}  // namespace lowerdeck
