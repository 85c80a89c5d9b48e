#pragma once

#include <QPersistentModelIndex>
#include <QWidget>

#include "views/models/outline.h"

class QLineEdit;
class QStackedWidget;
class QTreeView;

namespace lowerdeck::views {

class HitFilter;
class OutlineModel;

/// An outline as a tree with a search field.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    LayersPanel();

    void setOutline(Outline outline);
    void setSelection(const Selection& selection);
    void focusSearch();
    [[nodiscard]] QString query() const;
    /// Shows only the rows of these origins; with none, all.
    void setHits(std::optional<QSet<QString>> origins);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);
    void delegationRequested(const lowerdeck::views::Selection& target, bool delegate);
    /// The pointer has come to a row's tick, which would do that.
    void delegationHovered(const lowerdeck::views::Selection& target, bool delegate);
    void hoverEnded();
    void menuRequested(QPoint onScreen);
    void queryChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void hover(const QModelIndex& index);
    void pick(const QModelIndex& index);
    void pickSelectedRows();
    void pickNextHit();
    void showSelection();
    void showPage();

    OutlineModel* model_;
    HitFilter* filtered_;
    QLineEdit* search_;
    QTreeView* tree_;
    QStackedWidget* pages_;
    Selection selection_;
    QPersistentModelIndex hovered_;
    bool following_ = false;  // the tree is being changed from here, and not by the user
};

}  // namespace lowerdeck::views
