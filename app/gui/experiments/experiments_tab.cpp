#include "app/gui/experiments/experiments_tab.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QStackedWidget>
#include <QToolButton>

#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

ExperimentsTab::ExperimentsTab(Session& session)
    : remedies_(makeRemediesPage(session)),
      menu_(new QMenu(tr("E&xperiments"), this)),
      switch_(new QButtonGroup(this)) {
    auto* pages = new QStackedWidget;
    const auto bringUp = [this, pages](QWidget* page) {
        setCurrent(pages->indexOf(page));
        Q_EMIT started();
    };
    auto* column = new QVBoxLayout;
    column->setContentsMargins(8, 5, 6, 0);
    column->setSpacing(2);
    Experiment* search = makeSearchPage(session);
    for (const auto& [name, page] :
         {std::pair("showRemedies", remedies_), std::pair("showSearch", search),
          std::pair("showBisect", makeBisectPage(session)),
          std::pair("showTargets", makeTargetsPage(session))}) {
        QToolButton* button = views::segment(name, page->title());
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
        column->addWidget(button);
        switch_->addButton(button, pages->addWidget(page));
        menu_->addAction(page->command());
        connect(page, &Experiment::startRequested, this,
                [bringUp, shown = page] { bringUp(shown); });
        page->refresh();
    }
    menu_->addSeparator();
    QAction* afresh = menu_->addAction(tr("Search &Afresh"), this, [bringUp, search, &session] {
        bringUp(search);
        session.analyses.startSearch(Analyses::Resume::No);
    });
    afresh->setEnabled(search->command()->isEnabled());
    connect(search->command(), &QAction::enabledChanged, afresh, &QAction::setEnabled);
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(column);
    row->addWidget(pages, 1);
    switch_->button(0)->setChecked(true);
    connect(switch_, &QButtonGroup::idClicked, pages, &QStackedWidget::setCurrentIndex);
}

int ExperimentsTab::current() const {
    return switch_->checkedId();
}

void ExperimentsTab::setCurrent(int index) {
    switch_->button(index)->click();
}

}  // namespace lowerdeck::gui
