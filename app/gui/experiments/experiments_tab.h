#pragma once

#include <QWidget>

#include "app/gui/experiments/experiment.h"

class QButtonGroup;
class QMenu;
class QTabWidget;

namespace lowerdeck::gui {

Experiment* remediesExperiment(Document& document, QObject* parent);
Experiment* searchExperiment(Document& document, QObject* parent);
Experiment* bisectExperiment(Document& document, QObject* parent);
Experiment* targetsExperiment(Document& document, QObject* parent);

/// The tab Experiments: Remedies, Search, Bisect and Targets.
class ExperimentsTab : public QWidget {
    Q_OBJECT

public:
    ExperimentsTab(Document& document, QTabWidget& tabs);

    void addActions(QMenu& menu);
    [[nodiscard]] QAction* findRemedies() const { return actions_.front(); }
    /// Which of them is in front.
    [[nodiscard]] int current() const;
    void setCurrent(int index);

Q_SIGNALS:
    void logged(const QString& line);

private:
    void bringUp(int index);
    void showSubject();

    Document& document_;
    QTabWidget& tabs_;
    QStackedWidget* pages_;
    QButtonGroup* switch_;
    std::vector<Experiment*> experiments_;
    QList<QAction*> actions_;
};

}  // namespace lowerdeck::gui
