#pragma once

#include <QDialog>
#include <map>

#include "compiler_core/targets/targets.h"

namespace lowerdeck::gui {

/// A field for each of a target's own options.
class OptionsDialog : public QDialog {
    Q_OBJECT

public:
    OptionsDialog(const Target& target, const Recipe& recipe, QWidget* parent);

    /// Those that differ from their defaults.
    [[nodiscard]] std::map<std::string, std::string> options() const;

private:
    const Target& target_;
    std::map<std::string, QWidget*> fields_;
};

}  // namespace lowerdeck::gui
