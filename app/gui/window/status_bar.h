#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace lowerdeck {
class JobRegistry;
}  // namespace lowerdeck

namespace lowerdeck::gui {

/// The build in one line; and, while work takes long enough to notice, its progress and Cancel.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(JobRegistry& jobs);

    void setSummary(const QString& words, const QString& tip);

private:
    void showActivity();

    JobRegistry& jobs_;
    QLabel* summary_;
    QWidget* activity_;
    QLabel* step_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QTimer delay_;
};

}  // namespace lowerdeck::gui
