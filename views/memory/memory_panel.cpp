#include "views/memory/memory_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

#include <QButtonGroup>
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/report/program_tables.h"
#include "views/charts/block_chart.h"
#include "views/common/wording.h"
#include "views/memory/limit_slider.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

void showUse(QLabel& label, const report::Text& words, bool exceeds) {
    label.setText(localized(words));
    label.setToolTip(plainTip(label.text()));
    QPalette colors = label.palette();
    colors.setColor(QPalette::WindowText, exceeds ? theme().danger : theme().ink);
    label.setPalette(colors);
}

/// The arena at the bottom, and each other part of the account as a band above it.
BlockChart::Picture pictureOf(const MemoryUse& memory, const MemoryAccount& account,
                              const BoardMemory& room) {
    const auto areaOf = [](std::size_t first, std::size_t last, std::size_t offset,
                           std::size_t size) {
        constexpr double kibibyte = 1024;
        return QRectF(static_cast<double>(first), static_cast<double>(offset) / kibibyte,
                      static_cast<double>(last - first + 1), static_cast<double>(size) / kibibyte);
    };
    const std::size_t last = std::max<std::size_t>(memory.instructions.size(), 1) - 1;
    std::vector<BlockChart::Block> bands;
    std::size_t top = memory.arenaBytes;
    std::size_t scratchAt = top;
    for (const report::MemoryPart& part : report::memoryParts(room, account)) {
        if (part.key.ends_with("planned")) continue;
        const QString title = localized(part.title);
        // The layers' own bars show the NPU's scratch.
        const bool isDrawn = !memory.scratch.empty() &&
                             part.key == (account.fastScratch > 0 ? "fast_scratch" : "scratch");
        if (isDrawn) scratchAt = top;
        if (!isDrawn)
            bands.push_back({areaOf(0, last, top, part.bytes), theme().border, title,
                             title + '\n' + bytesText(part.bytes)});
        top += part.bytes;
    }
    BlockChart::Picture picture{
        .acrossTitle = Words::tr("Layer, in the order that they run"),
        .upTitle = Words::tr("RAM (KiB)"),
        .lines = {{static_cast<double>(memory.peak().first) + 0.5, peakText(memory)}}};
    for (std::size_t index = 0; index < memory.blockCount(); ++index) {
        const MemoryUse::Lifetime& block = memory.block(index);
        const bool isScratch = index >= memory.tensors.size();
        picture.blocks.push_back({areaOf(block.first, block.last,
                                         block.offset + (isScratch ? scratchAt : 0), block.size),
                                  isScratch ? theme().accent : theme().edge, block.name,
                                  block.name + '\n' + dotted({block.type, bytesText(block.size)})});
    }
    appendRange(picture.blocks, std::move(bands));
    // A limit far above would squash the picture.
    if (room.ram > 0 && room.slowRam == 0 && room.ram < 2 * top)
        picture.limit = {static_cast<double>(room.ram) / 1024,
                         Words::tr("limit %1").arg(bytesText(room.ram))};
    return picture;
}

}  // namespace

MemoryPanel::MemoryPanel()
    : chart_(new BlockChart("lifetimes", tr("RAM by layer"))),
      peak_(new TableView(tr("Alive at the peak"))),
      account_(new TableView(tr("In RAM"))),
      parts_(new TableView(tr("Sizes"))),
      ram_(plainLabel()),
      flash_(plainLabel()),
      ramLimit_(new LimitSlider("ramLimit", tr("RAM limit"))),
      flashLimit_(new LimitSlider("flashLimit", tr("Flash limit"))) {
    account_->setObjectName("account");
    peak_->setObjectName("peak");
    parts_->setObjectName("parts");
    ram_->setObjectName("ramUse");
    flash_->setObjectName("flashUse");

    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(12, 5, 8, 0);
    strip->setSpacing(10);
    for (const auto& [slider, label] :
         {std::pair(ramLimit_, ram_), std::pair(flashLimit_, flash_)}) {
        label->setMinimumWidth(1);
        label->setSizePolicy(
            QSizePolicy::Ignored,
            QSizePolicy::Preferred);  // or its text would move a slider under the pointer
        strip->addWidget(plainLabel(slider->accessibleName(), "caption"));
        strip->addWidget(slider);
        strip->addWidget(label, slider == ramLimit_ ? 3 : 2);
        connect(slider, &QSlider::sliderPressed, this, [this] { Q_EMIT dragChanged(true); });
        connect(slider, &QSlider::sliderReleased, this, [this] { Q_EMIT dragChanged(false); });
    }
    auto* header = new QWidget;
    auto* tables = new QStackedWidget;
    for (TableView* table : {peak_, account_, parts_}) tables->addWidget(table);
    connect(segments(
                *header,
                {{"showPeak", tr("Peak")}, {"showAccount", tr("RAM")}, {"showParts", tr("Flash")}}),
            &QButtonGroup::idClicked, tables, &QStackedWidget::setCurrentIndex);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(strip);
    column->addWidget(sideBySide({chart_, withHeader(new QWidget, header, tables)}, {6000, 4000}),
                      1);
    addWidget(new EmptyState(Icon::Data, tr("No program yet"),
                             tr("Its memory shows here once a recipe builds.")));
    addWidget(page);

    const auto pick = [this](std::size_t index) {
        if (index < memory_.blockCount()) Q_EMIT picked(Selection(memory_.block(index).target));
    };
    connect(chart_, &BlockChart::chosen, this, pick);
    connect(peak_, &TableView::chosen, this,
            [this, pick](std::size_t row) { pick(memory_.aliveAt(memory_.peak().first)[row]); });
    connect(ramLimit_, &QSlider::valueChanged, this,
            [this] { Q_EMIT ramLimitChosen(ramLimit_->limit()); });
    connect(flashLimit_, &QSlider::valueChanged, this,
            [this] { Q_EMIT flashLimitChosen(flashLimit_->limit()); });
}

void MemoryPanel::clear() {
    setCurrentIndex(0);
}

void MemoryPanel::setMemory(MemoryUse memory, const MemoryAccount& account, const Recipe& recipe) {
    memory_ = std::move(memory);
    const BoardMemory room = roomOf(recipe);
    chart_->setPicture(pictureOf(memory_, account, room));
    peak_->setTable(peakTable(memory_));
    account_->setTable(report::memoryTable(room, account));
    ramLimit_->setLimit(recipe.maxRam);
    flashLimit_->setLimit(recipe.maxFlash);
    showUse(*ram_, report::ramText(room, account), ramExcessOn(room, account) > 0);
    showUse(*flash_, report::flashText(room, account),
            room.program > 0 && account.program > room.program);
    setCurrentIndex(1);
}

void MemoryPanel::setProgram(const ProgramContents* contents) {
    parts_->setTable(contents != nullptr ? report::sizeTable(*contents) : report::Table());
}

void MemoryPanel::setSelection(const Selection& selection) {
    const SelectionIndex picked(selection);
    std::vector<bool> marked(chart_->picture().blocks.size());
    for (std::size_t index = 0; index < memory_.blockCount(); ++index)
        marked[index] = picked.touches(memory_.block(index).target);
    chart_->mark(std::move(marked));
}

}  // namespace lowerdeck::views
