#include "views/models/layers_panel.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QTreeView>

#include "views/common/wording.h"
#include "views/models/outline_model.h"
#include "views/style/text_face.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

void expandIfFew(QTreeView& tree) {
    constexpr int fewModules = 12;
    tree.model()->rowCount() < fewModules ? tree.expandToDepth(0) : tree.collapseAll();
}

/// The label, then the detail in grey, and the badge at the right edge.
class RowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& given,
               const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        const QStyle* style = option.widget->style();
        QRect line = style->subElementRect(QStyle::SE_ItemViewItemText, &option, option.widget)
                         .adjusted(3, 0, -8, 0);
        const QString label = std::exchange(option.text, {});
        style->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);

        painter->save();
        paintBadge(*painter, line, index);
        paintWords(*painter, line, label, body_, theme().ink);
        paintWords(*painter, line, index.data(OutlineModel::detailRole).toString(), small_,
                   theme().muted);
        painter->restore();
    }

private:
    /// Each takes the room that it uses out of `line`.
    void paintBadge(QPainter& painter, QRect& line, const QModelIndex& index) const {
        const QString words = index.data(OutlineModel::badgeRole).toString();
        if (words.isEmpty()) return;
        const auto given = index.data(OutlineModel::hueRole).value<QColor>();
        const QColor hue = given.isValid() ? given : theme().edge;
        const bool solid = hue == theme().cpu;
        painter.setFont(badge_.font());
        const int width = qRound(badge_.widthOf(words)) + 10;
        const QRect box(line.right() - width, line.center().y() - 7, width, 16);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(solid ? hue : theme().wash(hue, 0.13F));
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(solid ? theme().onCpu : theme().inkOf(hue));
        painter.drawText(box, Qt::AlignCenter, words);
        line.setRight(box.left() - 4);
    }

    static void paintWords(QPainter& painter, QRect& line, const QString& words,
                           const TextFace& face, const QColor& color) {
        const QString fitting = face.fitted(words, line.width(), Qt::ElideMiddle);
        if (fitting != words && fitting.size() < 4) return;
        painter.setFont(face.font());
        painter.setPen(color);
        painter.drawText(line, Qt::AlignVCenter, fitting);
        line.setLeft(line.left() + qRound(face.widthOf(fitting)) + 6);
    }

    TextFace body_{TextStyle::Body};
    TextFace small_{TextStyle::Small};
    TextFace badge_{TextStyle::SmallStrong};
};

}  // namespace

class HitFilter : public QSortFilterProxyModel {
public:
    explicit HitFilter(OutlineModel* rows) : QSortFilterProxyModel(rows), rows_(rows) {
        setSourceModel(rows);
        setRecursiveFilteringEnabled(true);
        setDynamicSortFilter(false);
    }

    /// Whether they differ from those before.
    bool setHits(std::optional<QSet<QString>> origins) {
        if (hits_ == origins) return false;
        hits_ = std::move(origins);
        invalidate();
        return true;
    }

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
        if (!hits_) return true;
        const QModelIndex index = rows_->index(row, 0, parent);
        return rows_->rowCount(index) == 0 &&
               hits_->contains(rows_->targetOf(index).origins.value(0));
    }

private:
    OutlineModel* rows_;
    std::optional<QSet<QString>> hits_;
};

LayersPanel::LayersPanel()
    : model_(new OutlineModel(this)),
      filtered_(new HitFilter(model_)),
      search_(new QLineEdit),
      tree_(new QTreeView),
      pages_(new QStackedWidget) {
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search layers"));
    search_->setPlaceholderText(tr("Search, such as on=cpu"));
    search_->setToolTip(plainTip(tr(
        "Every term must hold: a word, \"exact text\" or /regular expression/. Narrow one with "
        "name=, op=, module=, on=, precision=, shape=, weights= or an attribute, as in stride=2. "
        "A minus in front excludes.")));
    search_->setClearButtonEnabled(true);
    search_->addAction(icon(Icon::Search), QLineEdit::LeadingPosition);

    tree_->setObjectName("layers");
    tree_->setAccessibleName(tr("Layers"));
    tree_->setModel(filtered_);
    tree_->setItemDelegate(new RowDelegate(this));
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setHeaderHidden(true);
    tree_->setIndentation(14);
    tree_->setUniformRowHeights(true);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setMouseTracking(true);
    tree_->viewport()->installEventFilter(this);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);

    pages_->addWidget(tree_);
    pages_->addWidget(
        new EmptyState(Icon::Logo, tr("No layers"), tr("Open a model to list them.")));
    pages_->addWidget(new EmptyState(Icon::Search, tr("Nothing matches"),
                                     tr("Try a module, an operator, or “CPU”.")));
    auto* searchRow = new QHBoxLayout;
    searchRow->setContentsMargins(4, 0, 10, 0);
    searchRow->addWidget(search_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 0, 0);
    column->addLayout(searchRow);
    column->addWidget(pages_);
    showPage();

    connect(search_, &QLineEdit::textChanged, this, &LayersPanel::queryChanged);
    connect(search_, &QLineEdit::returnPressed, this, &LayersPanel::pickNextHit);
    connect(model_, &OutlineModel::delegationRequested, this, &LayersPanel::delegationRequested);
    connect(filtered_, &QAbstractItemModel::modelReset, this, [this] { expandIfFew(*tree_); });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &LayersPanel::pickSelectedRows);
    connect(tree_, &QTreeView::clicked, this, &LayersPanel::pickSelectedRows);
    connect(tree_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { Q_EMIT menuRequested(tree_->viewport()->mapToGlobal(at)); });
}

