#pragma once

#include <QStackedWidget>

#include "views/memory/memory_use.h"

class QLabel;

namespace lowerdeck::views {

class BlockChart;
class LimitSlider;

/// A program's whole memory account over time, its peak and its parts, against the recipe's limits.
class MemoryPanel : public QStackedWidget {
    Q_OBJECT

public:
    MemoryPanel();

    void clear();
    void setMemory(MemoryUse memory, const MemoryAccount& account, const Recipe& recipe);
    /// Null while there is no program.
    void setProgram(const ProgramContents* contents);
    void setSelection(const Selection& selection);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);
    /// By the user, also in the midst of a drag.
    void ramLimitChosen(std::optional<std::uint64_t> bytes);
    void flashLimitChosen(std::optional<std::uint64_t> bytes);
    void dragChanged(bool dragging);

private:
    MemoryUse memory_;
    BlockChart* chart_;
    TableView* peak_;
    TableView* account_;
    TableView* parts_;
    QLabel* ram_;
    QLabel* flash_;
    LimitSlider* ramLimit_;
    LimitSlider* flashLimit_;
};

}  // namespace lowerdeck::views
