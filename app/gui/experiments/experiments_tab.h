#pragma once

#include <QWidget>

#include "app/gui/experiments/experiment.h"

class QButtonGroup;
class QMenu;

namespace lowerdeck::gui {

class ReportTabs;

Experiment* remediesExperiment(Document& document, QObject* parent);
Experiment* searchExperiment(Document& document, QObject* parent);
Experiment* bisectExperiment(Document& document, QObject* parent);
Experiment* targetsExperiment(Document& document, QObject* parent);

/// The tab Experiments: Remedies, Search, Bisect and Targets. Each works on a thread of its own.
class ExperimentsTab : public QWidget {
    Q_OBJECT

public:
    ExperimentsTab(Document& document, ReportTabs& tabs);

    void addActions(QMenu& menu);
    [[nodiscard]] QAction* findRemedies() const { return actions_.front(); }

private:
    void open(int index);
    void showSubject();

    Document& document_;
    ReportTabs& tabs_;
    QStackedWidget* pages_;
    QButtonGroup* switch_;
    std::vector<Experiment*> experiments_;
    QList<QAction*> actions_;
};

}  // namespace lowerdeck::gui
