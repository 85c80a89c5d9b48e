#include "app/workbench/document/session.h"

#include <QTime>

namespace lowerdeck {

Session::Session(Deployments::DeviceOpener opener)
    : deployments(document, runs, jobs, std::move(opener)) {
    connect(&document, &Document::failed, this, &Session::reportFailure);
    connect(&deployments, &Deployments::failed, this, [this](const Error& error) {
        reportFailure(error);
        deploymentFailed_ = true;
    });
    connect(&document, &Document::settingsChanged, this, [this] {
        if (deploymentFailed_) dismissFailure();
    });
    connect(&exporter, &Exporter::failed, this, &Session::reportFailure);
    connect(&installer, &ToolInstaller::failed, this, &Session::reportFailure);

    connect(&exporter, &Exporter::exported, this, &Session::reportSaved);
    connect(&runs, &RunHistory::added, this, &Session::dismissFailure);
    connect(&installer, &ToolInstaller::installed, this, [this] {
        document.finishBuild();
        dismissFailure();
    });
    connect(&document, &Document::opened, this, [this] {
        staleEdits = {};
        askedForTestData = false;
        accuracyBaseline.clear();
        dismissFailure();
    });
    connect(&document, &Document::reloaded, this, [this](const Recipe& stale) {
        if (stale != Recipe()) staleEdits = stale;
        dismissFailure();
    });
}

void Session::log(const QString& line) {
    logOutput(QTime::currentTime().toString("HH:mm:ss  ") + line);
}

void Session::logOutput(const QString& output) {
    logLines_ << output.split('\n');
    if (logLines_.size() > maxLogLines) logLines_.remove(0, logLines_.size() - maxLogLines);
    Q_EMIT logged(output);
}

void Session::reportSaved(const QString& path) {
    dismissFailure();
    Q_EMIT saved(path);
}

void Session::reportFailure(const Error& error) {
    failure_ = error;
    deploymentFailed_ = false;
    Q_EMIT failed(error);
}

void Session::dismissFailure() {
    failure_.reset();
    deploymentFailed_ = false;
    Q_EMIT failureDismissed();
}

}  // namespace lowerdeck
