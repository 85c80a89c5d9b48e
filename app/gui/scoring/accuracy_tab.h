#pragma once

#include <QWidget>

#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

/// The Accuracy panel on the document's current run. It works only while it is in sight.
QWidget* makeAccuracyTab(Session& session);

}  // namespace lowerdeck::gui
