#include "app/gui/devices/health.h"

#include "views/common/wording.h"
#include "views/style/icons.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {

using State = Deployments::Health::State;
using views::Icon;
using views::Words;

QIcon lightOf(State state) {
    switch (state) {
        case State::Untested: break;
        case State::Busy: return views::icon(Icon::Clock, views::theme().accent);
        case State::Ready: return views::icon(Icon::Ready, views::theme().good);
        case State::Failed: return views::icon(Icon::Error, views::theme().danger);
    }
    return views::icon(Icon::Ring);
}

QString wordFor(State state) {
    switch (state) {
        case State::Untested: break;
        case State::Busy: return Words::tr("Busy");
        case State::Ready: return Words::tr("Ready");
        case State::Failed: return Words::tr("Failed");
    }
    return Words::tr("Not tested");
}

QString describe(const Deployments::Health& health) {
    if (health.detail.empty()) return wordFor(health.state);
    return Words::tr("%1: %2").arg(wordFor(health.state), views::text(health.detail));
}

QString deviceTitle(const std::string& name) {
    if (name == localDeviceName) return Words::tr("This computer");
    return name == libTorchDevice ? Words::tr("LibTorch simulation") : views::text(name);
}

}  // namespace lowerdeck::gui
