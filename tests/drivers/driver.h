#pragma once

#include <QAction>
#include <chrono>

#include <QElapsedTimer>
#include <QTimer>
#include "app/gui/unattended.h"
#include "app/gui/window/workspace.h"

// A driver takes the arguments of `lowerdeck`, and works the window in its own way.

namespace lowerdeck::gui {

/// Each driver defines it. The shell is on show, with nothing open.
Result<void> drive(const Launch& launch, Shell& shell);

Result<void> open(const Launch& launch, Shell& shell);
/// Triggers the action that reads so in English, and settles.
void trigger(Shell& shell, const char* title);

/// In seconds.
template <typename Work>
double timeOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Notes the longest time for which the window would not have answered a key.
class StallWatch {
public:
    StallWatch() {
        QObject::connect(&tick_, &QTimer::timeout,
                         [this] { longest_ = std::max(longest_, since_.restart()); });
        since_.start();
        tick_.start(2);
    }

    [[nodiscard]] double seconds() const {
        return static_cast<double>(std::max(longest_, since_.elapsed())) / 1000;
    }

private:
    QTimer tick_;
    QElapsedTimer since_;
    qint64 longest_ = 0;
};

}  // namespace lowerdeck::gui
