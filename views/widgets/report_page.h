#pragma once

#include <QWidget>

#include "views/jobs/latest_job.h"

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace lowerdeck::views {

class Banner;

/// A report that takes a while to make: a button that starts or stops it, a line on what is shown,
/// what went wrong, and the report itself.
class ReportPage : public QWidget {
    Q_OBJECT

public:
    /// The parts are called `name` followed by "Start", "Status", "Error" and "Warning".
    ReportPage(const QString& name, QString verb, QWidget* body);

    /// Beside the button.
    void addControl(QWidget* control);
    void setRunning(bool running);
    void setStatus(const QString& words);
    /// In place of the status.
    void setProgress(const LatestJob::Status& status);
    void setError(const QString& words);
    /// Shows the first, and says how many follow.
    void setWarnings(const QStringList& warnings);

Q_SIGNALS:
    void startRequested();
    void stopRequested();

private:
    QString verb_;
    bool running_ = false;
    QHBoxLayout* strip_;
    QPushButton* button_;
    QLabel* status_;
    Banner* error_;
    Banner* warning_;
};

}  // namespace lowerdeck::views
