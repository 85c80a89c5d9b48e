#include "views/models/outline_model.h"

#include "views/common/wording.h"

namespace lowerdeck::views {

void OutlineModel::setOutline(Outline outline) {
    const bool sameRows = std::ranges::equal(
        outline.rows, outline_.rows, [](const Outline::Row& first, const Outline::Row& second) {
            return first.parent == second.parent && first.label == second.label;
        });
    if (sameRows) {
        std::swap(outline_, outline);
        const auto refresh = [&](const std::vector<std::size_t>& siblings) {
            const auto isSame = [&](std::size_t row) {
                return outline_.rows[row] == outline.rows[row];
            };
            if (std::ranges::all_of(siblings, isSame)) return;
            Q_EMIT dataChanged(indexOf(siblings.front()), indexOf(siblings.back()));
        };
        refresh(roots_);
        std::ranges::for_each(children_, refresh);
        return;
    }

    beginResetModel();
    outline_ = std::move(outline);
    roots_.clear();
    places_.clear();
    children_.assign(outline_.rows.size(), {});
    for (std::size_t row = 0; row < outline_.rows.size(); ++row) {
        const std::optional<std::size_t> parent = outline_.rows[row].parent;
        std::vector<std::size_t>& siblings = parent ? children_[*parent] : roots_;
        places_.push_back(static_cast<int>(siblings.size()));
        siblings.push_back(row);
    }
    endResetModel();
}

const Selection& OutlineModel::targetOf(const QModelIndex& index) const {
    return outline_.rows[index.internalId()].target;
}

QModelIndexList OutlineModel::indexesOf(const Selection& selection) const {
    QModelIndexList found;
    const SelectionIndex picked(selection);
    for (std::size_t row = 0; row < outline_.rows.size(); ++row) {
        const Selection& target = outline_.rows[row].target;
        if (target == selection && !selection.empty()) return {indexOf(row)};
        if (children_[row].empty() && picked.touches(target)) found << indexOf(row);
    }
    return found;
}

QModelIndex OutlineModel::indexOf(std::size_t row) const {
    return createIndex(places_[row], 0, row);
}

const std::vector<std::size_t>& OutlineModel::childrenOf(const QModelIndex& parent) const {
    return parent.isValid() ? children_[parent.internalId()] : roots_;
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOf(childrenOf(parent)[row]) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    if (!child.isValid()) return {};
    const std::optional<std::size_t> row = outline_.rows[child.internalId()].parent;
    return row ? indexOf(*row) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(childrenOf(parent).size());
}

int OutlineModel::columnCount(const QModelIndex& /*parent*/) const {
    return 1;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Outline::Row& row = outline_.rows[index.internalId()];
    switch (role) {
        case Qt::DisplayRole: return row.label;
        case Qt::ToolTipRole: return plainTip(row.tip);
        case Qt::CheckStateRole: return row.delegated ? QVariant(*row.delegated) : QVariant();
        case Qt::AccessibleTextRole: return dotted({row.label, row.detail, row.badge});
        case detailRole: return row.detail;
        case badgeRole: return row.badge;
        case hueRole: return row.hue;
        default: return {};
    }
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags result = QAbstractItemModel::flags(index);
    const bool hasChoice = index.isValid() && outline_.rows[index.internalId()].delegated;
    return result.setFlag(Qt::ItemIsUserCheckable, hasChoice);
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) return false;
    const Selection target = targetOf(index);  // a copy, since the receiver replaces the outline
    Q_EMIT delegationRequested(target, value.toInt() == Qt::Checked);
    return true;
}

}  // namespace lowerdeck::views
