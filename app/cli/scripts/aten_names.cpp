#include "app/cli/scripts/aten_names.h"

#include <algorithm>
#include <map>

namespace lowerdeck::cli {
namespace {

using Names = std::vector<std::string>;

/// Core ATen's names where ours differ. Other operators go by their nodes' ATen calls.
const std::map<std::string_view, std::string_view> coreNames{
    {"relu6", "hardtanh.default"},
    {"batch_norm", "_native_batch_norm_legit_no_training.default"},
    {"adaptive_avg_pool2d", "_adaptive_avg_pool2d.default"},
    {"pad", "constant_pad_nd.default"},
    {"view", "view_copy.default"},
    {"reshape", "view_copy.default"},
    {"flatten", "view_copy.default"},
    {"unflatten", "view_copy.default"},
    {"permute", "permute_copy.default"},
    {"transpose", "permute_copy.default"},
    {"t", "permute_copy.default"},
    {"slice", "slice_copy.Tensor"},
    {"select", "select_copy.int"},
    {"expand", "expand_copy.default"},
    {"squeeze", "squeeze_copy.dims"},
    {"unsqueeze", "unsqueeze_copy.default"},
    {"split", "split_with_sizes_copy.default"},
    {"chunk", "split_with_sizes_copy.default"},
};

/// "aten.add.Tensor" for "aten::add.Tensor", and "aten.relu.default" for "aten::relu".
std::string dotted(std::string op) {
    if (op.find('.') == std::string::npos) op += ".default";
    const std::size_t colons = op.find("::");
    return colons == std::string::npos ? op : op.replace(colons, 2, ".");
}

bool isZero(const Tensor* tensor) {
    return tensor != nullptr && std::ranges::all_of(tensor->bytes().span(),
                                                    [](std::byte b) { return b == std::byte{}; });
}

/// Elementwise operators and views are left out, since larger operators decompose into them too.
void addAtenNames(const Graph& graph, const Node& node, Names& names) {
    if (node.is<Linear>()) {
        // A linear layer with no bias has one of zeros here.
        names.emplace_back(isZero(graph.constant(node.bias())) ? "aten.mm.default"
                                                               : "aten.addmm.default");
    } else if (node.is<MatMul>()) {
        names.emplace_back(node.type.rank() == 2 ? "aten.mm.default" : "aten.bmm.default");
    } else if (!node.has(OpTrait::Elementwise | OpTrait::View) && !node.is<FakeQuantize>()) {
        for (const AtenCall& call : toAten(graph, node).calls) {
            const bool helps = call.op == "aten::reshape" || call.op == "aten::clamp" ||
                               call.op == "aten::permute" || call.op == "aten::constant_pad_nd" ||
                               call.op == "aten::slice.Tensor";
            if (!helps) names.push_back(dotted(call.op));
        }
    }
}

Names ownNames(const Origin& origin) {
    // An in-place operator goes by the name of its plain twin.
    const std::string& target = origin.target;
    Names names{fmt::format("{}.{}.{}", target.substr(0, target.find('.')), origin.kind,
                            target.substr(target.rfind('.') + 1))};
    if (const auto core = coreNames.find(origin.kind); core != coreNames.end()) {
        names.push_back(fmt::format("aten.{}", core->second));
    }
    return names;
}

}  // namespace

Origins nodesNamed(const Model& model, const std::function<bool(const std::string&)>& matches) {
    std::map<const Origin*, Names> names;
    for (const OriginPtr& origin : model.origins) names[origin.get()] = ownNames(*origin);
    for (const Node& node : model.graph.nodes) {
        if (!node.origins.empty()) addAtenNames(model.graph, node, names[node.origins[0].get()]);
    }
    Origins found;
    for (const OriginPtr& origin : model.origins) {
        if (std::ranges::any_of(names[origin.get()], matches)) found.push_back(origin);
    }
    return found;
}

void holdBack(const Origins& nodes, Recipe& recipe) {
    for (const OriginPtr& origin : nodes) {
        const Rule rule{.match = "node:" + origin->name, .delegate = false};
        std::erase(recipe.rules, rule);
        recipe.rules.push_back(rule);
    }
}

}  // namespace lowerdeck::cli
