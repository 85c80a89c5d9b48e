#include "app/gui/window/status_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "app/gui/common/controls.h"
#include "app/workbench/document/job_registry.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

StatusBar::StatusBar(JobRegistry& jobs)
    : jobs_(jobs),
      summary_(withName(views::plainLabel({}, "muted"), "summary")),
      activity_(new QWidget),
      step_(views::plainLabel()),
      progress_(new QProgressBar) {
    setSizeGripEnabled(false);
    setFixedHeight(28);
    summary_->setContentsMargins(8, 0, 0, 0);
    summary_->setMinimumWidth(1);
    progress_->setFixedWidth(160);
    auto* cancel = withName(new QToolButton, "cancel");
    cancel->setText(tr("Cancel"));
    cancel->setIcon(views::icon(views::Icon::Close));
    cancel->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    cancel->setAutoRaise(true);

    auto* row = new QHBoxLayout(activity_);
    row->setContentsMargins(0, 0, 6, 0);
    row->setSpacing(10);
    row->addWidget(step_);
    row->addWidget(progress_);
    row->addWidget(cancel);
    addWidget(summary_, 1);
    addPermanentWidget(activity_);
    activity_->hide();

    // Most rebuilds end within a frame, and a bar that flashed for each would only distract.
    delay_.setSingleShot(true);
    delay_.setInterval(120);
    connect(&delay_, &QTimer::timeout, activity_, &QWidget::show);
    connect(cancel, &QToolButton::clicked, &jobs, &JobRegistry::cancel);
    connect(&jobs, &JobRegistry::changed, this, &StatusBar::showActivity);
    showActivity();
}

void StatusBar::setSummary(const QString& words, const QString& tip) {
    summary_->setToolTip(views::plainTip(tip));
    summary_->setText(words);
}

void StatusBar::showActivity() {
    const std::optional<LatestJob::Status> status = jobs_.activity();
    if (!status) {
        delay_.stop();
        activity_->hide();
        return;
    }
    step_->setText(views::activityText(*status));
    showProgress(*progress_, *status);
    if (activity_->isHidden() && !delay_.isActive()) delay_.start();
}

}  // namespace lowerdeck::gui
