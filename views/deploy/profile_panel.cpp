#include "views/deploy/profile_panel.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

#include "views/charts/bar_chart.h"
#include "views/charts/block_chart.h"
#include "views/common/compiled.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

enum class Mode : std::uint8_t { InOrder, SlowestFirst, Timeline, Spread };

bool isOther(const OperatorTime& time) {
    return time.op == "overhead" || time.op == "unattributed";
}

double totalOf(const Profile& profile) {
    double total = 0;
    for (const Profile::Entry& entry : profile.entries) total += entry.time.milliseconds;
    return total;
}

QString shareText(double part, double total, int decimals = 1) {
    return percentText(total > 0 ? 100 * part / total : 0, decimals);
}

std::vector<BarChart::Bar> barsOf(const Profile& profile) {
    const double total = totalOf(profile);
    std::vector<BarChart::Bar> bars;
    for (const auto& [time, target] : profile.entries) {
        const QString tip =
            dotted({text(time.name), text(time.op), backendTitle(time.backend)}) + '\n' +
            dotted({millisecondsText(time.milliseconds), shareText(time.milliseconds, total),
                    provenanceText(profile.provenance)});
        if (isOther(time)) {
            bars.push_back(
                {time.milliseconds, Words::tr("Other"), theme().border, Qt::Dense6Pattern, tip});
        } else {
            bars.push_back({time.milliseconds, backendTitle(time.backend), backendHue(time.backend),
                            isCpu(time.backend) ? Qt::BDiagPattern : Qt::SolidPattern, tip});
        }
    }
    return bars;
}

BlockChart::Picture timelineOf(const Profile& profile) {
    BlockChart::Picture picture{
        .acrossTitle =
            Words::tr("Operators end to end (ms), %1").arg(provenanceText(profile.provenance))};
    QStringList lanes;
    double start = 0;
    for (const BarChart::Bar& bar : barsOf(profile)) {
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

Table tableOf(const Profile& profile) {
    const double total = totalOf(profile);
    Table times{.columns = {{Words::tr("Node")},
                            {Words::tr("Operator")},
                            {Words::tr("Runs on")},
                            {Words::tr("Time, %1").arg(provenanceText(profile.provenance)), true},
                            {Words::tr("Share"), true}},
                .wideColumn = 1};
    for (const auto& [time, target] : profile.entries) {
        times.rows.push_back({{text(time.name), times.rows.size()},
                              {text(time.op)},
                              {backendTitle(time.backend)},
                              {millisecondsText(time.milliseconds), time.milliseconds},
                              {shareText(time.milliseconds, total), time.milliseconds}});
    }
    return times;
}

QString splitText(const Profile& profile) {
    double delegated = 0;
    double onCpu = 0;
    for (const auto& [time, target] : profile.entries) {
        if (!time.backend.empty() && !isCpu(time.backend)) {
            delegated += time.milliseconds;
        } else if (!isOther(time)) {
            onCpu += time.milliseconds;
        }
    }
    const double total = totalOf(profile);
    return Words::tr("Delegates %1 · CPU %2 · runtime %3")
        .arg(shareText(delegated, total, 0), shareText(onCpu, total, 0),
             shareText(std::max(total - delegated - onCpu, 0.0), total, 0));
}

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
    chart().setBars(barsOf(shown), order.arg(shown.subject, millisecondsText(totalOf(shown))),
                    tr("Time (ms), %1").arg(provenanceText(shown.provenance)));
    showChart(&chart());
    if (mode == Mode::Timeline) {
        timeline_->setPicture(timelineOf(shown));
        showChart(timeline_);
    } else if (mode == Mode::Spread) {
        spread_->setPicture(spreadOf(*shown.latency));
        showChart(spread_);
    }
    split_->setText(shown.entries.empty() ? QString() : splitText(shown));
    table().setTable(tableOf(shown));
    std::vector<Selection> targets;
    targets.reserve(shown.entries.size());
    for (Profile::Entry& entry : shown.entries) targets.push_back(std::move(entry.target));
    showBarsFor(std::move(targets));
}

}  // namespace lowerdeck::views
