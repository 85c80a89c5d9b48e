#pragma once

#include <QDialog>

#include "app/workbench/document/document.h"

class QBoxLayout;
class QFormLayout;
class QLabel;
class QProgressBar;

namespace lowerdeck::views {
class Banner;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// What refining and training share: settings, a long job with its progress, and its outcome.
class TuningDialog : public QDialog {
    Q_OBJECT

protected:
    TuningDialog(Document& document, const QString& title, const QString& explanation,
                 QWidget* parent);

    /// In front of Close.
    QPushButton* addButton(const char* name, const QString& title);
    void showError(const Error& error);
    void showOutcome(const QString& words);

    Document& document;
    QWidget* settings;  // disabled while the job runs
    QFormLayout* form;
    QBoxLayout* body;  // holds the settings
    LatestJob job;

private:
    void showStatus();

    QProgressBar* bar_;
    QLabel* outcome_;
    views::Banner* error_;
    QBoxLayout* buttons_;
};

/// Refines the document's recipe, as one undoable change. Closing the dialog cancels.
void runRefineDialog(Document& document, QWidget* parent);
/// Trains the document's quantized model. Each run, stopped or finished, is one undoable change.
void runTrainingDialog(Document& document, QWidget* parent);

}  // namespace lowerdeck::gui
