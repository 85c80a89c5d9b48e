#pragma once

#include "app/gui/tuning/tuning_dialog.h"

class QSpinBox;

namespace lowerdeck {
struct RefinedRecipe;
}  // namespace lowerdeck

namespace lowerdeck::gui {

/// Refines the document's recipe, as one undoable change. Closing it cancels.
class RefineDialog : public TuningDialog {
    Q_OBJECT

public:
    RefineDialog(Document& document, QWidget* parent);

private:
    void start();
    void finish(const RefinedRecipe& refined);

    QSpinBox* promoted_;
};

}  // namespace lowerdeck::gui
