#include "compiler_core/tune/evaluator.h"

#include <cmath>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"

namespace lowerdeck {
namespace {

struct Energies {
    double signal = 0;
    double noise = 0;
};

Energies energiesOf(const Tensor& expected, const Tensor& actual) {
    const std::span<const float> wanted = expected.elements<float>();
    const std::span<const float> got = actual.elements<float>();
    Energies energies;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (!std::isfinite(wanted[i])) continue;
        energies.signal += std::pow(double{wanted[i]}, 2);
        energies.noise += std::pow(double{wanted[i]} - got[i], 2);
    }
    return energies;
}

}  // namespace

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
    std::vector<std::vector<Energies>> energies(samples_.size());
    const auto run = [&](std::size_t i) -> Result<void> {
        const Tensors outputs = LD_TRY(interpreter.fork().run(samples_[i]));
        for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
            if (outputs[slot].dtype() == DType::Float32)
                energies[i].push_back(energiesOf(expected_[i][slot], outputs[slot]));
        }
        return {};
    };
    LD_TRY(forEachWithTorch(samples_.size(), run, progress, "Checking on held-back samples"));
    const std::size_t outputs = energies[0].size();
    if (outputs == 0) return fail("the model has no float output to judge a refinement by");
    double sum = 0;
    for (std::size_t slot = 0; slot < outputs; ++slot) {
        Energies all{1e-30, 1e-30};
        for (const auto& sample : energies)
            all = {all.signal + sample[slot].signal, all.noise + sample[slot].noise};
        sum += 10 * std::log10(all.signal / all.noise);
    }
    return sum / static_cast<double>(outputs);
}

}  // namespace lowerdeck
