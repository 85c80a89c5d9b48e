#include "views/widgets/table.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QSortFilterProxyModel>

#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

QVariant alignmentOf(bool numeric) {
    return static_cast<int>((numeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

QVariant markIcon(report::Mark mark) {
    switch (mark) {
        case report::Mark::Error: return iconOf(Severity::Error);
        case report::Mark::Warning: return iconOf(Severity::Warning);
        case report::Mark::Note: return iconOf(Severity::Note);
        case report::Mark::Check: return icon(Icon::Check, theme().accent);
        case report::Mark::Star: return icon(Icon::Star, theme().good);
        case report::Mark::None: break;
    }
    return {};
}

/// Puts the cells that have no value last, in either order.
class MissingLast : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        const bool hasLeft = left.data(sortRole()).isValid();
        if (hasLeft == right.data(sortRole()).isValid())
            return QSortFilterProxyModel::lessThan(left, right);
        return hasLeft == (sortOrder() == Qt::AscendingOrder);
    }
};

QFont italicFont() {
    QFont italic = font(TextStyle::Body);
    italic.setItalic(true);
    return italic;
}

}  // namespace

void TableModel::setTable(report::Table table) {
    beginResetModel();
    table_ = std::move(table);
    numeric_.clear();
    for (std::size_t column = 0; column < table_.columns.size(); ++column)
        numeric_.push_back(table_.isNumeric(column));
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
    const report::Text& cell = table_.cell(index.row(), index.column());
    switch (role) {
        case Qt::DisplayRole: return localized(cell);
        case Qt::ToolTipRole:
            return plainTip(cell.tip.empty() ? localized(cell) : localized(cell.tip).join('\n'));
        case Qt::DecorationRole: return markIcon(cell.mark);
        case Qt::FontRole: return cell.italic ? italicFont() : QVariant();
        case Qt::TextAlignmentRole: return alignmentOf(numeric_[index.column()]);
        case orderRole:
            if (table_.sortsByRow && index.column() == 0) return index.row();
            if (!numeric_[index.column()]) return localized(cell);
            return cell.value ? *cell.value : QVariant();
        default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
    switch (role) {
        case Qt::DisplayRole: return localized(table_.columns[section].title);
        case Qt::ToolTipRole: return plainTip(localized(table_.columns[section].meaning));
        case Qt::TextAlignmentRole: return alignmentOf(numeric_[section]);
        default: return {};
    }
}

TableView::TableView(const QString& name)
    : table_(new TableModel(this)), sorted_(new MissingLast(this)) {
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
    header()->setSectionsMovable(false);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(this, &QTreeView::clicked, this, &TableView::choose);
}

void TableView::setTable(report::Table table) {
    table_->setTable(std::move(table));
    const report::Table& shown = table_->table();
    for (int column = 0; column < header()->count(); ++column) {
        setColumnHidden(column, shown.columns[column].secondary ||
                                    (!shown.rows.empty() && shown.isBlank(column)));
    }
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    wideColumn_ = -1;
    if (shown.wideColumn >= header()->count()) return;
    wideColumn_ = isColumnHidden(shown.wideColumn) ? 0 : shown.wideColumn;
    header()->setSectionResizeMode(wideColumn_, QHeaderView::Fixed);
    scheduleDelayedItemsLayout();
}

/// The wide column takes what the others leave. Rather than be crushed, it makes the table scroll.
void TableView::updateGeometries() {
    constexpr int narrowest = 190;
    if (isVisible() && wideColumn_ >= 0 && wideColumn_ < header()->count()) {
        int width = viewport()->width() - header()->length() + columnWidth(wideColumn_);
        if (width < narrowest) {
            const int needed =
                std::max(sizeHintForColumn(wideColumn_), header()->sectionSizeHint(wideColumn_));
            width = std::max(width, std::min(needed, narrowest));
        }
        setColumnWidth(wideColumn_, width);
    }
    QTreeView::updateGeometries();
}

void TableView::markAll(const std::vector<std::size_t>& rows) {
    for (const std::size_t row : rows) {
        selectionModel()->select(sorted_->mapFromSource(table_->index(static_cast<int>(row), 0)),
                                 QItemSelectionModel::Select | QItemSelectionModel::Rows);
    }
}

std::vector<std::size_t> TableView::markedRows() const {
    std::vector<std::size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedIndexes())
        rows.push_back(sorted_->mapToSource(index).row());
    sortUnique(rows);
    return rows;
}

void TableView::setCellWidget(std::size_t row, int column, QWidget* widget) {
    setIndexWidget(sorted_->mapFromSource(table_->index(static_cast<int>(row), column)), widget);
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
