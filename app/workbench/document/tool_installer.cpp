#include "app/workbench/document/tool_installer.h"

namespace lowerdeck {

void ToolInstaller::install(const VendorTool& tool, Licence licence) {
    if (running()) return;
    const auto work = [tool, licence](const Progress& progress) {
        return installTool(tool, licence, progress);
    };
    job_.start(tr("installing"), work, [this, title = tool.title](const Result<void>& done) {
        Q_EMIT done ? installed(QString::fromStdString(title)) : failed(done.error());
    });
}

}  // namespace lowerdeck
