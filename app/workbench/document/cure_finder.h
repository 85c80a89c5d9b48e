#pragma once

#include <QTimer>

#include "app/workbench/document/deployments.h"
#include "app/workbench/experiments/cures.h"

namespace lowerdeck {

/// Tries cures for the document's build in the background, once the edits pause. It gives way to
/// an edit, and to a deployment, whose times it would spoil.
class CureFinder : public QObject {
    Q_OBJECT

public:
    CureFinder(Document& document, Deployments& deployments, JobRegistry& jobs);

    /// Until then it does nothing, since only a window has a use for it.
    void enable();
    /// For the build as it is now.
    [[nodiscard]] const Cures& cures() const { return cures_; }
    [[nodiscard]] bool looking() const { return delay_.isActive() || job_.running(); }

Q_SIGNALS:
    void changed();

private:
    void follow();
    void start();
    void take(const Cures& cures);

    Document& document_;
    Deployments& deployments_;
    BuildPtr build_;  // that `cures_` are for
    Cures cures_;
    bool done_ = false;
    QTimer delay_;
    LatestJob job_;
};

}  // namespace lowerdeck
