#include "views/deploy/profile_panel.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

#include "views/charts/bar_chart.h"
#include "views/charts/block_chart.h"
#include "views/common/plan_index.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

enum class Mode : std::uint8_t { InOrder, SlowestFirst, Timeline, Spread };

std::vector<BarChart::Bar> barsOf(const Profile& profile, double total) {
    std::vector<BarChart::Bar> bars;
    for (const auto& [time, target, module] : profile.entries) {
        const QString tip =
            dotted({module, text(time.name), text(time.op), backendTitle(time.backend)}) + '\n' +
            dotted({localized(report::timeText(profile.unit, time.milliseconds)),
                    localized(report::share(time.milliseconds, total)),
                    provenanceText(profile.provenance)});
        const double length = report::timeIn(profile.unit, time.milliseconds);
        if (report::isOverhead(time)) {
            bars.push_back({length, Words::tr("Other"), theme().border, Qt::Dense6Pattern, tip});
        } else {
            bars.push_back({length, backendTitle(time.backend), backendHue(time.backend),
                            report::isCpu(time.backend) ? Qt::BDiagPattern : Qt::SolidPattern,
                            tip});
        }
    }
    return bars;
}

BlockChart::Picture timelineOf(const Profile& profile, double total) {
    const QString title = profile.unit == report::TimeUnit::Ticks
                              ? Words::tr("Operators end to end (ticks), %1")
                              : Words::tr("Operators end to end (ms), %1");
    BlockChart::Picture picture{.acrossTitle = title.arg(provenanceText(profile.provenance))};
    QStringList lanes;
    double start = 0;
    for (const BarChart::Bar& bar : barsOf(profile, total)) {
        if (!lanes.contains(bar.group)) lanes << bar.group;
        const auto lane = static_cast<double>(lanes.indexOf(bar.group));
        picture.rows[lane + 0.5] = bar.group;
        picture.blocks.push_back({{start, lane + 0.1, bar.value, 0.8},
                                  bar.hue,
                                  text(profile.entries[picture.blocks.size()].time.name),
                                  bar.tip});
        start += bar.value;
    }
    return picture;
}

BlockChart::Picture spreadOf(const Latency& latency) {
    constexpr std::size_t binCount = 30;
    const auto [low, high] = std::ranges::minmax(latency.timesMs);
    const double width = std::max(high - low, high / 100 + 1e-9) / binCount;
    std::array<double, binCount> shares{};
    for (const double time : latency.timesMs) {
        shares.at(std::min(static_cast<std::size_t>((time - low) / width), binCount - 1)) +=
            100.0 / static_cast<double>(latency.timesMs.size());
    }
    BlockChart::Picture picture{
        .acrossTitle = Words::tr("Whole inferences (ms), %1. Runs: %2")
                           .arg(provenanceText(latency.provenance))
                           .arg(latency.runs),
        .upTitle = Words::tr("% of runs"),
        .lines = {
            {latency.medianMs, Words::tr("median %1").arg(millisecondsText(latency.medianMs))},
            {latency.p90Ms, "p90 " + millisecondsText(latency.p90Ms)}}};
    for (std::size_t bin = 0; bin < binCount; ++bin) {
        const double start = low + width * static_cast<double>(bin);
        if (shares.at(bin) == 0) continue;
        picture.blocks.push_back(
            {{start, 0, width, shares.at(bin)},
             theme().accent,
             {},
             dotted({millisecondsText(start), percentText(shares.at(bin), 1)})});
    }
    return picture;
}

}  // namespace

ProfilePanel::ProfilePanel() : ProfilePanel(new QWidget) {}

ProfilePanel::ProfilePanel(QWidget* header)
    : NodeBars(tr("Operators"), header),
      modes_(segments(*header, {{"inOrder", tr("In Order")},
                                {"slowestFirst", tr("Slowest")},
                                {"timeline", tr("Timeline")},
                                {"spread", tr("Latency")}})),
      split_(plainLabel({}, "caption")),
      timeline_(new BlockChart("timelineChart", tr("Timeline"))),
      spread_(new BlockChart("spreadChart", tr("Distribution of the latency"))) {
    table().setObjectName("operators");
    split_->setObjectName("timeSplit");
    split_->setMinimumWidth(1);
    header->layout()->addWidget(split_);
    showChart(timeline_);
    showChart(spread_);
    connect(modes_, &QButtonGroup::idClicked, this, &ProfilePanel::showProfile);
    connect(timeline_, &BlockChart::chosen, this, &ProfilePanel::pick);
    showProfile();
}

void ProfilePanel::setProfile(Profile profile) {
    profile_ = std::move(profile);
    showProfile();
}

void ProfilePanel::markElsewhere(const std::vector<bool>& marked) {
    timeline_->mark(marked);
}

void ProfilePanel::showProfile() {
    const bool hasSpread = profile_.latency && !profile_.latency->timesMs.empty();
    if (profile_.entries.empty() && !hasSpread) {
        showNothing(tr("No profile yet"), tr("Press Deploy to time each operator. A click on a bar "
                                             "then selects its node."));
        return;
    }
    modes_->button(static_cast<int>(Mode::Spread))->setEnabled(hasSpread);
    if (!modes_->checkedButton()->isEnabled()) modes_->button(0)->setChecked(true);
    if (profile_.entries.empty()) modes_->button(static_cast<int>(Mode::Spread))->setChecked(true);
    const auto mode = static_cast<Mode>(modes_->checkedId());

    Profile shown = profile_;
    QString order = shown.provenance == Provenance::Measured
                        ? tr("%1: %2 with the tracer on, in order of execution")
                        : tr("%1: %2 in all, in order of execution");
    if (mode == Mode::SlowestFirst) {
        std::ranges::stable_sort(shown.entries, std::greater(), [](const Profile::Entry& entry) {
            return entry.time.milliseconds;
        });
        order = tr("%1: %2 in all, the slowest first");
    }
    const auto times = transformed<OperatorTime>(shown.entries, &Profile::Entry::time);
    const double total = report::totalMilliseconds(times);
    const QString axis =
        shown.unit == report::TimeUnit::Ticks ? tr("Time (ticks), %1") : tr("Time (ms), %1");
    chart().setBars(barsOf(shown, total),
                    order.arg(shown.subject, localized(report::timeText(shown.unit, total))),
                    axis.arg(provenanceText(shown.provenance)));
    showChart(&chart());
    if (mode == Mode::Timeline) {
        timeline_->setPicture(timelineOf(shown, total));
        showChart(timeline_);
    } else if (mode == Mode::Spread) {
        spread_->setPicture(spreadOf(*shown.latency));
        showChart(spread_);
    }
    split_->setText(shown.entries.empty() ? QString() : localized(report::splitText(times)));
    QStringList modules;
    for (const Profile::Entry& entry : shown.entries) modules << entry.module;
    setTable(report::profileTable(times, shown.provenance, shown.unit), modules);
    showBarsFor(transformed<Selection>(shown.entries, &Profile::Entry::target));
}

}  // namespace lowerdeck::views
