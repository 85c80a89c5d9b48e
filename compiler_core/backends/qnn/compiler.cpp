#include <algorithm>

#include "compiler_core/backends/qnn/backend.h"
#include "compiler_core/backends/qnn/options.h"
#include "compiler_core/backends/qnn/payload.h"
#include "compiler_core/backends/qnn/worker.h"

namespace lowerdeck::qnn {
namespace {

Bytes specFor(const VendorJob& job) {
    const Graph& graph = job.plan.graph;
    const auto computesInFloat = [&](ValueId id) {
        return !graph[id].type.quantization && !graph[id].is<Convert>();
    };
    return writeSpec(job.recipe, std::ranges::any_of(job.plan.partitions[job.call.partition].nodes,
                                                     computesInFloat));
}

/// Our own rules should have refused the node, so the way out is the user's.
Error refusalOf(const VendorJob& job, const WorkerReply& reply) {
    const Graph& graph = job.plan.graph;
    const Node& node = graph[job.call.operators.at(reply.refused.value()).node];
    const std::string name = displayName(graph, node);
    Error error = fail("the SDK refuses '{}' ({} to {}), so keep it off QNN", name, nameOf(node.op),
                       node.type);
    if (!reply.complaint.empty()) error = std::move(error).because(fail("{}", reply.complaint));
    return node.origins.empty() ? error : std::move(error).at(name);
}

class SdkCompiler final : public VendorCompiler {
public:
    [[nodiscard]] std::string_view title() const override { return "QNN"; }

    [[nodiscard]] bool needsEmulation(const Recipe& recipe) const override {
        return optionOf(targetOptions(), recipe, "verify") == "on";
    }

    [[nodiscard]] Result<NamedFiles> run(const VendorJob& job, const Toolbox& tools,
                                         const Path& folder,
                                         const Progress& progress) const override {
        LD_TRY(checkOptions(job.recipe));
        const Libraries libraries = LD_TRY(findLibraries(tools));
        if (libraries.version) LD_TRY(checkPair(job.recipe.runtime, *libraries.version));
        const Bytes spec = specFor(job);
        const WorkerReply reply = LD_TRY(askWorker(job.call.source.value().pieces, spec, folder,
                                                   tools, libraries, progress.stop));
        if (reply.refused) return refusalOf(job, reply);
        const Bytes binary =
            LD_TRY_IN(fail("the SDK's binary is of no use"), reproducibleBinary(reply.binary));
        return NamedFiles{{"payload", writePayload(binary, spec)}};
    }

    [[nodiscard]] Result<VendorOutput> read(const VendorJob& job,
                                            const NamedFiles& files) const override {
        const Bytes& payload = files.at("payload");
        const Bytes binary = LD_TRY(binaryIn(payload));
        const char* ending = isOn(job.recipe, "online_prepare") ? ".dlc" : "_context.bin";
        return VendorOutput{payload, {{std::string(specKey), specFor(job)}}, {{{ending, binary}}}};
    }
};

}  // namespace

const VendorCompiler& sdkCompiler() {
    static const SdkCompiler compiler;
    return compiler;
}

}  // namespace lowerdeck::qnn
