#include "app/gui/tuning/quantization_menu.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QInputDialog>
#include <QMainWindow>
#include <QMenuBar>

#include "app/gui/tuning/tuning_dialog.h"
#include "app/workbench/tuning/tune.h"

namespace lowerdeck::gui {
namespace {

class QuantizationMenu : public QMenu {
public:
    QuantizationMenu(Document& document, QWidget* window)
        : QMenu(tr("&Quantization"), window),
          document_(document),
          methods_(new QActionGroup(this)) {
        QMenu* ranges = addMenu(tr("Range &Method"));
        // In the order of RangeMethod.
        for (const QString& title : {tr("&Min/Max"), tr("Moving &Average"), tr("&Percentile…"),
                                     tr("&Least Squared Error")}) {
            const auto method = static_cast<RangeMethod>(methods_->actions().size());
            QAction* action = ranges->addAction(title, this, [this, method] { setMethod(method); });
            action->setCheckable(true);
            methods_->addAction(action);
        }
        clips_ = addAction(tr("Reset &Clipping Ranges"), this, [this] {
            Recipe recipe = document_.recipe();
            recipe.clips.clear();
            document_.setRecipe(recipe, tr("Reset Clipping Ranges"));
        });
        addSeparator();
        addSwitch(tr("Repair &Automatically"), &Recipe::repair);
        addSwitch(tr("Apply &Exact Remedies"), &Recipe::autoRemedies);
        addSwitch(tr("Accept &Loss"), &Recipe::acceptLoss);
        addSeparator();
        quantized_ = {
            ranges->menuAction(),
            addAction(tr("&Refine…"), this, [this] { runRefineDialog(document_, parentWidget()); }),
            addAction(tr("&Train…"), this,
                      [this] { runTrainingDialog(document_, parentWidget()); })};
        discard_ = addAction(tr("&Discard Tuned Weights"), this, [this] {
            document_.setRecipe(withoutTuning(document_.recipe()), tr("Discard Tuned Weights"));
        });
        connect(this, &QMenu::aboutToShow, this, [this] { showState(); });
    }

private:
    void addSwitch(const QString& title, bool Recipe::*setting) {
        QAction* action = addAction(title, this, [this, title, setting](bool on) {
            Recipe recipe = document_.recipe();
            recipe.*setting = on;
            document_.setRecipe(recipe, QString(title).remove('&'));
        });
        action->setCheckable(true);
        connect(this, &QMenu::aboutToShow, action, [this, action, setting] {
            action->setEnabled(document_.isModel());
            action->setChecked(document_.recipe().*setting);
        });
    }

    void showState() {
        const Recipe& recipe = document_.recipe();
        const bool isModel = document_.isModel();
        for (QAction* action : quantized_) action->setEnabled(isModel && quantizesAnything(recipe));
        clips_->setEnabled(isModel && !recipe.clips.empty());
        discard_->setEnabled(isModel && recipe.tuned.has_value());
        methods_->actions().at(static_cast<int>(recipe.ranges))->setChecked(true);
    }

    void setMethod(RangeMethod method) {
        Recipe recipe = document_.recipe();
        recipe.ranges = method;
        bool accepted = true;
        if (method == RangeMethod::Percentile) {
            recipe.percentile =
                QInputDialog::getDouble(parentWidget(), tr("Percentile"),
                                        tr("Clip each end of a tensor at this percentile:"),
                                        recipe.percentile, 50.0001, 100, 4, &accepted, {}, 0.01);
        }
        if (accepted) document_.setRecipe(recipe, tr("Change Range Method"));
    }

    Document& document_;
    QActionGroup* methods_;
    QAction* clips_ = nullptr;
    QAction* discard_ = nullptr;
    QList<QAction*> quantized_;  // what needs a recipe that quantizes
};

}  // namespace

void addQuantizationMenu(QMainWindow& window, Document& document) {
    window.menuBar()->addMenu(new QuantizationMenu(document, &window));
}

}  // namespace lowerdeck::gui
