#include "views/verdict/verdict_parts.h"

#include "compiler_core/inspect/coverage.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/recipe/board_settings.h"
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "compiler_core/report/verdict_text.h"
#include "views/common/wording.h"
#include "views/deploy/run_table.h"

namespace lowerdeck::views {
namespace {

using State = VerdictPart::State;

State stateOf(const Verdict& verdict) {
    return std::array{State::Good, State::Caution, State::Bad, State::Open}.at(
        static_cast<std::size_t>(verdict.status()));
}

State stateOf(const ScoreChange& change) {
    constexpr double tolerablePoints = 1;
    constexpr double ruinousPoints = 5;
    if (change.verdict() != ChangeVerdict::Worse || !change.score.inPercent()) return State::Good;
    if (std::abs(change.change()) > ruinousPoints) return State::Bad;
    return std::abs(change.change()) > tolerablePoints ? State::Caution : State::Good;
}

void addScore(VerdictPart& part, const RunResult& result, const Metric& metric,
              const std::optional<ScoreChange>& change) {
    part.value = metric.name + ' ' + localized(report::scoreText(metric.score, metric.score.value));
    part.detail = localized(report::tr("%1 on %2", result.accuracy->provenance,
                                       report::samples(result.accuracy->samples)));
    part.state = std::max(part.state, result.warnings.empty() ? State::Good : State::Caution);
    if (const Score& score = metric.score; score.kind == ScoreKind::Snr && score.value < rightDb)
        part.state = std::max(part.state, score.value < ruinedDb ? State::Bad : State::Caution);
    for (const Message& warning : result.warnings) part.tip += '\n' + sentence(warning);
    if (!change) return;
    part.state = std::max(part.state, stateOf(*change));
    const QString words = change->verdict() == ChangeVerdict::WithinNoise
                              ? Words::tr("%1 from float, within noise")
                              : Words::tr("%1 from float");
    part.detail = dotted(
        {words.arg(localized(report::changeText(change->score, change->change()))), part.detail});
}

VerdictPart accuracyOf(const VerdictFacts& facts) {
    VerdictPart part{Words::tr("Accuracy"), State::Open, Words::tr("not scored"),
                     Words::tr("Deploy to score it on test data")};
    if (const BuildPtr& build = facts.build; build && build->verdict) {
        part.state = stateOf(*build->verdict);
        part.value = statusText(*build->verdict);
        part.tip = sentence(dotted(
            {localized(report::verdictText(*build)), localized(report::repairsText(*build))}));
        if (!build->verdict->whyUnknown)
            part.detail = dotted({checkText(*build), Words::tr("Deploy to score it")});
    } else if (build && build->awaitsCheck) {
        part.state = State::Waiting;
        part.value = Words::tr("checking…");
    }
    const std::optional<Metric> metric =
        facts.run != nullptr ? leadingMetric({facts.run, 1}) : std::nullopt;
    if (metric) {
        addScore(part, facts.run->result, *metric, facts.change);
    } else if (facts.build && approximates(facts.build->recipe) && part.state <= State::Good) {
        // The check takes the rewritten model as its reference, so it cannot see this loss.
        part = {part.title, State::Caution, Words::tr("approximated"),
                Words::tr("A rewrite changed the model. Deploy to score it")};
    }
    return part;
}

/// To whole KiB, as the build's error has it.
std::size_t roundedUp(std::size_t excess) {
    return (excess + 1023) / 1024 * 1024;
}

void addUse(VerdictPart& part, std::size_t used, std::size_t room, const QString& source) {
    if (room == 0) {
        part.value = bytesText(used);
        part.detail = dotted({source, Words::tr("no limit is set")});
        return;
    }
    part.state = used > room ? State::Bad : State::Good;
    part.value = Words::tr("%1 of %2").arg(bytesText(used), bytesText(room));
    part.detail =
        dotted({used > room ? Words::tr("%1 too much").arg(bytesText(roundedUp(used - room)))
                            : Words::tr("%1 free").arg(bytesText(room - used)),
                source});
}

VerdictPart unknown(const QString& title, const VerdictFacts& facts) {
    if (facts.isBuilding) return {title, State::Waiting, Words::tr("compiling…")};
    return {title, State::Open, Words::tr("not known"), Words::tr("There is no program")};
}

VerdictPart ramOf(const VerdictFacts& facts) {
    if (!facts.account) return unknown(Words::tr("RAM"), facts);
    const MemoryAccount& account = *facts.account;
    const MemoryTotals totals = totalsOn(facts.room, account);
    VerdictPart part{.title = Words::tr("RAM"),
                     .tip = localized(report::ramText(facts.room, account))};
    const QString estimated = provenanceText(Provenance::Estimated);
    for (const Shortfall& shortfall : shortfallsOn(facts.room, account)) {
        if (shortfall.kind == Shortfall::Kind::Flash) continue;
        const QString region = std::array{QString(), Words::tr("method pool"),
                                          Words::tr("temp pool"), Words::tr("slow RAM")}
                                   .at(static_cast<std::size_t>(shortfall.kind));
        addUse(part, shortfall.needed, shortfall.present, dotted({region, estimated}));
        return part;
    }
    if (account.lacksDelegate && facts.run != nullptr && facts.run->result.heapBytes > 0) {
        addUse(part, facts.run->result.heapBytes, facts.room.ram,
               provenanceText(Provenance::Measured));
    } else if (account.lacksDelegate) {
        part.value = Words::tr("not known yet");
        part.detail = Words::tr("Deploy to measure it");
    } else if (facts.room.ram == 0 && facts.room.limitsRam()) {
        part.state = State::Good;
        part.value = bytesText(totals.ram);
        part.detail = dotted({Words::tr("within the firmware's pools"), estimated});
    } else {
        addUse(part, totals.ram, facts.room.ram, estimated);
    }
    return part;
}

VerdictPart flashOf(const VerdictFacts& facts) {
    if (!facts.account) return unknown(Words::tr("Flash"), facts);
    VerdictPart part{.title = Words::tr("Flash"),
                     .tip = Words::tr("The size of the .pte file, without the runtime")};
    addUse(part, facts.account->program, facts.room.program, provenanceText(Provenance::Measured));
    return part;
}

/// There is no limit to meet, so it is judged by how much is left to the CPU.
void addPlacement(VerdictPart& part, const Build& build,
                  const std::optional<CostEstimate>& estimate) {
    constexpr double enoughPercent = 90;
    const Target& target = *report::targetOf(build.recipe);
    if (!target.hasAccelerator()) return;
    const Coverage coverage = coverageOf(build.plan, target);
    const QString place = text(target.accelerator()->title());
    const bool isTimed = estimate && estimate->cycles > 0 && !build.plan.partitions.empty();
    const double share =
        isTimed ? 100 * (1 - estimate->cpuCycles / estimate->cycles) : coverage.workPercent;
    QString words =
        (isTimed ? Words::tr("%1 of the time on %2") : Words::tr("%1 of the work on %2"))
            .arg(percentText(std::floor(share), 0), place);
    if (coverage.operatorsLeft > 0)
        words = Words::tr("%1 not on %2")
                    .arg(operatorCount(static_cast<int>(coverage.operatorsLeft)), place);
    part.detail = dotted({part.detail, words});
    if (coverage.operatorsLeft > 0 && share < enoughPercent) part.state = State::Caution;
}

VerdictPart latencyOf(const VerdictFacts& facts) {
    VerdictPart part{Words::tr("Latency"), State::Good};
    std::optional<CostEstimate> estimate = facts.build ? costOf(facts.build->plan) : std::nullopt;
    if (facts.run != nullptr && facts.run->result.latency) {
        const RunResult& result = facts.run->result;
        part.value = millisecondsText(result.latency->medianMs);
        part.detail = provenanceText(result.latency->provenance);
        part.tip = localized(report::latencyLines(*result.latency, result.device)).join('\n');
    } else if (estimate && estimate->milliseconds() > 0) {
        part.value = localized(report::durationText(*estimate));
        part.detail = provenanceText(Provenance::Estimated);
        part.tip = localized(report::estimateLines(*estimate)).join('\n');
        if (facts.build->recipe.board.value_or(BoardProfile()).clockHz == 0)
            part.detail = Words::tr("estimated, clock assumed");
    } else if (facts.isBuilding) {
        return unknown(part.title, facts);
    } else {
        part = {part.title, State::Open, Words::tr("not timed"), Words::tr("Deploy to measure it")};
    }
    if (facts.build) addPlacement(part, *facts.build, estimate);
    return part;
}

}  // namespace

bool approximates(const Recipe& recipe) {
    return std::ranges::any_of(recipe.rewrites, isApproximate, &RemedyRule::how);
}

QString statusText(const Verdict& verdict) {
    return std::array{Words::tr("close to float"), Words::tr("some loss"), Words::tr("ruined"),
                      Words::tr("not judged")}
        .at(static_cast<std::size_t>(verdict.status()));
}

QString checkText(const Build& build) {
    return dotted({Words::tr("SNR %1, simulated").arg(decibelText(build.verdict.value().scoreDb())),
                   build.repairs.empty() ? QString() : Words::tr("repaired")});
}

std::optional<ScoreChange> changeFromFloat(const RunRecord& run) {
    const std::optional<Metric> metric = leadingMetric({&run, 1});
    if (!metric || run.result.accuracy->floatAnswers.empty()) return std::nullopt;
    const Result<Pairing> pairing = pairWithFloat(*run.result.accuracy);
    for (const ScoreChange& change : pairing ? pairing->scores : std::vector<ScoreChange>()) {
        if (metric->is(change.score) && change.score.kind < ScoreKind::Agreement) return change;
    }
    return std::nullopt;
}

VerdictParts verdictOf(const VerdictFacts& facts) {
    return {accuracyOf(facts), ramOf(facts), flashOf(facts), latencyOf(facts)};
}

report::Table tableOf(const VerdictParts& parts) {
    report::Table table;
    for (const VerdictPart& part : parts) {
        const char* sign =
            std::array{"", "", "✓ ", "! ", "✗ "}.at(static_cast<std::size_t>(part.state));
        table.addFact(sign + part.title.toStdString(),
                      dotted({part.value, part.detail}).toStdString());
    }
    return table;
}

}  // namespace lowerdeck::views
