#pragma once

#include "app/workbench/document/analyses.h"
#include "app/workbench/document/cure_finder.h"
#include "app/workbench/document/deployments.h"
#include "app/workbench/document/exporter.h"
#include "app/workbench/document/tool_installer.h"

namespace lowerdeck {

/// A document and everything that works on it. The widgets hold no results, so they can be made
/// anew at any time, as for another theme or language.
class Session : public QObject {
    Q_OBJECT

public:
    static constexpr int maxLogLines = 5000;

    explicit Session(Deployments::DeviceOpener opener = openDevice);

    /// Adds the line to the log, behind the time of day.
    void log(const QString& line);
    /// Adds what a program has printed, as it is.
    void logOutput(const QString& output);
    [[nodiscard]] const QStringList& logLines() const { return logLines_; }

    /// Clears the last failure, and signals `saved`.
    void reportSaved(const QString& path);
    void reportFailure(const Error& error);
    void dismissFailure();
    /// The last one, until it is dismissed or something succeeds.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

    JobRegistry jobs;
    Document document{jobs};
    RunHistory runs{document, jobs};
    Deployments deployments;
    Exporter exporter{document, jobs};
    ToolInstaller installer{jobs};
    Analyses analyses{document, deployments, jobs};
    CureFinder cureFinder{document, deployments, jobs};

    Recipe staleEdits;              // that reloading has dropped, until the user dismisses them
    bool askedForTestData = false;  // so that Deploy does not ask again
    QString accuracyBaseline;       // what the user has chosen to compare runs with

Q_SIGNALS:
    void logged(const QString& line);
    /// Opening, saving, deploying, exporting or installing did.
    void failed(const lowerdeck::Error& error);
    void failureDismissed();
    void saved(const QString& path);

private:
    QStringList logLines_;
    std::optional<Error> failure_;
    bool deploymentFailed_ = false;  // which another recipe or device may mend
};

}  // namespace lowerdeck
