#pragma once

#include <QDialog>

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/files.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lowerdeck::gui {

/// Asks how the next runs are scored. It accepts only options that make sense.
class ScoringDialog : public QDialog {
    Q_OBJECT

public:
    /// A scorer runs in `folder` unless the options name another.
    ScoringDialog(const ScoringOptions& initial, const Path& folder, bool hasFloatModel,
                  QWidget* parent);

    [[nodiscard]] Result<ScoringOptions> options() const;

private:
    QComboBox* task_;
    QLineEdit* topK_;
    QCheckBox* againstFloat_;
    QLineEdit* scorer_;
    QLineEdit* folder_;
};

}  // namespace lowerdeck::gui
