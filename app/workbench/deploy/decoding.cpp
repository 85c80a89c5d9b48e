#include "app/workbench/deploy/decoding.h"

#include <numeric>

#include "app/workbench/deploy/evaluation.h"
#include "app/workbench/deploy/program_facts.h"
#include "compiler_core/ir/dynamic_shapes.h"
#include "compiler_core/metrics/latency.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck {
namespace {

/// Makes each call of a decoder from the answer to the one before.
class Turns {
public:
    Turns(const Build& build, std::span<const Prompt> prompts, std::size_t most)
        : signature_(signatureOf(build.plan.graph)),
          ends_(build.resolved->hints.text.value().ends),
          prompts_(prompts),
          capacity_(build.model->dynamic->probes[DynamicShapes::greatest].front().back()),
          most_(most) {}

    [[nodiscard]] std::size_t maxCalls() const { return prompts_.size() * capacity_; }
    [[nodiscard]] std::size_t promptsDone() const { return texts.size(); }
    [[nodiscard]] InputShapes shapes() const {
        return transformed<Shape>(signature_.inputs, &TensorType::shape);
    }

    /// None when all prompts are answered.
    std::vector<Bytes> inputs() {
        if (promptsDone() == prompts_.size()) return {};
        const Prompt& prompt = prompts_[promptsDone()];
        if (cached_ == 0) text_ = prompt.tokens;
        const auto first = text_.begin() + static_cast<std::ptrdiff_t>(cached_);
        const Tokens tokens(first, std::find(first, text_.end(), TextModel::anyToken));
        Tokens positions(tokens.size());
        std::iota(positions.begin(), positions.end(), cached_);
        cached_ += lengths.emplace_back(tokens.size());
        std::vector values{Tensor::of({1, std::ssize(tokens)}, tokens),
                           Tensor::of({std::ssize(tokens)}, positions)};
        if (prompt.context) values.insert(values.begin() + 1, *prompt.context);
        std::vector<Bytes> stored;
        for (std::size_t i = 0; i < values.size(); ++i) {
            signature_.inputs[i].shape = values[i].shape();
            stored.push_back(toStorage(values[i], signature_.inputs[i]));
        }
        return stored;
    }

    Result<void> take(const Bytes& logits) {
        TensorType row = signature_.outputs.front();
        row.shape = {row.shape.back()};
        if (logits.size() != lengths.back() * row.byteSize())
            return fail("the decoder's answer does not fit its input");
        const Tensor last =
            fromStorage(std::vector{logits.slice(logits.size() - row.byteSize(), row.byteSize())},
                        std::vector{row})
                .front();
        const std::span<const float> scores = last.elements<float>();
        const std::int64_t next = std::ranges::max_element(scores) - scores.begin();
        if (cached_ < text_.size()) {
            text_[cached_] = next;
            return {};
        }
        const Tokens& prompt = prompts_[promptsDone()].tokens;
        const bool ends = isAmong(next, ends_);
        if (!ends) text_.push_back(next);
        if (ends || text_.size() >= std::min(capacity_, prompt.size() + most_)) {
            texts.emplace_back(text_.begin() + std::ssize(prompt), text_.end());
            cached_ = 0;
        }
        return {};
    }

    std::vector<Tokens> texts;
    std::vector<std::size_t> lengths;  // of each call

private:
    Signature signature_;
    Tokens ends_;
    std::span<const Prompt> prompts_;
    std::size_t capacity_;
    std::size_t most_;
    Tokens text_;
    std::size_t cached_ = 0;  // how many of its tokens the decoder has seen
};

}  // namespace

std::optional<double> Decoded::rate() const {
    return steps.empty() ? std::nullopt : std::optional(1000 / latencyOf(steps).medianMs);
}

Result<Decoded> decodeGreedily(const Deployed& decoder, std::span<const Prompt> prompts,
                               std::size_t most, const Progress& progress) {
    Turns turns(decoder.build, prompts, most);
    Job job = decoder.inTurn(turns.maxCalls());
    job.inputsOf = [&](std::size_t /*index*/) -> Result<std::vector<Bytes>> {
        LD_TRY(progress.report("Generating text", turns.promptsDone(), prompts.size()));
        return turns.inputs();
    };
    job.shapesOf = [&](std::size_t /*index*/) { return turns.shapes(); };
    job.takeOutputs = [&](std::size_t /*index*/, const std::vector<Bytes>& outputs) {
        return turns.take(outputs.at(0));
    };
    const JobReport report = LD_TRY(decoder.device.run(job, {progress.stop}));
    Decoded decoded{std::move(turns.texts)};
    for (std::size_t i = 0; i < report.turns.size(); ++i) {
        if (turns.lengths.at(i) == 1) decoded.steps.push_back(report.turns[i]);
    }
    return decoded;
}

Result<Deployed> methodOf(const Deployed& program, const Build& method) {
    Job job = program.job;
    job.method = method.plan.name;
    job.facts = LD_TRY(factsOf(LD_TRY(readProgram(Bytes::join(job.program))), job.method, &method));
    return Deployed{program.device, std::move(job), method};
}

Result<std::unique_ptr<FloatMethod>> FloatMethod::create(const Build& method) {
    auto made = std::make_unique<FloatMethod>();
    Build& build = made->build_ = {.model = method.model, .resolved = method.resolved};
    build.plan = LD_TRY(compile(*build.model, {}, build.recipe));
    build.program = LD_TRY(link(build.plan));
    made->device_ = LD_TRY(openDevice("local"));
    return made;
}

Result<Deployed> FloatMethod::deployed() const {
    return methodOf({*device_, {.program = build_.program.pieces}, build_}, build_);
}

}  // namespace lowerdeck
