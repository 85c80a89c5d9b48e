#include "app/gui/recipes/board_dialog.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

#include "app/gui/common/controls.h"
#include "app/gui/common/form_dialog.h"
#include "compiler_core/recipe/value_text.h"
#include "views/common/wording.h"
#include "views/models/target_choices.h"

namespace lowerdeck::gui {
namespace {

/// Exactly, so that a size that was not touched stays as it is.
QString amountText(std::uint64_t bytes) {
    if (bytes == 0) return {};
    return bytes % 1024 == 0 ? QString::number(bytes / 1024) + " KiB" : QString::number(bytes);
}

}  // namespace

bool editBoardProfile(BoardProfile& board, std::string& target, QWidget* parent) {
    using views::text, views::Words;
    FormDialog dialog(Words::tr("Board"), 460, parent);
    dialog.addNote(
        Words::tr("Give the memory that your firmware leaves for the model, such as 512 KiB. The "
                  "project keeps these figures, and an empty one sets no limit."));
    QLineEdit* title = dialog.addField("boardTitle", Words::tr("Name"), {});
    auto* chip = withName(new views::ChoiceBox, "boardChip", Words::tr("Target"));
    dialog.form->addRow(chip->accessibleName(), chip);
    chip->setChoices(views::targetChoices(), text(target));
    QLineEdit* clock = dialog.addField("boardClock", Words::tr("Clock (MHz)"), {});
    const QString onlyIfFixed = Words::tr("only for firmware that you cannot rebuild");
    const std::array sizes{
        std::pair(&BoardMemory::ram, dialog.addField("boardRam", Words::tr("RAM"), {})),
        std::pair(&BoardMemory::slowRam, dialog.addField("boardSlowRam", Words::tr("Slow RAM"), {},
                                                         Words::tr("external RAM, if it has any"))),
        std::pair(&BoardMemory::program, dialog.addField("boardFlash", Words::tr("Flash"), {})),
        std::pair(
            &BoardMemory::methodPool,
            dialog.addField("boardMethodPool", Words::tr("Fixed method pool"), {}, onlyIfFixed)),
        std::pair(&BoardMemory::tempPool,
                  dialog.addField("boardTempPool", Words::tr("Fixed temp pool"), {}, onlyIfFixed))};
    const auto fill = [&] {
        title->setText(text(board.title));
        clock->setText(board.clockHz > 0 ? QString::number(board.clockHz / 1e6, 'g', 10)
                                         : QString());
        for (const auto& [size, field] : sizes) field->setText(amountText(board.memory.*size));
    };
    fill();
    const auto load = [&] {
        const QString file =
            QFileDialog::getOpenFileName(&dialog, Words::tr("Board File"), {}, "*.json");
        if (file.isEmpty()) return;
        const Result<BoardProfile> loaded = loadProfile(file.toStdString());
        if (loaded) board = *loaded;
        if (loaded && !board.targets.empty())
            chip->setChoices(views::targetChoices(), text(board.targets.front()));
        if (!loaded) dialog.addNote(views::sentence(loaded.error()));
        fill();
    };
    dialog.buttons->addButton(makeButton("boardFile", Words::tr("From a File…"), &dialog, load),
                              QDialogButtonBox::ResetRole);

    return dialog.run([&]() -> Result<void> {
        const auto typed = [](const QLineEdit* field) {
            return field->text().trimmed().isEmpty() ? "0" : field->text().toStdString();
        };
        const double megahertz = parsed<double>(typed(clock)).value_or(-1);
        if (megahertz < 0) return fail("'{}' is no clock in MHz", typed(clock));
        for (const auto& [size, field] : sizes) {
            const std::optional<std::uint64_t> bytes = parsedAmount(typed(field));
            if (!bytes) return fail("'{}' is no size, such as 512 KiB", typed(field));
            board.memory.*size = *bytes;
        }
        board.title = title->text().trimmed().toStdString();
        board.clockHz = megahertz * 1e6;
        target = chip->currentData().toString().toStdString();
        if (!board.targets.empty() && !isAmong(target, board.targets))
            board.targets.push_back(target);
        return {};
    });
}

}  // namespace lowerdeck::gui
