#pragma once

#include "app/workbench/document/job_registry.h"
#include "app/workbench/tools/vendor_tools.h"

namespace lowerdeck {

/// Downloads a vendor's tool in the background.
class ToolInstaller : public QObject {
    Q_OBJECT

public:
    explicit ToolInstaller(JobRegistry& jobs) { jobs.add(job_, JobKind::Install); }

    [[nodiscard]] bool running() const { return job_.running(); }
    void install(const VendorTool& tool, Licence licence);

Q_SIGNALS:
    void installed(const QString& title);
    void failed(const lowerdeck::Error& error);

private:
    LatestJob job_;
};

}  // namespace lowerdeck
