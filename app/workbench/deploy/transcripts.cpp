#include "app/workbench/deploy/transcripts.h"

#include "app/workbench/deploy/decoding.h"
#include "app/workbench/deploy/evaluation.h"
#include "app/workbench/scoring/scoring.h"
#include "compiler_core/base/text.h"
#include "compiler_core/builder/build_checks.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/ir/kv_cache.h"
#include "compiler_core/metrics/scores.h"
#include "compiler_core/metrics/word_errors.h"

namespace lowerdeck {
namespace {

const Build* partOf(const Build& build, bool isDecoder) {
    return hasKvCache(build.model->graph) == isDecoder ? &build : build.others.front().get();
}

Result<std::vector<Prompt>> encode(const Deployed& encoder, DataSet& data, std::size_t first,
                                   std::size_t count, const Progress& progress) {
    const Signature signature = signatureOf(encoder.build.plan.graph);
    std::vector<Prompt> prompts;
    Job job = encoder.inTurn(count);
    job.shapesOf = {};
    job.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        LD_TRY(progress.report("Transcribing", first + index, data.size()));
        return std::vector{
            toStorage(LD_TRY(data.read(first + index)).inputs[0], signature.inputs[0])};
    };
    job.takeOutputs = [&](std::size_t /*index*/, const std::vector<Bytes>& outputs) {
        prompts.push_back({encoder.build.resolved->hints.text.value().prompt,
                           fromStorage(outputs, signature.outputs).front()});
        return Result<void>();
    };
    LD_TRY(encoder.device.run(job, {progress.stop}));
    return prompts;
}

Result<Decoded> transcribe(const Deployed& encoder, const Deployed& decoder, DataSet& data,
                           const Progress& progress) {
    constexpr std::size_t clipsAtOnce = 16;  // whose encodings are held
    constexpr std::size_t maxTokens = 224;   // as Whisper's own decoding allows for 30 seconds
    Decoded all;
    for (std::size_t first = 0; first < data.size(); first += clipsAtOnce) {
        const std::vector<Prompt> prompts = LD_TRY(
            encode(encoder, data, first, std::min(clipsAtOnce, data.size() - first), progress));
        const Decoded some = LD_TRY(decodeGreedily(decoder, prompts, maxTokens, {progress.stop}));
        appendRange(all.texts, some.texts);
        appendRange(all.steps, some.steps);
    }
    return all;
}

/// From NAME.txt beside each clip, or from LibriSpeech's lists. None if no clip has one.
Result<std::vector<std::string>> referencesOf(const Path& location,
                                              std::span<const AnsweredSample> clips) {
    const Path folder = isDirectory(location) ? location : location.parent_path();
    std::map<Path, std::string> listed;
    const Listing listing = isDirectory(location) ? LD_TRY(listFolder(folder)) : Listing();
    for (const std::string& file : listing.files) {
        if (!file.ends_with(".trans.txt")) continue;
        const std::string text = LD_TRY(readTextFile(folder / file));
        for (const std::string_view line : split(text, '\n')) {
            const std::size_t gap = std::min(line.find(' '), line.size());
            listed[Path(file).parent_path() / line.substr(0, gap)] = line.substr(gap);
        }
    }
    std::vector<std::string> texts;
    std::vector<std::string> without;
    for (const AnsweredSample& clip : clips) {
        const Path own = (folder / clip.name).replace_extension(".txt");
        if (const auto line = listed.find(Path(clip.name).replace_extension());
            line != listed.end())
            texts.push_back(line->second);
        else if (isRegularFile(own))
            texts.push_back(LD_TRY(readTextFile(own)));
        else
            without.push_back(clip.name);
    }
    if (!texts.empty() && !without.empty())
        return fail("'{}' has no transcript, though other clips have", without.front());
    return texts;
}

void setErrors(Answers& answers, std::array<float, 2> Answer::*member, std::span<const Words> texts,
               std::span<const Words> references) {
    if (references.empty()) return;
    const std::vector<float> errors = wordErrorsOf(texts, references);
    for (std::size_t i = 0; i < errors.size(); ++i) (answers.rows[i].*member)[0] = errors[i];
}

}  // namespace

bool isTranscriber(const Build& build) {
    return build.resolved && build.resolved->hints.text &&
           build.resolved->hints.text->kind == TextModel::Kind::Speech &&
           build.others.size() == 1 && partOf(build, true)->plan.isDynamic;
}

Result<void> addTranscripts(RunResult& result, const Deployed& deployed, const DataSource& source,
                            const Progress& progress) {
    constexpr std::size_t shownTexts = 8;
    const Build& encoder = *partOf(deployed.build, false);
    const Build& decoder = *partOf(deployed.build, true);
    const Tokenizer& tokenizer = *encoder.resolved->hints.text.value().tokenizer;
    const auto data = LD_TRY(openFloatSamples(encoder, source));
    Answers answers{.task = Task::Transcripts, .model = identityOf(deployed.build.model->graph)};
    for (std::size_t i = 0; i < data->size(); ++i) {
        const CheckedSample clip(LD_TRY(data->read(i)));
        answers.samples.push_back({clip.name, clip.check});
    }
    answers.rows.resize(data->size());
    const std::vector<Words> references =
        LD_TRY(tokenizer.words(LD_TRY(referencesOf(source.location, answers.samples))));
    answers.labelled = !references.empty();

    const Decoded decoded = LD_TRY(transcribe(
        LD_TRY(methodOf(deployed, encoder)), LD_TRY(methodOf(deployed, decoder)), *data, progress));
    const auto floatEncoder = LD_TRY(FloatMethod::create(encoder));
    const auto floatDecoder = LD_TRY(FloatMethod::create(decoder));
    const Decoded expected = LD_TRY(transcribe(LD_TRY(floatEncoder->deployed()),
                                               LD_TRY(floatDecoder->deployed()), *data, progress));
    const std::vector<std::string> texts = LD_TRY(tokenizer.decode(decoded.texts));
    const std::vector<std::string> floatTexts = LD_TRY(tokenizer.decode(expected.texts));
    const std::vector<Words> words = LD_TRY(tokenizer.words(texts));
    const std::vector<Words> floatWords = LD_TRY(tokenizer.words(floatTexts));

    Answers inFloat = answers;
    setErrors(inFloat, &Answer::againstTarget, floatWords, references);
    answers.besideFloat = true;
    setErrors(answers, &Answer::againstTarget, words, references);
    setErrors(answers, &Answer::againstFloat, words, floatWords);
    Accuracy& accuracy = result.accuracy.emplace(accuracyOf(answers));
    accuracy.answers = pack(answers);
    LD_TRY(addFloatAnswers(accuracy, inFloat));
    if (const auto leak = checkTestData(encoder, source)) result.warnings.push_back(*leak);
    appendRange(result.warnings, data->warnings());
    Generation& generation = result.generation.emplace();
    if (result.latency) generation.decodeRate = decoded.rate();
    for (std::size_t i = 0; i < std::min(texts.size(), shownTexts); ++i)
        generation.texts.push_back({answers.samples[i].name, texts[i], floatTexts[i]});
    return {};
}

}  // namespace lowerdeck
