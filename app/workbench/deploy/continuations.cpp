#include "app/workbench/deploy/continuations.h"

#include "app/workbench/deploy/decoding.h"

namespace lowerdeck {
namespace {

constexpr std::size_t newTokens = 32;

/// The model's own, and the beginnings of the first and the middle sample.
Result<std::vector<Prompt>> promptsFor(const TextModel& model, DataSet& data, std::size_t longest) {
    std::vector<Prompt> prompts{{model.prompt}};
    const std::size_t count =
        data.facts().continuesText ? std::min<std::size_t>(data.size(), 2) : 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Sample sample = LD_TRY(data.read(i * data.size() / 2));
        appendRange(prompts.emplace_back().tokens, sample.inputs[0].elements<std::int64_t>());
    }
    for (Prompt& prompt : prompts) prompt.tokens.resize(std::min(prompt.tokens.size(), longest));
    return prompts;
}

}  // namespace

bool isLanguageModel(const Build& build) {
    return build.resolved && build.resolved->hints.text &&
           build.resolved->hints.text->kind == TextModel::Kind::Language;
}

Result<void> addContinuations(RunResult& result, const Deployed& deployed, DataSet& data,
                              const Progress& progress) {
    const Build& build = deployed.build;
    const TextModel& model = build.resolved->hints.text.value();
    const std::size_t exampleTokens = inputSpecs(build.model->graph).front().shape.back();
    const std::vector<Prompt> prompts =
        LD_TRY(promptsFor(model, data, std::min(newTokens, exampleTokens) / 2));
    const Decoded decoded = LD_TRY(decodeGreedily(deployed, prompts, newTokens, progress));
    const auto inFloat = LD_TRY(FloatMethod::create(build));
    const Decoded expected =
        LD_TRY(decodeGreedily(LD_TRY(inFloat->deployed()), prompts, newTokens, progress));

    std::vector<Tokens> all;
    for (std::size_t i = 0; i < prompts.size(); ++i)
        all.insert(all.end(), {prompts[i].tokens, decoded.texts.at(i), expected.texts.at(i)});
    const std::vector<std::string> texts = LD_TRY(model.tokenizer->decode(all));
    Generation& generation = result.generation.emplace();
    for (std::size_t i = 0; i < texts.size(); i += 3)
        generation.texts.push_back({texts[i], texts[i + 1], texts[i + 2]});
    if (!result.latency) return {};
    const auto tokens = static_cast<double>(LD_TRY(data.read(0)).inputs[0].size());
    generation.prefillRate = 1000 * tokens / result.latency->medianMs;
    generation.decodeRate = decoded.rate();
    return {};
}

}  // namespace lowerdeck
