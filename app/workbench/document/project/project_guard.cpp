#include "app/workbench/document/project/project_guard.h"

namespace lowerdeck {

void addProject(OverwriteGuard& guard, const Project& project, const Path& file) {
    const std::string label = "the project";
    guard.addInput(label, file, FileContent::Project);
    guard.addModel(label, project.model);
    guard.addRecipe(label, project.recipe);
    if (project.data) guard.addData(label, *project.data);
    for (const std::string& device : project.devices()) guard.addDevice(label, device);
    guard.addFilesNamedIn(label, project.scoring.scorer, project.scoring.scorerFolder);
    for (const RunRecord& run : project.runs) {
        if (run.recipe) guard.addRecipe(label, *run.recipe);
        if (run.data) guard.addData(label, *run.data);
    }
}

Result<void> checkDestination(const Project& project, const Path& file,
                              const Destination& destination) {
    const auto& [path, content, entries] = destination;
    const std::string label = "your choice";
    OverwriteGuard guard;
    addProject(guard, project, file);
    entries.empty() ? guard.addOutput(label, path, content)
                    : guard.addOutputFolder(label, path, entries);
    LD_TRY(guard.checkDestinations());
    return guard.check();
}

}  // namespace lowerdeck
