#include "app/gui/common/source_editor.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QLineEdit>
#include <QProcess>
#include <QUrl>

#include "app/gui/common/form_dialog.h"
#include "app/gui/common/preferences.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

Result<void> openInEditor(const QString& file, int line) {
    // The model names the file, and the desktop would run one of another kind.
    const QFileInfo source(QFileInfo(file).canonicalFilePath());
    if (!source.isFile() || source.suffix() != "py")
        return fail("'{}' is not a Python file on this computer", file.toStdString());
    QStringList words = QProcess::splitCommand(preference("editor").toString());
    if (words.filter("{file}").isEmpty() && !words.isEmpty()) words << "{file}";
    for (QString& word : words)
        word.replace("{line}", QString::number(line)).replace("{file}", source.filePath());
    const bool started = words.isEmpty()
                             ? QDesktopServices::openUrl(QUrl::fromLocalFile(source.filePath()))
                             : QProcess::startDetached(words.front(), words.mid(1));
    if (!started) return fail("no editor could be started; name yours under View > Source Editor");
    return {};
}

void chooseEditor(QWidget* parent) {
    using views::Words;
    FormDialog dialog(Words::tr("Source Editor"), 460, parent);
    dialog.addNote(
        Words::tr("The command that a click on a source line starts. With none, the desktop's "
                  "editor opens the file at its top."));
    const QLineEdit* command =
        dialog.addField("editorCommand", Words::tr("Command"), preference("editor").toString(),
                        "code --goto {file}:{line}");
    if (dialog.run([] { return Result<void>(); }))
        setPreference("editor", command->text().trimmed());
}

}  // namespace lowerdeck::gui
