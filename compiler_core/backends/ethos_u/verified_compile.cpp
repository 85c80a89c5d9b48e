#include <climits>
#include <nlohmann/json.hpp>
#include <numeric>

#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/backends/ethos_u/verifier.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

/// Vela's report names operators by their place in the file that it read, which had more of them.
Bytes renumbered(const Bytes& report, const TosaFile& file, const DelegateCall& call) {
    nlohmann::json result = nlohmann::json::parse(report.text());
    for (nlohmann::json& layer : result.at("layers")) {
        if (layer.at("operator").is_null()) continue;
        const ValueId node = file.operators.at(layer["operator"]).node;
        layer["operator"] = std::ranges::find(call.operators, node, &DelegateOperator::node) -
                            call.operators.begin();
    }
    return Bytes::own(result.dump());
}

class Separation {
public:
    Separation(const VendorJob& job, const VelaProcess& vela, Verifier& verifier, Barriers given,
               const Progress& progress)
        : job_(job),
          vela_(vela),
          verifier_(verifier),
          given_(std::move(given)),
          progress_(progress) {}

    /// With barriers at all seams the commands are mostly right. A fault tends to
    /// recur, so it first finds the kinds of seam that need one, and then drops what it can in a
    /// few more tries.
    Result<std::optional<NamedFiles>> search() {
        constexpr int triesForSingleSeams = 12;
        seams_ = LD_TRY(tosaWith({})).seams;
        std::map<std::pair<std::string_view, std::string_view>, Seams> byKind;
        for (std::size_t seam = 0; seam < seams_.size(); ++seam)
            byKind[{seams_[seam].maker, seams_[seam].reader}].push_back(seam);
        const std::vector kinds =
            transformed<Seams>(byKind, [](const auto& kind) { return kind.second; });
        if (kinds.empty()) return std::optional<NamedFiles>();
        if (LD_TRY(isRightWith(kinds, {}))) {
            LD_TRY(narrow(kinds, INT_MAX));
        } else if (!LD_TRY(isRightWithOneOf(kinds))) {
            return std::optional<NamedFiles>();
        }
        LD_TRY(narrow(transformed<Seams>(kept_, [](std::size_t seam) { return Seams{seam}; }),
                      triesForSingleSeams));
        return std::optional(std::move(right_));
    }

    [[nodiscard]] std::string account() const {
        std::string text;
        for (const std::size_t seam : kept_)
            text +=
                fmt::format("Kept apart: {} and {}.\n", seams_[seam].maker, seams_[seam].reader);
        return text;
    }

private:
    using Seams = std::vector<std::size_t>;

    /// All the groups together are right, and none at all is wrong. Bisection finds the last one
    /// that is needed, then the one before it, and so on.
    Result<void> narrow(const std::vector<Seams>& groups, int tries) {
        Seams needed;
        for (std::size_t enough = groups.size(); tries > 0;) {
            for (std::size_t tooFew = 0; enough - tooFew > 1; --tries) {
                const std::size_t middle = std::midpoint(tooFew, enough);
                (LD_TRY(isRightWith(std::span(groups).first(middle), needed)) ? enough : tooFew) =
                    middle;
            }
            appendRange(needed, groups[--enough]);
            if (enough == 0 || LD_TRY(isRightWith({}, needed))) break;
            --tries;
        }
        return {};
    }

    /// A barrier can run into a fault of its own.
    Result<bool> isRightWithOneOf(const std::vector<Seams>& groups) {
        for (const Seams& group : groups) {
            if (LD_TRY(isRightWith({}, group))) return true;
        }
        return false;
    }

    [[nodiscard]] Result<TosaFile> tosaWith(std::vector<std::size_t> seams) const {
        const Partition& partition = job_.plan.partitions[job_.call.partition];
        return lowerToTosa(*partition.backend, job_.plan.graph, partition, job_.recipe,
                           {given_.atKnownFaults, std::move(seams)});
    }

    Result<bool> isRightWith(std::span<const Seams> groups, Seams seams) {
        LD_TRY(progress_.report("Finding the operators that Vela fuses wrongly"));
        for (const Seams& group : groups) appendRange(seams, group);
        std::ranges::sort(seams);
        const TosaFile file = LD_TRY(tosaWith(seams));
        VelaProcess::Outcome outcome = LD_TRY(vela_.compile(file.bytes));
        if (outcome.refusal) return false;
        if (LD_TRY(verifier_.differenceOf(outcome.files))) return false;
        kept_ = std::move(seams);
        right_ = std::move(outcome.files);
        right_["result.json"] = renumbered(right_["result.json"], file, job_.call);
        return true;
    }

    const VendorJob& job_;
    const VelaProcess& vela_;
    Verifier& verifier_;
    Barriers given_;
    const Progress& progress_;
    std::vector<Seam> seams_;
    Seams kept_;  // by the last try that was right
    NamedFiles right_;
};

}  // namespace

Result<NamedFiles> compileVerified(const VendorJob& job, const VelaProcess& vela,
                                   const Barriers& given, const Progress& progress) {
    const Bytes& tosa = job.call.source.value().pieces.front();
    Verifier verifier(job.plan.graph, job.plan.partitions[job.call.partition], tosa, vela.tools,
                      vela.stop);
    auto [files, refusal] = LD_TRY(vela.compile(tosa));
    if (refusal) return blameRefusal(job, vela, *refusal, progress);
    LD_TRY(progress.report("Verifying Vela's commands"));
    Separation separation(job, vela, verifier, given, progress);
    if (const std::optional<std::string> difference = LD_TRY(verifier.differenceOf(files))) {
        std::optional<NamedFiles> mended = LD_TRY(separation.search());
        if (!mended) return blameDifference(job, vela, *difference, progress);
        files = *std::move(mended);
    }
    files["_verification.txt"] = Bytes::own(fmt::format(
        "Inputs on which the simulated commands equal the TOSA reference model: {}.\n{}",
        verifier.samplesCompared(), separation.account()));
    return std::move(files);
}

}  // namespace lowerdeck::ethos_u
