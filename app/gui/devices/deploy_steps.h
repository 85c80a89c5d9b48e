#pragma once

#include <QWidget>

#include "app/workbench/document/deployments.h"

namespace lowerdeck::gui {

/// A card that floats in the top right corner of `ground` while Deploy runs. It has the steps, the
/// progress and a Cancel for each device.
void addDeploySteps(Deployments& deployments, QWidget* ground);

}  // namespace lowerdeck::gui
