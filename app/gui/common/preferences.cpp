#include "app/gui/common/preferences.h"

#include <QFileInfo>
#include <QSettings>

#include "app/workbench/models/model_source.h"
#include "compiler_core/base/places.h"

namespace lowerdeck::gui {
namespace {

bool ignored = false;

QSettings settings() {
    const Result<Path> folder = configFolder();
    return {folder ? QString::fromStdString(*folder / "window.ini") : QString(),
            QSettings::IniFormat};
}

}  // namespace

void ignorePreferences() {
    ignored = true;
}

QVariant preference(const QString& key) {
    return ignored ? QVariant() : settings().value(key);
}

void setPreference(const QString& key, const QVariant& value) {
    if (ignored) return;
    QSettings file = settings();
    file.setValue("version", 1);
    file.setValue(key, value);
}

QStringList recentFiles() {
    QStringList files = preference("recent").toStringList();
    files.removeIf([](const QString& file) {
        return isModelFile(file.toStdString()) && !QFileInfo::exists(file);
    });
    return files;
}

void noteRecentFile(const QString& location) {
    constexpr int maxCached = 9;  // one for each digit
    QStringList files = preference("recent").toStringList();
    files.prepend(isModelFile(location.toStdString()) ? QFileInfo(location).absoluteFilePath()
                                                      : location);
    files.removeDuplicates();
    setPreference("recent", files.mid(0, maxCached));
}

}  // namespace lowerdeck::gui
