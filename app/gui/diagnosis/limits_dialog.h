#pragma once

#include <QDialog>

#include "compiler_core/diagnose/check.h"

class QFormLayout;
class QLineEdit;

namespace lowerdeck::gui {

/// Asks what a comparison is to check. A field that is left empty checks nothing.
class LimitsDialog : public QDialog {
    Q_OBJECT

public:
    LimitsDialog(const Limits& limits, const Expectations& expectations, QWidget* parent);

    /// Each fails with the name of a field that cannot be read.
    [[nodiscard]] Result<Limits> limits() const;
    [[nodiscard]] Result<Expectations> expectations() const;

private:
    QLineEdit* addField(const char* name, const QString& title, const QString& contents,
                        const QString& placeholder);

    QFormLayout* form_;
    QLineEdit* absolute_;
    QLineEdit* relative_;
    QLineEdit* steps_;
    QLineEdit* snr_;
    QLineEdit* changed_;
    QLineEdit* partitions_;
    QLineEdit* delegated_;
    QLineEdit* notDelegated_;
};

}  // namespace lowerdeck::gui
