#pragma once

#include <QDialog>
#include <map>

#include "compiler_core/ir/model.h"

class QLineEdit;

namespace lowerdeck::gui {

/// Asks for the sizes to pin a model's dynamic dimensions to.
class ShapesDialog : public QDialog {
    Q_OBJECT

public:
    using Shapes = std::map<std::string, Shape>;

    ShapesDialog(const Model& model, const Shapes& pinned, QWidget* parent);

    /// Of the inputs whose fields are filled in.
    [[nodiscard]] Result<Shapes> shapes() const;

private:
    std::map<std::string, QLineEdit*> fields_;
};

}  // namespace lowerdeck::gui
