#include "tests/compiler_core/harness/zoo.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "compiler_core/base/child_process.h"

namespace lowerdeck::test {

Path zoo() {
    const char* elsewhere = std::getenv("LOWERDECK_ZOO");
    return elsewhere != nullptr ? elsewhere : sourceDir().parent_path() / "shared/zoo";
}

void Zoo::SetUp() {
    if (!std::filesystem::exists(zoo()) && std::getenv("CI") == nullptr) {
        GTEST_SKIP() << "the trained models are not in " << zoo();
    }
}

Case Zoo::load(const char* name) {
    // Several test programs share one export, which lasts until its script changes.
    const Path script = sourceDir() / "tests/compiler_core/models/export_zoo.py";
    const Hash version = hashOf(must(readFile(script)), must(readFile(zoo() / "zoo.py")));
    const Path folder = binaryDir() / fmt::format("tests/zoo-{:x}", version);
    if (!exists(folder)) {
        const Path unfinished = fmt::format("{}.{}", folder.native(), ::getpid());
        const Finished exported = must(runCommand({python(), {"-B", script, zoo(), unfinished}}));
        if (exported.exitCode != 0) throw std::runtime_error(exported.errors);
        std::error_code anotherWasFirst;
        rename(unfinished, folder, anotherWasFirst);
        remove_all(unfinished);
    }
    return loadCase(folder / name);
}

Labelled::Labelled(const Path& file, const Model& model, std::optional<std::int64_t> limit) {
    const auto data =
        must(openDataSet({.location = file, .limit = limit}, inputSpecs(model.graph)));
    for (std::size_t i = 0; i < data->size(); ++i) {
        const Sample sample = must(data->read(i));
        inputs.push_back(sample.inputs);
        labels.push_back(sample.label->elements<std::int64_t>()[0]);
    }
}

double Labelled::top1(const Plan& plan, const Recipe& recipe) const {
    const Samples outputs = execute(plan, recipe, inputs);
    double hits = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const std::span<const float> scores = outputs[i][0].elements<float>();
        hits += std::ranges::max_element(scores) - scores.begin() == labels[i] ? 1 : 0;
    }
    return 100 * hits / static_cast<double>(labels.size());
}

}  // namespace lowerdeck::test
