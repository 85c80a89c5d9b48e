#pragma once

#include <QAbstractItemModel>

#include "views/models/outline.h"

namespace lowerdeck::views {

/// One column. A tick changes nothing here: it is reported, and comes back in the next outline.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    static constexpr int detailRole = Qt::UserRole + 1;
    static constexpr int badgeRole = Qt::UserRole + 2;
    static constexpr int hueRole = Qt::UserRole + 3;

    using QAbstractItemModel::QAbstractItemModel;

    /// An outline with the same rows as the last is no reset, so a view keeps its place.
    void setOutline(Outline outline);
    [[nodiscard]] const Selection& targetOf(const QModelIndex& index) const;
    /// The picked module's row, or the innermost rows that the selection touches.
    [[nodiscard]] QModelIndexList indexesOf(const Selection& selection) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void delegationRequested(const lowerdeck::views::Selection& target, bool delegate);

private:
    [[nodiscard]] QModelIndex indexOf(std::size_t row) const;
    [[nodiscard]] const std::vector<std::size_t>& childrenOf(const QModelIndex& parent) const;

    Outline outline_;
    std::vector<std::size_t> roots_;
    std::vector<std::vector<std::size_t>> children_;  // by row
    std::vector<int> places_;                         // each row's place among its siblings
};

}  // namespace lowerdeck::views
