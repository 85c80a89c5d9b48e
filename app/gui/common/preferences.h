#pragma once

#include <QStringList>
#include <QVariant>

// What the window remembers between runs, in window.ini in the configuration folder. Losing it
// loses no work, so a file that cannot be read or written counts as empty.

namespace lowerdeck::gui {

/// From now on nothing is read or remembered.
void ignorePreferences();

QVariant preference(const QString& key);
void setPreference(const QString& key, const QVariant& value);

/// The latest first; only those that still exist.
QStringList recentFiles();
void noteRecentFile(const QString& location);

}  // namespace lowerdeck::gui
