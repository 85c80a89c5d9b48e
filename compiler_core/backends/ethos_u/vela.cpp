#include "compiler_core/backends/ethos_u/vela.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/ethos_u/backend.h"
#include "compiler_core/backends/ethos_u/payload.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

using Json = nlohmann::json;

/// The runtime copies by position and checks little, so a tensor that Vela dropped or resized would
/// give wrong answers and no error.
Result<std::vector<ScratchTensor>> scratchTensors(const Json& list, std::string_view side,
                                                  const Graph& graph, const ValueIds& values) {
    if (list.size() != values.size())
        return fail("it made {} {}s of the partition's {}", list.size(), side, values.size());
    std::vector<ScratchTensor> tensors;
    for (const Json& each : list) {
        const TensorType& type = graph[values[tensors.size()]].type;
        const ScratchTensor tensor{each.at("shape"), each.at("element_bytes"), each.at("offset"),
                                   each.at("region")};
        const Shape shape(tensor.shape.begin(), tensor.shape.end());
        if (elementCount(shape) != elementCount(type.shape) ||
            std::cmp_not_equal(tensor.elementBytes, sizeOf(onNpu(type.dtype)))) {
            return fail("it made {} {}, which is {}, a tensor of {} with {}-byte elements", side,
                        tensors.size(), type, shape, tensor.elementBytes);
        }
        tensors.push_back(tensor);
    }
    return tensors;
}

Estimate estimateOf(const Json& result, const DelegateCall& call) {
    Estimate estimate{.source = "Vela " + result.at("version").get<std::string>(),
                      .clockHz = result.at("clock_hz"),
                      .cycles = result.at("cycles"),
                      .sramBytes = result.at("sram_bytes")};
    for (const Json& layer : result.at("layers")) {
        // One that Vela added by itself counts toward the node that it follows.
        const Json& source = layer.at("operator");
        const ValueId first = call.operators.at(0).node;
        const ValueId before = estimate.nodes.empty() ? first : estimate.nodes.back().node;
        const ValueId node = source.is_null() ? before : call.operators.at(source).node;
        auto row = std::ranges::find(estimate.nodes, node, &NodeEstimate::node);
        if (row == estimate.nodes.end()) row = estimate.nodes.insert(row, {node});
        row->cycles += layer.at("cycles").get<double>();
        row->sramBytes = std::max(row->sramBytes, layer.at("sram_bytes").get<std::size_t>());
        row->flashBytes += layer.at("weight_bytes").get<std::size_t>();
    }
    return estimate;
}

Result<VendorOutput> outputOf(const VendorJob& job, const NamedFiles& files) {
    const Json result = Json::parse(files.at("result.json").text());
    const Partition& partition = job.plan.partitions[job.call.partition];
    VendorOutput output{LD_TRY(payloadOf(job.plan.graph, partition, files)).bytes};
    output.specs["target"] = Bytes::own(lowered(job.recipe.target));
    output.specs["compile_flags"] = Bytes::own(joined(LD_TRY(velaFlags(job.recipe)), " "));
    if (contains(output.specs["compile_flags"].text(), "Dedicated"))
        output.specs[fastScratchSpec] = Bytes::own(result.at("fast_scratch_bytes").dump());
    output.report.estimate = estimateOf(result, job.call);
    output.report.estimate->flashBytes =
        files.at("commands.bin").size() + files.at("weights.bin").size();
    for (const auto& [name, bytes] : files) {
        if (name.starts_with('_')) output.report.files[name] = bytes;
    }
    return output;
}

class Vela final : public VendorCompiler {
public:
    [[nodiscard]] std::string_view title() const override { return "Vela"; }

    /// A board's own .ini file may be edited between two builds.
    [[nodiscard]] Hash otherInputs(const Recipe& recipe) const override {
        Hash hash = 0;
        const Result<std::vector<std::string>> flags = velaFlags(recipe);
        for (const std::string& word : flags ? *flags : std::vector<std::string>()) {
            if (!word.ends_with(".ini")) continue;
            const Path file = word.starts_with('-') ? word.substr(word.find('=') + 1) : word;
            if (const Result<Bytes> text = readFile(file)) hash = hashOf(hash, *text);
        }
        return hash;
    }

    /// Held to a budget, Vela still aims at speed, and may miss the budget where its schedule for
    /// size would not.
    [[nodiscard]] std::vector<Recipe> leanerRecipes(const Recipe& recipe,
                                                    std::size_t bytes) const override {
        const std::string given = optionOf(recipe, "vela_flags");
        if (contains(given, "--ar") || contains(given, "--op")) return {};
        std::vector<Recipe> leaner(2, recipe);
        leaner[0].options["vela_flags"] = fmt::format("{} --arena-cache-size={}", given, bytes);
        leaner[1].options["vela_flags"] = given + " --optimise=Size";
        if (bytes < 1024) leaner.erase(leaner.begin());
        return leaner;
    }

    [[nodiscard]] Result<NamedFiles> run(const VendorJob& job, const Toolbox& tools,
                                         const Path& folder,
                                         const Progress& progress) const override {
        VelaProcess process{.tools = tools, .folder = folder, .stop = progress.stop};
        process.flags = LD_TRY(velaFlags(job.recipe));
        process.installation = LD_TRY(tools.find("vela", "Arm's Vela compiler"));
        if (optionOf(job.recipe, "verify") != "off")
            return compileVerified(job, process, {}, progress);
        VelaProcess::Outcome outcome = LD_TRY(process.compile(job.call.source->pieces.front()));
        if (outcome.refusal) return blameRefusal(job, process, *outcome.refusal, progress);
        return std::move(outcome.files);
    }

    [[nodiscard]] Result<VendorOutput> read(const VendorJob& job,
                                            const NamedFiles& files) const override {
        try {
            return outputOf(job, files);
        } catch (const Json::exception& error) {
            return fail("its results cannot be read: {}", error.what());
        } catch (const std::out_of_range&) {
            return fail("its results are incomplete");
        }
    }
};

}  // namespace

Result<CompiledPayload> payloadOf(const Graph& graph, const Partition& partition,
                                  const NamedFiles& files) try {
    const Json result = Json::parse(files.at("result.json").text());
    Payload payload{files.at("commands.bin"), files.at("weights.bin"), result.at("scratch_bytes")};
    payload.inputs = LD_TRY(scratchTensors(result.at("inputs"), "input", graph, partition.inputs));
    payload.outputs =
        LD_TRY(scratchTensors(result.at("outputs"), "output", graph, partition.outputs));
    return CompiledPayload{writePayload(payload), result.at("fast_scratch_bytes")};
} catch (const std::exception& error) {
    return fail("its results cannot be read: {}", error.what());
}

const VendorCompiler& vela() {
    static const Vela compiler;
    return compiler;
}

}  // namespace lowerdeck::ethos_u
