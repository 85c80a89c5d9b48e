#pragma once

#include <QWidget>

#include "app/workbench/document/document.h"

namespace lowerdeck::gui {

enum class DataPurpose : std::uint8_t { Calibration, Test, Training };

/// Asks for a data set and shows its first samples. It accepts only one that the model can read.
/// False if the user cancels. Only test data can come back as none.
bool chooseData(DataPurpose purpose, std::optional<DataSource>& data, const Document& document,
                QWidget* parent);

}  // namespace lowerdeck::gui
