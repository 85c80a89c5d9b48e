#pragma once

#include <QProgressBar>
#include <QPushButton>

#include "views/jobs/latest_job.h"

namespace lowerdeck::gui {

/// Gives the widget the name that tests and style sheets find it by, and one for screen readers.
template <typename Widget>
Widget* withName(Widget* widget, const QString& name, const QString& accessibleName = {}) {
    widget->setObjectName(name);
    if (!accessibleName.isEmpty()) widget->setAccessibleName(accessibleName);
    return widget;
}

/// A button that calls `perform` while `context` lives. In a dialog, Enter does not press it.
template <typename Context, typename Perform>
QPushButton* makeButton(const QString& name, const QString& title, Context* context,
                        Perform perform) {
    auto* button = withName(new QPushButton(title), name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, context, std::move(perform));
    return button;
}

inline void showProgress(QProgressBar& bar, const LatestJob::Status& status) {
    bar.setTextVisible(false);
    bar.setRange(0, static_cast<int>(status.total));
    bar.setValue(static_cast<int>(status.done));
}

}  // namespace lowerdeck::gui
