#include "app/gui/experiments/experiments_tab.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolButton>

#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

ExperimentsTab::ExperimentsTab(Document& document, QTabWidget& tabs)
    : document_(document),
      tabs_(tabs),
      pages_(new QStackedWidget),
      switch_(new QButtonGroup(this)) {
    auto* column = new QVBoxLayout;
    column->setContentsMargins(8, 5, 6, 0);
    column->setSpacing(2);
    for (const auto& [name, make] :
         {std::pair("showRemedies", &remediesExperiment),
          std::pair("showSearch", &searchExperiment), std::pair("showBisect", &bisectExperiment),
          std::pair("showTargets", &targetsExperiment)}) {
        Experiment* experiment = experiments_.emplace_back(make(document, this));
        QToolButton* button = views::segment(nullptr);
        button->setObjectName(name);
        button->setText(experiment->title());
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
        column->addWidget(button);
        switch_->addButton(button, pages_->addWidget(experiment->page()));
        connect(experiment, &Experiment::logged, this, &ExperimentsTab::logged);
    }
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(column);
    row->addWidget(pages_, 1);
    switch_->button(0)->setChecked(true);
    connect(switch_, &QButtonGroup::idClicked, pages_, &QStackedWidget::setCurrentIndex);
    connect(&document, &Document::opened, this, &ExperimentsTab::showSubject);
    tabs.insertTab(tabs.count() - 2, this, tr("Experiments"));  // before Problems and Log
    showSubject();
}

void ExperimentsTab::addActions(QMenu& menu) {
    QMenu* own = menu.addMenu(tr("E&xperiments"));
    for (const QString& title : {tr("Find &Remedies"), tr("&Search for a Recipe"),
                                 tr("&Bisect a Fault"), tr("Compare &Targets")}) {
        actions_ << own->addAction(title, this, [this, index = actions_.size()] {
            bringUp(index);
            experiments_[index]->start();
        });
    }
    own->addSeparator();
    actions_ << own->addAction(tr("Search &Afresh"), this, [this] {
        constexpr int searchPage = 1;
        bringUp(searchPage);
        document_.experiments().startSearch(Experiments::Resume::No);
    });
    showSubject();
}

int ExperimentsTab::current() const {
    return pages_->currentIndex();
}

void ExperimentsTab::setCurrent(int index) {
    switch_->button(index)->click();
}

void ExperimentsTab::bringUp(int index) {
    tabs_.parentWidget()->show();
    tabs_.setCurrentWidget(this);
    setCurrent(index);
}

void ExperimentsTab::showSubject() {
    const bool isModel = document_.subject().builder != nullptr;
    tabs_.setTabVisible(tabs_.indexOf(this), isModel);
    for (QAction* action : actions_) action->setEnabled(isModel);
}

}  // namespace lowerdeck::gui
