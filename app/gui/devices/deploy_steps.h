#pragma once

#include <QFrame>
#include <QTimer>
#include <map>

#include "app/workbench/document/deployments.h"

class QVBoxLayout;

namespace lowerdeck::gui {

/// A card that floats in the top right corner of `ground` while Deploy runs. It has the steps, the
/// progress and a Cancel for each device.
class DeploySteps : public QFrame {
    Q_OBJECT

public:
    DeploySteps(Deployments& deployments, QWidget* ground);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Row;

    void showStatuses();
    void place();

    Deployments& deployments_;
    QVBoxLayout* column_;
    std::map<std::string, Row*> rows_;
    QTimer delay_;
};

}  // namespace lowerdeck::gui
