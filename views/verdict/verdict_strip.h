#pragma once

#include <QWidget>

#include "views/verdict/verdict_parts.h"

namespace lowerdeck::views {

/// The verdict's parts side by side. Each is a button, and may have a cure's button beside it.
class VerdictStrip : public QWidget {
    Q_OBJECT

public:
    struct Offer {
        QString title;  // with none, there is no button
        QString tip;
        bool isReady = true;
    };

    VerdictStrip();

    void setParts(const VerdictParts& parts);
    void setOffer(Question question, const Offer& offer);

Q_SIGNALS:
    void asked(lowerdeck::views::Question question);
    void offerTaken(lowerdeck::views::Question question);

private:
    class Cell;
    std::array<Cell*, 4> cells_{};
};

}  // namespace lowerdeck::views
