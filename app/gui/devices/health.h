#pragma once

#include <QIcon>
#include <QString>

#include "app/workbench/document/deployments.h"

namespace lowerdeck::gui {

/// The status light. Each state has its own shape as well as its colour.
QIcon lightOf(Deployments::Health::State state);
/// One word: "Ready".
QString wordFor(Deployments::Health::State state);
/// The word, and what the probe or the error said.
QString describe(const Deployments::Health& health);
/// What the window calls the device that a project names so.
QString deviceTitle(const std::string& name);

}  // namespace lowerdeck::gui
