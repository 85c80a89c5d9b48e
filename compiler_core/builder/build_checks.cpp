#include "compiler_core/builder/build_checks.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/import/builder/pinned_inputs.h"
#include "compiler_core/import/import.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// Where the build does not use its tuned weights as they were made to be used.
void checkTuning(const Build& build, std::vector<Message>& warnings) {
    const auto& tuning = build.model->tuning;
    if (!tuning || build.repairs.tuned) return;
    const Recipe& madeFor = tuning->madeFor;
    if (!tuning->suits(build.recipe)) {
        warnings.push_back(
            warning("the weights were tuned for {} on {}; refine or train them again",
                    madeFor.precision, madeFor.target));
    }
    std::size_t unused = 0;
    const Graph& graph = build.plan.graph;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].hasWeights() || !tuning->layers.contains(graph[id].key)) continue;
        const Placement& placement = build.plan.placements[id];
        const auto& qparams = graph[graph[id].weights()].type.quantization;
        const bool perChannel = qparams && std::ranges::count(qparams->scales, qparams->scale()) <
                                               std::ssize(qparams->scales);
        const WeightFormat format = WeightFormat::of(placement.precision, perChannel);
        if (findTunedLayer(tuning->layers, graph, id, format) == nullptr) ++unused;
    }
    if (unused > 0) {
        warnings.push_back(
            warning("{} of {} tuned layers now have another precision, so they go back to the "
                    "model's own weights",
                    unused, tuning->layers.size()));
    }
    if (const TrainingRecord* record = trainingOf(build);
        record != nullptr && record->unfinished()) {
        warnings.push_back(warning("the training was stopped after {} of {} steps",
                                   record->curve.size(), record->settings.steps));
    }
}

/// PyTorch gives the first node of a kind the name of that kind.
void checkRuleNames(const Build& build, std::vector<Message>& notes) {
    const Origins& origins = build.model->origins;
    for (const Rule& rule : build.recipe.rules) {
        const auto ofKind = std::ranges::count(origins, rule.match, &Origin::kind);
        if (ofKind < 2 || !isAmong(rule.match, origins, &Origin::name)) continue;
        notes.push_back(
            note("'{}' matches all {} nodes of that kind; for the one node, write 'node:{}'",
                 rule.match, ofKind, rule.match));
    }
}

void noteRemedies(const Build& build, std::vector<Message>& notes) {
    std::map<RemedyKind, std::vector<std::string>> nodes;
    for (const RemedyRule& rule :
         std::span(build.recipe.rewrites).subspan(build.requested.rewrites.size()))
        nodes[rule.how].emplace_back(split(rule.match, ':').back());
    for (const auto& [how, names] : nodes)
        notes.push_back(
            note("the exact remedy {} saves time, and was applied to {}", how, joined(names))
                .at(names.front()));
}

void checkAcceleratorUse(const Build& build, std::vector<Message>& notes) {
    const Target& target = **findTarget(build.recipe.target);
    if (!build.recipe.precision.isFloat() || isAmong(schemes::fp32, target.precisions) ||
        isAmong(target.accelerator(), build.plan.partitions, &Partition::backend) ||
        isQuantized(*build.model))
        return;
    notes.push_back(note("{} runs no float; quantize the model to {}, with calibration data",
                         target.title, target.precisions.front()));
}

bool isSameData(const DataSource& first, const DataSource& second) {
    std::error_code absent;
    return std::filesystem::equivalent(first.location, second.location, absent);
}

void noteShapes(const Build& build, std::vector<Message>& messages) {
    const DynamicShapes* dynamic = build.model->dynamic.get();
    if (dynamic == nullptr) return;
    const std::vector<TensorSpec> inputs = inputSpecs(build.model->graph);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Shape& least = dynamic->least[i];
        const Shape& greatest = dynamic->probes[DynamicShapes::greatest][i];
        Shape varying;
        for (std::int64_t dim = 0; dim < std::ssize(least); ++dim) {
            if (least[dim] != greatest[dim]) varying.push_back(dim);
        }
        if (varying.empty()) continue;
        const Message pinned = pinnedInputNote(inputs[i].name, varying, inputs[i].shape);
        if (build.plan.isDynamic) {
            messages.push_back(
                note("input '{}' takes shapes from {} to {}; it is shown and checked at {}",
                     inputs[i].name, least, greatest, inputs[i].shape));
        } else if (build.plan.whyPinned) {
            messages.push_back(
                Message(pinned).because(*build.plan.whyPinned).as(Severity::Warning));
        } else {
            messages.push_back(pinned);
        }
    }
}

}  // namespace

std::vector<Message> checkBuild(const Build& build) {
    std::vector<Message> messages;
    if (build.statistics->samples > 0)
        messages = saturationWarnings(build.plan, *build.statistics, build.repairs.clips);
    noteShapes(build, messages);
    checkTuning(build, messages);
    checkRuleNames(build, messages);
    noteRemedies(build, messages);
    checkAcceleratorUse(build, messages);
    return messages;
}

Message ruinOf(const Build& build) {
    const Verdict& verdict = build.verdict.value();
    const Target& target = **findTarget(build.recipe.target);
    Message help = note("keep those in float, or train the model with --qat");
    if (!build.requested.repair) {
        help = note("turn automatic repairs on, or leave out --no-repair");
    } else if (build.recipe.integerIo) {
        help = note("try float inputs and outputs");
    } else if (build.recipe.precision == schemes::a8w8 &&
               isAmong(schemes::a16w8, target.precisions)) {
        help = note("try int16, or keep those in float");
    } else if (build.recipe.precision.isFloat()) {
        help = note("keep those on the CPU");
    }
    const std::string names = verdict.culprits.empty() ? "?" : joined(verdict.culprits);
    return warning("rounding ruins this model, mostly at {}", names)
        .at(verdict.culprits.empty() ? "" : verdict.culprits.front())
        .because(describeWorst(verdict).because(std::move(help)));
}

std::vector<Message> verdictMessages(const Build& build) {
    std::vector<Message> messages;
    if (!build.verdict) return messages;
    const Verdict& verdict = *build.verdict;
    if (!build.repairs.empty()) {
        messages.push_back(note("the plain build scored {} dB against float, so it was repaired",
                                fmt::format("{:.1f}", build.repairs.plainDb)));
    }
    if (verdict.status() == Verdict::Status::Ruined) messages.push_back(ruinOf(build));
    if (verdict.status() == Verdict::Status::Loss) {
        messages.push_back(warning("some accuracy is lost, so score this build on your test data")
                               .because(describeWorst(verdict)));
    }
    return messages;
}

std::optional<Message> checkTestData(const Build& build, const DataSource& data) {
    const auto& tuning = build.model->tuning;
    if (!tuning) return std::nullopt;
    if (tuning->training && isSameData(tuning->training->settings.data, data))
        return warning("the model is trained on the samples that it is scored on");
    const bool refined = !tuning->training || !tuning->rescalings.empty() ||
                         !tuning->replacements.empty() || !tuning->addedRules.empty();
    if (refined && !build.repairs.tuned && build.recipe.calibration &&
        isSameData(*build.recipe.calibration, data))
        return warning("the model is refined on the samples that it is scored on");
    return std::nullopt;
}

}  // namespace lowerdeck
