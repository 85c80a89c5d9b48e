#include "views/memory/memory_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

#include "compiler_core/report/program_tables.h"
#include "views/charts/block_chart.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/choice_box.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

void showUse(QLabel& label, const QString& words, std::size_t used, std::size_t room) {
    QString verdict;
    if (room > 0) {
        verdict =
            used > room
                ? Words::tr("%1 more than the board's %2")
                      .arg(bytesText(used - room), bytesText(room))
                : Words::tr("%1 of %2")
                      .arg(percentText(
                               100.0 * static_cast<double>(used) / static_cast<double>(room), 1),
                           bytesText(room));
    }
    label.setText(dotted({words, verdict}));
    label.setToolTip(plainTip(label.text()));
    QPalette colors = label.palette();
    colors.setColor(QPalette::WindowText, room > 0 && used > room ? theme().danger : theme().ink);
    label.setPalette(colors);
}

}  // namespace

MemoryPanel::MemoryPanel()
    : chart_(new BlockChart("lifetimes", tr("Tensors in the arena"))),
      peak_(new TableView(tr("Alive at the peak"))),
      parts_(new TableView(tr("Sizes"))),
      ram_(plainLabel()),
      flash_(plainLabel()),
      board_(new ChoiceBox) {
    peak_->setObjectName("peak");
    parts_->setObjectName("parts");
    ram_->setObjectName("ramUse");
    flash_->setObjectName("flashUse");
    board_->setObjectName("memoryBoard");
    board_->setAccessibleName(tr("Board"));
    board_->setPlaceholderText(tr("Hold against a board"));
    board_->setFixedSize(200, 24);
    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(12, 5, 8, 0);
    strip->setSpacing(24);
    strip->addWidget(board_);
    for (QLabel* label : {ram_, flash_}) {
        label->setMinimumWidth(1);
        strip->addWidget(label);
    }
    strip->addStretch();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(strip);
    column->addWidget(sideBySide({chart_, peak_, parts_}, {4400, 2300, 3300}), 1);
    addWidget(new EmptyState(Icon::Data, tr("No program yet"),
                             tr("Its memory shows here once a recipe builds.")));
    addWidget(page);

    const auto pick = [this](std::size_t index) {
        Q_EMIT picked(Selection(memory_.tensors[index].target));
    };
    connect(chart_, &BlockChart::chosen, this, pick);
    connect(peak_, &TableView::chosen, this,
            [this, pick](std::size_t row) { pick(memory_.aliveAt(memory_.peak().first)[row]); });
    connect(board_, &ChoiceBox::chosen, this, [this](const std::string& name) {
        chosen_ = text(name);
        showRoom();
    });
}

void MemoryPanel::clear() {
    setCurrentIndex(0);
}

void MemoryPanel::setMemory(MemoryUse memory) {
    memory_ = std::move(memory);
    constexpr double kibibyte = 1024;
    BlockChart::Picture picture{
        .acrossTitle = tr("Instruction. A delegate's own workspace is not in the arena"),
        .upTitle = tr("Arena (KiB)"),
        .lines = {{static_cast<double>(memory_.peak().first) + 0.5, peakText(memory_)}}};
    for (const auto& [name, type, target, offset, size, first, last] : memory_.tensors) {
        const QRectF area(static_cast<double>(first), static_cast<double>(offset) / kibibyte,
                          static_cast<double>(last - first + 1),
                          static_cast<double>(size) / kibibyte);
        picture.blocks.push_back(
            {area, theme().edge, name, name + '\n' + dotted({type, bytesText(size)})});
    }
    chart_->setPicture(std::move(picture));
    peak_->setTable(peakTable(memory_));
    setCurrentIndex(1);
    showRoom();
}

void MemoryPanel::setProgram(const ProgramContents* contents) {
    programBytes_ = contents != nullptr ? contents->fileBytes : 0;
    parts_->setTable(contents != nullptr ? report::sizeTable(*contents) : report::Table());
    showRoom();
}

void MemoryPanel::setBoards(std::vector<BoardRoom> boards, const QString& suggested) {
    boards_ = std::move(boards);
    suggested_ = suggested;
    showRoom();
}

void MemoryPanel::setSelection(const Selection& selection) {
    const SelectionIndex picked(selection);
    auto marked = transformed<bool>(memory_.tensors, [&](const MemoryUse::Lifetime& tensor) {
        return picked.touches(tensor.target);
    });
    chart_->mark(std::move(marked));
}

void MemoryPanel::showRoom() {
    auto found = std::ranges::find(boards_, chosen_, &BoardRoom::name);
    if (found == boards_.end()) found = std::ranges::find(boards_, suggested_, &BoardRoom::name);
    const BoardRoom board = found == boards_.end() ? BoardRoom() : *found;
    std::vector<Choice> choices;
    choices.reserve(boards_.size());
    for (const BoardRoom& each : boards_) choices.push_back({each.name, each.title});
    board_->setChoices(std::move(choices), board.name);
    const QString arena = bytesText(memory_.arenaBytes);
    showUse(*ram_,
            memory_.npuBytes == 0
                ? tr("RAM: arena %1").arg(arena)
                : tr("RAM: arena %1 + NPU %2, estimated").arg(arena, bytesText(memory_.npuBytes)),
            memory_.arenaBytes + memory_.npuBytes, board.ram);
    showUse(*flash_,
            programBytes_ == 0 ? tr("Flash: no program yet")
                               : tr("Flash: program %1").arg(bytesText(programBytes_)),
            programBytes_, programBytes_ == 0 ? 0 : board.flash);
}

}  // namespace lowerdeck::views