void LayersPanel::setOutline(Outline outline) {
    const QScopedValueRollback guard(following_, true);
    model_->setOutline(std::move(outline));
    showPage();
}

void LayersPanel::setSelection(const Selection& selection) {
    selection_ = selection;
    if (!following_) showSelection();
}

void LayersPanel::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
    search_->selectAll();
}

QString LayersPanel::query() const {
    return search_->text().trimmed();
}

void LayersPanel::setHits(std::optional<QSet<QString>> origins) {
    const QScopedValueRollback guard(following_, true);
    const bool isSearch = origins.has_value();
    if (!filtered_->setHits(std::move(origins))) return;
    isSearch ? tree_->expandAll() : expandIfFew(*tree_);
    showSelection();
    showPage();
}

void LayersPanel::pick(const QModelIndex& index) {
    if (following_ || !index.isValid()) return;
    const Selection target = model_->targetOf(filtered_->mapToSource(index));
    Q_EMIT picked(target);
}

void LayersPanel::pickSelectedRows() {
    if (following_) return;
    const QModelIndexList rows = tree_->selectionModel()->selectedIndexes();
    if (rows.size() < 2) {
        pick(rows.value(0));
        return;
    }
    Selection all{.several = true};
    for (const QModelIndex& row : rows)
        all.origins << model_->targetOf(filtered_->mapToSource(row)).origins;
    all.origins.removeDuplicates();
    const QScopedValueRollback guard(following_, true);  // or Shift would lose its anchor
    Q_EMIT picked(all);
}

bool LayersPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave) hover({});
    if (event->type() != QEvent::MouseMove) return false;
    constexpr int tickWidth = 22;
    const QPoint place = static_cast<QMouseEvent*>(event)->pos();
    const QModelIndex index = tree_->indexAt(place);
    const int offset = place.x() - tree_->visualRect(index).left();
    const bool onTick =
        index.flags().testFlag(Qt::ItemIsUserCheckable) && offset >= 0 && offset < tickWidth;
    hover(onTick ? index : QModelIndex());
    return false;
}

void LayersPanel::hover(const QModelIndex& index) {
    if (std::exchange(hovered_, index) == index) return;
    if (index.isValid()) {
        Q_EMIT delegationHovered(model_->targetOf(filtered_->mapToSource(index)),
                                 index.data(Qt::CheckStateRole).toInt() != Qt::Checked);
    } else {
        Q_EMIT hoverEnded();
    }
}

void LayersPanel::pickNextHit() {
    QModelIndex next = tree_->indexBelow(tree_->currentIndex());
    if (!next.isValid()) next = filtered_->index(0, 0);
    while (next.isValid() && filtered_->hasChildren(next)) next = filtered_->index(0, 0, next);
    pick(next);
}

void LayersPanel::showSelection() {
    const QScopedValueRollback guard(following_, true);
    QItemSelection rows;
    for (const QModelIndex& source : model_->indexesOf(selection_)) {
        const QModelIndex index = filtered_->mapFromSource(source);
        if (index.isValid()) rows.select(index, index);
    }
    if (!rows.isEmpty()) {
        tree_->selectionModel()->setCurrentIndex(rows.front().topLeft(),
                                                 QItemSelectionModel::NoUpdate);
        tree_->scrollTo(rows.front().topLeft());
    }
    tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void LayersPanel::showPage() {
    const int whyEmpty = model_->rowCount({}) == 0 ? 1 : 2;
    pages_->setCurrentIndex(filtered_->rowCount() > 0 ? 0 : whyEmpty);
}

}  // namespace lowerdeck::views
