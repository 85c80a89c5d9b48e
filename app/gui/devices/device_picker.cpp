#include "app/gui/devices/device_picker.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "app/gui/common/controls.h"
#include "app/gui/devices/health.h"
#include "app/workbench/deploy/simulators.h"
#include "device_connectors/connector.h"
#include "device_connectors/registry/connectors.h"
#include "views/common/wording.h"
#include "views/widgets/choice_box.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::Choice;
using views::text;

/// No device can be called this, as it is a URL of no kind.
constexpr std::string_view several = "several://";
constexpr std::string_view another = "another://";

std::vector<DeviceSettings> emulatedBoards() {
    const auto qemu = std::ranges::find(connectors(), "qemu", &Connector::scheme);
    Result<std::vector<DeviceSettings>> boards = qemu->discover({}, {});
    return boards ? *std::move(boards) : std::vector<DeviceSettings>();
}

class DevicePicker final : public QWidget {
public:
    DevicePicker(Session& session, QAction* manage)
        : session_(session),
          document_(session.document),
          caption_(views::plainLabel({}, "caption")),
          box_(withName(new views::ChoiceBox, "device", tr("Device"))),
          light_(withName(new QToolButton, "deviceLight", tr("Devices"))) {
        box_->setFixedSize(164, 28);
        light_->setAutoRaise(true);
        light_->setFixedSize(28, 28);
        for (QWidget* control : std::array<QWidget*, 2>{box_, light_})
            control->setFocusPolicy(Qt::TabFocus);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setSpacing(2);
        grid->addWidget(caption_, 0, 0, 1, 2);
        grid->addWidget(box_, 1, 0);
        grid->addWidget(light_, 1, 1);

        connect(light_, &QToolButton::clicked, manage, &QAction::trigger);
        connect(box_, &views::ChoiceBox::chosen, this, [this](const std::string& name) {
            if (name != several && name != another) session_.deployments.choose({name});
        });
        const auto addIfAsked = [this, manage](const std::string& name) {
            if (name != another) return;
            showChoices();
            manage->trigger();
        };
        connect(box_, &views::ChoiceBox::chosen, this, addIfAsked, Qt::QueuedConnection);
        for (const auto signal : {&Document::settingsChanged, &Document::buildChanged}) {
            connect(&document_, signal, this, &DevicePicker::showChoices);
        }
        connect(&document_, &Document::opened, this, &DevicePicker::readSaved);
        connect(&session.deployments, &Deployments::savedChanged, this, &DevicePicker::readSaved);
        connect(&session.deployments, &Deployments::healthChanged, this, &DevicePicker::showLight);
        readSaved();
    }

private:
    /// A file that cannot be read is explained in the manager.
    void readSaved() {
        Result<std::vector<DeviceSettings>> saved = savedDevices();
        saved_ = saved ? *std::move(saved) : std::vector<DeviceSettings>();
        showChoices();
    }

    void showChoices() {
        const std::shared_ptr<const Plan> plan = document_.plan();
        const std::string simulator = plan ? simulatorTitle(*plan) : std::string();
        std::vector<Choice> choices;
        if (simulator.empty()) {
            choices.push_back(
                {"local", tr("This computer"), tr("accuracy and latency"), tr("Measured")});
        } else {
            choices.push_back(
                {"local", tr("This computer"), views::withoutArticle(simulator), tr("Simulated")});
        }
        if (document_.program() == nullptr) {
            choices.push_back({text(libTorchDevice), tr("LibTorch simulation"),
                               tr("fast; not exact to the bit"), tr("Simulated")});
        }
        const auto add = [&](const std::string& name, const std::string& title,
                             const QString& detail, const QString& group) {
            const bool cannot = session_.deployments.objection(name).has_value();
            choices.push_back(
                {text(name), text(title), cannot ? tr("cannot run this target") : detail, group});
        };
        for (const DeviceSettings& board : emulated_)
            add(board.url, board.name, tr("real firmware; slow"), tr("Simulated"));
        for (const DeviceSettings& device : saved_)
            add(device.name, device.name, text(device.url), tr("Boards"));
        choices.push_back({text(another), tr("Add a Board…"), {}, tr("Boards")});
        const Project& project = document_.project();
        const int count = static_cast<int>(project.devices().size());
        const QString current = text(count > 1 ? several : project.device);
        if (count > 1) {
            choices.push_back({current, tr("%1 devices").arg(count),
                               project.splitData ? tr("sharing the data") : tr("side by side"),
                               tr("Ticked in the device manager")});
        }
        const auto chosen = std::ranges::find(choices, current, &Choice::name);
        const bool simulated = chosen != choices.end() && chosen->group == tr("Simulated");
        caption_->setText(simulated ? tr("Device, simulated") : tr("Device"));
        const auto cannotRun = [this](const std::string& name) {
            return session_.deployments.objection(name).has_value();
        };
        if (std::ranges::any_of(project.devices(), cannotRun))
            caption_->setText(tr("Device cannot run this target"));
        box_->setChoices(std::move(choices), current);
        box_->setToolTip(views::plainTip(box_->currentText()));
        showLight();
    }

    /// Of several devices, the one that most needs a look decides.
    void showLight() {
        using State = Deployments::Health::State;
        constexpr std::array urgency{State::Busy, State::Failed, State::Untested, State::Ready};
        const auto* shown = &urgency.back();
        QStringList lines;
        for (const std::string& name : document_.project().devices()) {
            Deployments::Health health = session_.deployments.health(name);
            if (const std::optional<Error> objection = session_.deployments.objection(name))
                health = {State::Failed, views::clause(*objection).toStdString()};
            shown = std::min(shown, std::ranges::find(urgency, health.state));
            lines << views::dotted({deviceTitle(name), describe(health)});
        }
        light_->setIcon(lightOf(*shown));
        light_->setAccessibleDescription(wordFor(*shown));
        light_->setToolTip(views::plainTip((lines << tr("Click to manage devices")).join('\n')));
    }

    Session& session_;
    Document& document_;
    std::vector<DeviceSettings> saved_;
    std::vector<DeviceSettings> emulated_ = emulatedBoards();
    QLabel* caption_;
    views::ChoiceBox* box_;
    QToolButton* light_;
};

}  // namespace

QWidget* makeDevicePicker(Session& session, QAction* manage) {
    return new DevicePicker(session, manage);
}

}  // namespace lowerdeck::gui
