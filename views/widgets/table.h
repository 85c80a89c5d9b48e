#pragma once

#include <QAbstractTableModel>
#include <QTreeView>

#include "compiler_core/report/table.h"

class QSortFilterProxyModel;

namespace lowerdeck::views {

/// Translates each cell when it is asked for, and sorts numbers by their values.
class TableModel : public QAbstractTableModel {
public:
    static constexpr int orderRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;
    void setTable(report::Table table);
    [[nodiscard]] const report::Table& table() const { return table_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    report::Table table_;
    std::vector<bool> numeric_;  // by column
};

/// A table that sorts by a click on a heading. Rows keep the numbers that they have in the Table.
class TableView : public QTreeView {
    Q_OBJECT

public:
    explicit TableView(const QString& name);

    void setTable(report::Table table);
    /// Highlights the row and scrolls to it, without a signal.
    void mark(std::optional<std::size_t> row);
    void markAll(const std::vector<std::size_t>& rows);
    /// In rising order.
    [[nodiscard]] std::vector<std::size_t> markedRows() const;
    /// Until the next table.
    void setCellWidget(std::size_t row, int column, QWidget* widget);

Q_SIGNALS:
    /// By a click, or by Enter.
    void chosen(std::size_t row);
    /// By any other key.
    void reached(std::size_t row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void updateGeometries() override;

private:
    void choose(const QModelIndex& index);

    int wideColumn_ = -1;
    TableModel* table_;
    QSortFilterProxyModel* sorted_;
};

}  // namespace lowerdeck::views
