#include "app/workbench/scoring/data_advice.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "compiler_core/base/text.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

using Flags = std::vector<std::pair<std::string, std::string>>;

constexpr std::int64_t searchedSamples = 32;
constexpr std::int64_t confirmingSamples = 128;
constexpr double clearGain = 20;  // points

double scoreOf(const Answers& answers) {
    const Accuracy accuracy = accuracyOf(answers);
    return accuracy.map50.value_or(accuracy.top1.value_or(0));
}

double chanceOf(const Answers& answers) {
    return answers.task == Task::Detection ? 0 : 100.0 / std::max(answers.classes, 1);
}

std::string percentText(double percent) {
    return fmt::format("{:.1f}", percent);
}

std::string wordsOf(const Flags& flags) {
    std::vector<std::string> words;
    for (const auto& [flag, value] : flags) addWords(words, flag, value);
    return joined(words, " ");
}

/// Each label's commonest answer, no two alike, from every `step`th row.
std::map<std::int32_t, std::int32_t> likelyClasses(const Answers& run, std::size_t step) {
    std::map<std::pair<std::int32_t, std::int32_t>, int> counts;
    for (std::size_t i = 0; i < run.rows.size(); i += step)
        ++counts[{run.rows[i].label, run.rows[i].answer}];
    std::multimap<int, std::pair<std::int32_t, std::int32_t>, std::greater<>> byCount;
    for (const auto& [cell, count] : counts) byCount.emplace(count, cell);
    std::map<std::int32_t, std::int32_t> classes;
    std::set<std::int32_t> taken{noClass};
    for (const auto& [count, cell] : byCount) {
        if (!classes.contains(cell.first) && taken.insert(cell.second).second) classes.insert(cell);
    }
    return classes;
}

/// Flags for the labels, and the top-1 that the run's answers get with them.
struct Relabelling {
    Flags flags;
    double top1 = 0;
};

Relabelling bestRelabelling(const Answers& run) {
    const auto top1Of = [&](std::size_t first, std::size_t step, const auto& classOf) {
        double hits = 0;
        double rows = 0;
        for (std::size_t i = first; i < run.rows.size(); i += step, ++rows)
            hits += classOf(run.rows[i].label) == run.rows[i].answer ? 1 : 0;
        return 100 * hits / rows;
    };
    Relabelling best;
    const auto [lowest, highest] =
        std::ranges::minmax(transformed<std::int32_t>(run.rows, &Answer::label));
    for (const std::int32_t first : {1, -1}) {
        const double top1 = top1Of(0, 1, [&](std::int32_t label) { return label - first; });
        if (lowest - first >= 0 && highest - first < run.classes && top1 > best.top1)
            best = {{{"--first-label", std::to_string(first)}}, top1};
    }
    // A map can be made to fit anything, so it is scored on rows that it was not made from.
    auto classes = likelyClasses(run, 2);
    const double top1 = top1Of(
        1, 2, [&](std::int32_t label) { return classes.contains(label) ? classes[label] : -2; });
    if (top1 < best.top1 + clearGain / 2) return best;
    classes = likelyClasses(run, 1);
    std::vector<std::int32_t> map;
    for (std::int32_t label = 0; label <= highest; ++label)
        map.push_back(classes.contains(label) ? classes[label] : label);
    return {{{"--label-map", fmt::to_string(fmt::join(map, ","))}}, top1};
}

/// The ways that models are usually trained, from pixels of 0 to 255 or of 0 to 1.
std::vector<Flags> valueTrials(const Preprocessing& now) {
    constexpr const char* imageNetMean = "0.485,0.456,0.406";
    constexpr const char* imageNetStd = "0.229,0.224,0.225";
    constexpr auto usual =
        std::to_array<std::array<const char*, 3>>({{"1", "0", "1"},
                                                   {"1/255", "0", "1"},
                                                   {"1/255", imageNetMean, imageNetStd},
                                                   {"2/255", "1", "1"},
                                                   {"1/255", "0.1307", "0.3081"},
                                                   {"1", "128", "1"},
                                                   {"255", "0", "1"},
                                                   {"1", imageNetMean, imageNetStd},
                                                   {"2", "1", "1"}});
    std::vector<Flags> trials;
    // Image files never hold 0 to 1.
    for (const auto& [scale, mean, std] : std::span(usual).first(now.fit ? 6 : usual.size())) {
        Flags& flags = trials.emplace_back();
        if (std::string_view(scale) != "1" || now.scale) flags.emplace_back("--scale", scale);
        if (std::string_view(mean) != "0" || !now.mean.empty()) flags.emplace_back("--mean", mean);
        if (std::string_view(std) != "1" || !now.std.empty()) flags.emplace_back("--std", std);
    }
    return trials;
}

std::vector<Flags> eachOf(const char* flag, std::initializer_list<const char*> values) {
    return transformed<Flags>(values, [&](const char* value) { return Flags{{flag, value}}; });
}

