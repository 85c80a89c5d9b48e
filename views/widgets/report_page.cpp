#include "views/widgets/report_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

ReportPage::ReportPage(const QString& name, QString verb, QWidget* body)
    : verb_(std::move(verb)),
      strip_(new QHBoxLayout),
      button_(new QPushButton(verb_)),
      status_(plainLabel({}, "caption")),
      error_(new Banner(Severity::Error)),
      warning_(new Banner(Severity::Warning)) {
    button_->setObjectName(name + "Start");
    status_->setObjectName(name + "Status");
    error_->setObjectName(name + "Error");
    warning_->setObjectName(name + "Warning");
    button_->setMinimumWidth(84);
    status_->setMinimumWidth(1);
    status_->setContentsMargins(4, 0, 0, 0);
    strip_->setContentsMargins(10, 4, 10, 4);
    strip_->setSpacing(6);
    strip_->addWidget(button_);
    strip_->addWidget(status_, 1);
    // Whatever the body holds, the dock keeps the height that the user gave it.
    body->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(strip_);
    column->addWidget(error_);
    column->addWidget(warning_);
    column->addWidget(body, 1);
    connect(button_, &QPushButton::clicked, this,
            [this] { Q_EMIT running_ ? stopRequested() : startRequested(); });
}

void ReportPage::addControl(QWidget* control) {
    strip_->insertWidget(strip_->count() - 1, control);
}

void ReportPage::setRunning(bool running) {
    running_ = running;
    button_->setText(running ? tr("Stop") : verb_);
}

void ReportPage::setStatus(const QString& words) {
    status_->setText(words);
    status_->setToolTip(plainTip(words));
}

void ReportPage::setProgress(const LatestJob::Status& status) {
    setStatus(
        status.total == 0 && status.done > 0
            ? tr("%1: %2").arg(withCapital(phrase(status.step.toStdString()))).arg(status.done)
            : activityText(status));
}

void ReportPage::setError(const QString& words) {
    error_->setMessage(words);
}

void ReportPage::setWarnings(const QStringList& warnings) {
    warning_->setMessage(warnings.size() > 1
                             ? tr("%1 The Log has %2 more.")
                                   .arg(warnings.front(), QString::number(warnings.size() - 1))
                             : warnings.value(0));
    warning_->setToolTip(plainTip(warnings.join('\n')));
}

}  // namespace lowerdeck::views
