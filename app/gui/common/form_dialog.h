#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <functional>

#include "compiler_core/base/result.h"

namespace lowerdeck::gui {

/// A title, rows of fields, and OK and Cancel.
class FormDialog : public QDialog {
public:
    FormDialog(const QString& title, int width, QWidget* parent);

    void addHeading(const QString& words) const;
    void addNote(const QString& words) const;
    [[nodiscard]] QLineEdit* addField(const QString& name, const QString& title,
                                      const QString& contents,
                                      const QString& placeholder = {}) const;
    /// Shows the dialog until `read` takes what was entered, or the user cancels. An error of
    /// `read` appears above the buttons.
    bool run(const std::function<Result<void>()>& read);

    QFormLayout* const form;
    QDialogButtonBox* const buttons;
};

}  // namespace lowerdeck::gui
