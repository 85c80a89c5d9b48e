#pragma once

#include <QStackedWidget>

#include "views/memory/memory_use.h"

class QLabel;

namespace lowerdeck::views {

class BlockChart;
class ChoiceBox;

/// What a board has room for. 0 means that its description does not say.
struct BoardRoom {
    QString name;
    QString title;
    std::size_t ram = 0;
    std::size_t flash = 0;
};

/// The arena's tensors over time, its peak, and the program's parts, against a board.
class MemoryPanel : public QStackedWidget {
    Q_OBJECT

public:
    MemoryPanel();

    void clear();
    void setMemory(MemoryUse memory);
    /// Null while there is no program.
    void setProgram(const ProgramContents* contents);
    /// The user's own choice stays, unless it is gone.
    void setBoards(std::vector<BoardRoom> boards, const QString& suggested);
    void setSelection(const Selection& selection);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

private:
    void showRoom();

    MemoryUse memory_;
    std::size_t programBytes_ = 0;
    std::vector<BoardRoom> boards_;
    QString chosen_;
    QString suggested_;
    BlockChart* chart_;
    TableView* peak_;
    TableView* parts_;
    QLabel* ram_;
    QLabel* flash_;
    ChoiceBox* board_;
};

}  // namespace lowerdeck::views
