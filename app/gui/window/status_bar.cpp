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
      progress_(new QProgressBar),
      cancel_(withName(new QToolButton, "cancel")) {
    setSizeGripEnabled(false);
    setFixedHeight(28);
    summary_->setContentsMargins(8, 0, 0, 0);
    summary_->setMinimumWidth(1);
    progress_->setFixedWidth(160);
    cancel_->setText(tr("Cancel"));
    cancel_->setIcon(views::icon(views::Icon::Close));
    cancel_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    cancel_->setAutoRaise(true);

    auto* row = new QHBoxLayout(activity_);
    row->setContentsMargins(0, 0, 6, 0);
    row->setSpacing(10);
    row->addWidget(step_);
    row->addWidget(progress_);

    addWidget(summary_, 1);
    // Cancel stands apart, so that it does not move under the pointer as the words change.
    for (QWidget* part : std::array<QWidget*, 2>{activity_, cancel_}) {
        addPermanentWidget(part);
        part->hide();
        connect(&delay_, &QTimer::timeout, part, &QWidget::show);
    }

    // Most rebuilds end within a frame, and a bar that flashed for each would only distract.
    delay_.setSingleShot(true);
    delay_.setInterval(120);

    connect(cancel_, &QToolButton::clicked, &jobs, &JobRegistry::cancel);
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
        cancel_->hide();
        return;
    }
    step_->setText(views::activityText(*status));
    showProgress(*progress_, *status);
    if (activity_->isHidden() && !delay_.isActive()) delay_.start();
}

}  // namespace lowerdeck::gui