/// Of each group, the best is kept before the next is tried.
std::vector<std::vector<Flags>> trialsFor(const DataFacts& facts) {
    if (facts.isAudio) {
        std::vector<std::vector<Flags>> groups{
            eachOf("--sample-rate", {"8000", "16000", "22050", "44100", "48000"})};
        groups.push_back(facts.preprocessing.features == AudioFeatures::None
                             ? eachOf("--scale", {"1", "32768"})
                             : eachOf("--features", {"log-mel", "mfcc", "mlperf-kws", "whisper"}));
        return groups;
    }
    std::vector groups{
        valueTrials(facts.preprocessing),
        eachOf("--channels", {facts.preprocessing.channels == ChannelOrder::Bgr ? "rgb" : "bgr"})};
    if (facts.hasBoxes) {
        groups.push_back(
            eachOf("--head", {"yolo", "yolov5", "end-to-end", "ssd", "detr", "plain", "tflite"}));
        groups.push_back(eachOf("--first-label", {"0", "1", "-1"}));
    }
    return groups;
}

class AdviceSearch {
public:
    AdviceSearch(const DataSource& source, const FloatTrier& tryFloat)
        : source_(source), tryFloat_(tryFloat) {}

    Result<FloatTrial> trial(const Flags& flags, std::int64_t samples) const {
        DataSource source = source_;
        LD_TRY(applyFlags(dataSettings(), {flags}, source));
        source.limit = std::min(samples, source.limit.value_or(samples));
        return tryFloat_(source);
    }

    /// Settings that do not fit score 0.
    Result<double> score(const Flags& flags, std::int64_t samples) const {
        const Result<FloatTrial> tried = trial(flags, samples);
        if (!tried && tried.error().kind == ErrorKind::Cancelled) return tried.error();
        return tried ? scoreOf(tried->answers) : 0;
    }

    Result<Flags> bestOf(const std::vector<std::vector<Flags>>& groups, double bestScore) const {
        constexpr double leastGain = 5;
        Flags best;
        for (const std::vector<Flags>& group : groups) {
            const Flags before = best;
            const double toBeat = bestScore + leastGain;
            for (const Flags& more : group) {
                Flags flags = before;
                appendRange(flags, more);
                const double now = more.empty() ? 0 : LD_TRY(score(flags, searchedSamples));
                if (now <= std::max(bestScore, toBeat)) continue;
                best = flags;
                bestScore = now;
            }
        }
        return best;
    }

private:
    const DataSource& source_;
    const FloatTrier& tryFloat_;
};

bool mayRelabel(const DataSource& source, const Answers& run) {
    return run.task == Task::ClassScores && !source.firstLabel && source.labelMap.empty();
}

}  // namespace

bool scoresSuspiciously(const Answers& answers) {
    constexpr std::size_t fewestRows = 16;
    if (answers.task == Task::Detection) return accuracyOf(answers).map50.value_or(100) < clearGain;
    if (!answers.labelled || answers.rows.size() < fewestRows) return false;
    return answers.task == Task::ClassScores &&
           scoreOf(answers) < std::lerp(chanceOf(answers), 100, 0.45);
}

std::optional<DataAdvice> adviceOnLabels(const DataSource& source, const Answers& run) {
    if (!mayRelabel(source, run)) return {};
    const auto [flags, top1] = bestRelabelling(run);
    if (top1 < std::max(scoreOf(run) + clearGain, std::lerp(chanceOf(run), 100, 0.45))) return {};
    return DataAdvice{{flags},
                      warning("the labels seem not to be in the model's order: these answers score "
                              "{}%, and {}% with {}",
                              percentText(scoreOf(run)), percentText(top1), wordsOf(flags))};
}

Result<std::optional<DataAdvice>> findAdvice(const DataSource& source, const Answers* run,
                                             const FloatTrier& tryFloat) {
    const AdviceSearch search(source, tryFloat);
    Flags flags{{"--first-label", "1"}};
    double before = 0;
    if (run != nullptr) {
        if (std::optional<DataAdvice> advice = adviceOnLabels(source, *run)) return advice;
        const FloatTrial first = LD_TRY(search.trial({}, searchedSamples));
        if (!scoresSuspiciously(first.answers)) return std::nullopt;
        flags = LD_TRY(search.bestOf(trialsFor(first.facts), scoreOf(first.answers)));
        before =
            flags.empty() ? scoreOf(first.answers) : LD_TRY(search.score({}, confirmingSamples));
    }
    const double after = flags.empty() ? 0 : LD_TRY(search.score(flags, confirmingSamples));
    if (run == nullptr && after >= 2 * clearGain) {
        return DataAdvice{
            {flags},
            note("tried so on some samples, the float model scores {}%", percentText(after))};
    }
    if (run != nullptr && after >= before + clearGain) {
        return DataAdvice{
            {flags},
            warning("the data seems to be read in another way than the model was trained: on some "
                    "samples the float model scores {}%, and {}% with {}",
                    percentText(before), percentText(after), wordsOf(flags))};
    }
    if (run == nullptr || std::max(before, scoreOf(*run)) > 1.5 * chanceOf(*run) + 5)
        return std::nullopt;
    return DataAdvice{{},
                      warning("even the float model scores near chance, and no usual preprocessing "
                              "or order of labels mends that")};
}

}  // namespace lowerdeck
