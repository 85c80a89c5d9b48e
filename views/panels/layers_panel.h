#pragma once

#include <QWidget>

#include "views/panels/outline.h"

class QLineEdit;
class QSortFilterProxyModel;
class QStackedWidget;
class QTreeView;

namespace lowerdeck::views {

class OutlineModel;

/// An outline as a tree with a search field.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(QWidget* parent = nullptr);

    void setOutline(Outline outline);
    void setSelection(const Selection& selection);
    void focusSearch();

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);
    void delegationRequested(const lowerdeck::views::Selection& target, bool delegate);
    void menuRequested(QPoint onScreen);

private:
    void filter();
    void pick(const QModelIndex& index);
    void pickNextHit();
    void showSelection();
    void showPage();

    OutlineModel* model_;
    QSortFilterProxyModel* filtered_;
    QLineEdit* search_;
    QTreeView* tree_;
    QStackedWidget* pages_;
    Selection selection_;
    bool following_ = false;  // the tree is being changed from here, and not by the user
};

}  // namespace lowerdeck::views
