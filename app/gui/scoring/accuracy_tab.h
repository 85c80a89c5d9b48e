#pragma once

#include <QWidget>

#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

/// The Accuracy panel on the document's current run. It works only while it is in sight, and runs
/// the float model only when asked, so that neither slows a deployment.
QWidget* makeAccuracyTab(Session& session);

}  // namespace lowerdeck::gui
