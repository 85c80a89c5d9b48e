#pragma once

#include "app/gui/experiments/experiment.h"

class QButtonGroup;
class QMenu;

namespace lowerdeck::gui {

/// The tab Experiments: Remedies, Search, Bisect and Targets.
class ExperimentsTab : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentsTab(Session& session);

    [[nodiscard]] QMenu* menu() const { return menu_; }
    [[nodiscard]] QAction* findRemedies() const { return remedies_->command(); }
    /// Which of them is in front.
    [[nodiscard]] int current() const;
    void setCurrent(int index);

Q_SIGNALS:
    /// The user has started the one in front.
    void started();

private:
    Experiment* remedies_;
    QMenu* menu_;
    QButtonGroup* switch_;
};

}  // namespace lowerdeck::gui
