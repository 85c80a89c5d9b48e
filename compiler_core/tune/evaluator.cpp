#include "compiler_core/tune/evaluator.h"

#include <cmath>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/metrics/difference.h"

namespace lowerdeck {

Result<Evaluator> Evaluator::create(const Graph& reference, std::span<const Tensors> samples,
                                    const Progress& progress) {
    Evaluator evaluator(samples);
    const Interpreter interpreter = LD_TRY(Interpreter::create(beforeSoftmax(reference)));
    const auto run = [&](std::size_t i) -> Result<void> {
        evaluator.expected_[i] = LD_TRY(interpreter.fork().run(samples[i]));
        return {};
    };
    LD_TRY(forEachWithTorch(samples.size(), run, progress, "Running the float model"));
    return evaluator;
}

Result<double> Evaluator::snrOf(const Graph& planned, const Progress& progress) const {
    const Interpreter interpreter = LD_TRY(Interpreter::create(beforeSoftmax(planned)));
    std::vector<std::vector<Difference>> differences(samples_.size());
    const auto run = [&](std::size_t i) -> Result<void> {
        const Tensors outputs = LD_TRY(interpreter.fork().run(samples_[i]));
        for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
            if (outputs[slot].dtype() == DType::Float32)
                LD_TRY(differences[i].emplace_back().add(outputs[slot], expected_[i][slot]));
        }
        return {};
    };
    LD_TRY(forEachWithTorch(samples_.size(), run, progress, "Checking on held-back samples"));
    const std::size_t outputs = differences[0].size();
    if (outputs == 0) return fail("the model has no float output to judge a refinement by");
    double sum = 0;
    for (std::size_t slot = 0; slot < outputs; ++slot) {
        Difference all{.signal = 1e-30, .noise = 1e-30};
        for (const auto& sample : differences) all += sample[slot];
        sum += 10 * std::log10(all.signal / all.noise);
    }
    return sum / static_cast<double>(outputs);
}

}  // namespace lowerdeck
