#include "app/gui/tuning/tuning_dialog.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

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
      outcome_(views::paragraph()),
      error_(new views::Banner(Severity::Error)),
      buttons_(new QHBoxLayout) {
    setWindowTitle(title);
    outcome_->setObjectName("outcome");
    outcome_->setAlignment(Qt::AlignTop);
    error_->setObjectName("tuningError");
    bar_->setAccessibleName(tr("Progress"));
    bar_->setTextVisible(false);
    form->setContentsMargins({});
    body->addWidget(settings, 0, Qt::AlignTop);
    buttons_->addStretch();
    auto* close = new QPushButton(tr("Close"));
    close->setObjectName("close");
    close->setAutoDefault(false);
    buttons_->addWidget(close);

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
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(&job, &LatestJob::statusChanged, this, &TuningDialog::showProgress);
    showProgress();
}

QPushButton* TuningDialog::addButton(const char* name, const QString& title) {
    auto* button = new QPushButton(title);
    button->setObjectName(name);
    buttons_->insertWidget(buttons_->count() - 1, button);
    return button;
}

void TuningDialog::showProgress() {
    const std::optional<LatestJob::Status>& status = job.status();
    settings->setEnabled(!status);
    bar_->setVisible(status.has_value());
    if (!status) return;
    error_->setMessage({});
    bar_->setRange(0, static_cast<int>(status->total));
    bar_->setValue(static_cast<int>(status->done));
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
