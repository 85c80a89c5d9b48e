#pragma once

#include <QAbstractTableModel>
#include <QIcon>
#include <QTreeView>
#include <optional>
#include <vector>

class QSortFilterProxyModel;

namespace lowerdeck::views {

/// Rows that are ready to show.
struct Table {
    struct Column {
        QString title;
        bool numeric = false;
    };
    struct Cell {
        QString text;
        std::optional<double> order;  // what it sorts by, if not its text
        QString tip;                  // the text, if empty
        QIcon icon;
        bool italic = false;
    };

    std::vector<Column> columns;
    int wideColumn = 0;  // takes the room that the others leave
    std::vector<std::vector<Cell>> rows;
};

class TableModel : public QAbstractTableModel {
public:
    static constexpr int orderRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;
    void setTable(Table table);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    Table table_;
};

/// A table that sorts by a click on a heading. Rows keep the numbers that they have in the Table.
class TableView : public QTreeView {
    Q_OBJECT

public:
    explicit TableView(const QString& name);

    void setTable(Table table);
    /// Highlights the row and scrolls to it, without a signal.
    void mark(std::optional<std::size_t> row);

Q_SIGNALS:
    /// By a click, or by Enter.
    void chosen(std::size_t row);
    /// By any other key.
    void reached(std::size_t row);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(const QModelIndex& index);

    TableModel* table_;
    QSortFilterProxyModel* sorted_;
};

}  // namespace lowerdeck::views
