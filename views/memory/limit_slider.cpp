#include "views/memory/limit_slider.h"

#include <QSignalBlocker>

namespace lowerdeck::views {
namespace {

// Eight even steps double the limit, so each is a round number: 256, 288, 320 KiB.
constexpr int stepsPerDoubling = 8;
constexpr int doublings = 13;
constexpr std::uint64_t smallestStep = 1024;

std::uint64_t bytesAt(int step) {
    return (stepsPerDoubling + step % stepsPerDoubling) * smallestStep << step / stepsPerDoubling;
}

}  // namespace

LimitSlider::LimitSlider(const char* name, const QString& title) : QSlider(Qt::Horizontal) {
    setObjectName(name);
    setAccessibleName(title);
    setToolTip(
        tr("Drag to fit the program into less. At the right end, the board's own size counts."));
    setRange(0, doublings * stepsPerDoubling + 1);
    setPageStep(stepsPerDoubling);
    setValue(maximum());
    setFixedWidth(170);
}

void LimitSlider::setLimit(std::optional<std::uint64_t> bytes) {
    if (isSliderDown()) return;
    int step = bytes ? 0 : maximum();
    while (step + 1 < maximum() && bytesAt(step) < bytes) ++step;
    const QSignalBlocker quiet(this);
    setValue(step);
}

std::optional<std::uint64_t> LimitSlider::limit() const {
    return value() == maximum() ? std::nullopt : std::optional(bytesAt(value()));
}

}  // namespace lowerdeck::views
