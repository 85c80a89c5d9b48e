#pragma once

#include <QString>

#include "compiler_core/base/result.h"

class QWidget;

namespace lowerdeck::gui {

/// With the command that the user has chosen, or else as the desktop opens the file.
Result<void> openInEditor(const QString& file, int line);
void chooseEditor(QWidget* parent);

}  // namespace lowerdeck::gui
