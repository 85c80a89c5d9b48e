#include "app/gui/tuning/tuning_dialog.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>

#include "app/gui/common/controls.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

TuningDialog::TuningDialog(Document& document, const QString& title, const QString& explanation,
                           QWidget* parent)
    : QDialog(parent),
      document(document),
      settings(new QWidget),
      form(new QFormLayout(settings)),
      body(new QHBoxLayout),
      bar_(new QProgressBar),
      outcome_(withName(views::paragraph(), "outcome")),
      error_(withName(new views::Banner(Severity::Error), "tuningError")),
      buttons_(new QHBoxLayout) {
    setWindowTitle(title);
    outcome_->setAlignment(Qt::AlignTop);
    bar_->setAccessibleName(tr("Progress"));
    form->setContentsMargins({});
    body->addWidget(settings, 0, Qt::AlignTop);
    buttons_->addStretch();
    buttons_->addWidget(makeButton("close", tr("Close"), this, &QDialog::reject));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->addWidget(views::plainLabel(title, "title"));
    column->addWidget(views::paragraph(explanation, "muted"));
    column->addLayout(body);
    column->addWidget(bar_);
    column->addWidget(error_);
    column->addWidget(outcome_, 1);
    column->addLayout(buttons_);
    connect(&job, &LatestJob::statusChanged, this, &TuningDialog::showStatus);
    showStatus();
}

QPushButton* TuningDialog::addButton(const char* name, const QString& title) {
    auto* button = withName(new QPushButton(title), name);
    buttons_->insertWidget(buttons_->count() - 1, button);
    return button;
}

void TuningDialog::showStatus() {
    const std::optional<LatestJob::Status>& status = job.status();
    settings->setEnabled(!status);
    bar_->setVisible(status.has_value());
    if (!status) return;
    error_->setMessage({});
    showProgress(*bar_, *status);
    outcome_->setText(views::activityText(*status));
}

void TuningDialog::showError(const Error& error) {
    outcome_->clear();
    if (error.kind != ErrorKind::Cancelled) error_->setMessage(views::sentence(error));
}

void TuningDialog::showOutcome(const QString& words) {
    outcome_->setText(words);
}

}  // namespace lowerdeck::gui
