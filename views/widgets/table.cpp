#include "views/widgets/table.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QSortFilterProxyModel>

#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

QVariant alignmentOf(const Table::Column& column) {
    return static_cast<int>((column.numeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

QFont italicFont() {
    QFont italic = font(TextStyle::Body);
    italic.setItalic(true);
    return italic;
}

}  // namespace

void TableModel::setTable(Table table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Table::Cell& cell = table_.rows[index.row()][index.column()];
    switch (role) {
        case Qt::DisplayRole: return cell.text;
        case Qt::ToolTipRole: return plainTip(cell.tip.isEmpty() ? cell.text : cell.tip);
        case Qt::DecorationRole: return cell.icon.isNull() ? QVariant() : cell.icon;
        case Qt::FontRole: return cell.italic ? italicFont() : QVariant();
        case Qt::TextAlignmentRole: return alignmentOf(table_.columns[index.column()]);
        case orderRole: return cell.order ? QVariant(*cell.order) : cell.text;
        default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
    if (role == Qt::TextAlignmentRole) return alignmentOf(table_.columns[section]);
    return role == Qt::DisplayRole ? table_.columns[section].title : QVariant();
}

TableView::TableView(const QString& name)
    : table_(new TableModel(this)), sorted_(new QSortFilterProxyModel(this)) {
    setAccessibleName(name);
    sorted_->setSourceModel(table_);
    sorted_->setSortRole(TableModel::orderRole);
    QTreeView::setModel(sorted_);
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    header()->setMinimumSectionSize(30);
    header()->setResizeContentsPrecision(60);  // rows; measuring thousands would stall an edit
    header()->setStretchLastSection(false);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(this, &QTreeView::clicked, this, &TableView::choose);
}

void TableView::setTable(Table table) {
    const int wide = table.wideColumn;
    table_->setTable(std::move(table));
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    if (wide < header()->count()) header()->setSectionResizeMode(wide, QHeaderView::Stretch);
}

void TableView::mark(std::optional<std::size_t> row) {
    if (!row) {
        clearSelection();
        return;
    }
    const QModelIndex index = sorted_->mapFromSource(table_->index(static_cast<int>(*row), 0));
    selectionModel()->setCurrentIndex(
        index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (isVisible()) scrollTo(index);  // it measures every cell, and Qt scrolls on showing
}

void TableView::choose(const QModelIndex& index) {
    if (index.isValid()) Q_EMIT chosen(sorted_->mapToSource(index).row());
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        choose(currentIndex());
    } else {
        const QModelIndex before = currentIndex();
        QTreeView::keyPressEvent(event);
        if (currentIndex().isValid() && currentIndex().row() != before.row())
            Q_EMIT reached(sorted_->mapToSource(currentIndex()).row());
    }
}

}  // namespace lowerdeck::views
