#include "compiler_core/backends/neutron/kernel_calls.h"

#include <algorithm>
#include <map>
#include <set>

#include "compiler_core/base/text.h"

// The converter groups operators into numbered subgraphs. Its text says three things about them:
//
//     NeutronOperator "subgraph_001":      the kernels of each, in the order that they run
//         Kernels:
//             Conv2DStandardV2
//     CALLARGS Conv2DStandardV2 @() {      each call, with repeats and helpers of its own
//     Name: subgraph_001                   the tensors of each
//         Inputs:
//             [0]: input.0
//         Outputs:
//             [0]: conv2d.3
//         Tensors:

namespace lowerdeck::neutron {
namespace {

using Names = std::vector<std::string_view>;
using Owner = std::optional<std::size_t>;

struct Group {
    Names kernels;
    Names inputs;
    Names outputs;
};

struct Listing {
    std::map<std::string_view, Group> groups;  // by name
    Names order;                               // of those that have kernels
    Names calls;
};

std::string_view firstWord(std::string_view text) {
    text = trimmed(text);
    return text.substr(0, text.find_first_of(" \t\""));
}

std::optional<std::string_view> wordAfter(std::string_view line, std::string_view marker) {
    const std::size_t at = line.find(marker);
    if (at == std::string_view::npos) return {};
    return firstWord(line.substr(at + marker.size()));
}

Listing parse(std::string_view log) {
    Listing listing;
    Group* group = nullptr;
    Names* list = nullptr;  // that the following lines add to
    for (std::string_view line : split(log, '\n')) {
        line = trimmed(line);
        const bool inKernels = group != nullptr && list == &group->kernels;
        if (const auto kernel = wordAfter(line, "CALLARGS ")) {
            listing.calls.push_back(*kernel);
        } else if (const auto name = wordAfter(line, "NeutronOperator \"")) {
            if (!isAmong(*name, listing.order)) listing.order.push_back(*name);
            group = &listing.groups[*name];
            list = nullptr;
        } else if (line.starts_with("Name: subgraph_")) {
            group = &listing.groups[wordAfter(line, "Name:").value()];
            list = nullptr;
        } else if (group == nullptr) {
            continue;
        } else if (line == "Kernels:") {
            list = &(group->kernels = {});
        } else if (line == "Inputs:") {
            list = &(group->inputs = {});
        } else if (line == "Outputs:") {
            list = &(group->outputs = {});
        } else if (line == "Tensors:" ||
                   (inKernels && (line.empty() || line[0] == '=' || firstWord(line) != line))) {
            group = nullptr;
            list = nullptr;
        } else if (inKernels) {
            list->push_back(line);
        } else if (const auto tensor = wordAfter(line, "]:"); tensor && list != nullptr) {
            list->push_back(*tensor);
        }
    }
    return listing;
}

/// The operator that writes one of the group's outputs. A reshape that the group took in at its end
/// is not what the time goes to.
Owner writerOf(const Group& group, const TfliteFile& source) {
    Names wanted = group.outputs;
    Owner found;
    for (std::size_t i = source.operators.size(); i-- > 0;) {
        const FileOperator& op = source.operators[i];
        if (!isAmong(op.outputs[0].name, wanted)) continue;
        found = i;
        if (op.code != "RESHAPE" || isAmong(op.inputs[0].name, group.inputs)) break;
        wanted = {op.inputs[0].name};
    }
    return found;
}

/// The operator that reads the group's inputs, if only one does.
Owner soleReaderOf(const Group& group, const TfliteFile& source) {
    Owner found;
    for (std::size_t i = 0; i < source.operators.size(); ++i) {
        const auto isRead = [&](const FileTensor& input) {
            return isAmong(input.name, group.inputs);
        };
        if (std::ranges::none_of(source.operators[i].inputs, isRead)) continue;
        if (found) return {};
        found = i;
    }
    return found;
}

/// For each group in order. One whose output has a name of the converter's own belongs to the
/// operator that reads its input, or else prepares the work of the next group that reads it.
std::vector<Owner> ownersOf(const Listing& listing, const TfliteFile& source) {
    std::vector<Owner> owners(listing.order.size());
    for (std::size_t i = owners.size(); i-- > 0;) {
        const Group& group = listing.groups.at(listing.order[i]);
        owners[i] = writerOf(group, source);
        if (!owners[i]) owners[i] = soleReaderOf(group, source);
        for (std::size_t next = i + 1; !owners[i] && next < owners.size(); ++next) {
            const Names& inputs = listing.groups.at(listing.order[next]).inputs;
            if (std::ranges::find_first_of(inputs, group.outputs) == inputs.end()) continue;
            owners[i] = owners[next];
            break;
        }
    }
    return owners;
}

}  // namespace

std::vector<Owner> operatorsOfKernelCalls(std::string_view log, const TfliteFile& source) {
    const Listing listing = parse(log);
    const std::vector<Owner> owners = ownersOf(listing, source);
    Names kernels;
    std::vector<Owner> expected;
    for (std::size_t i = 0; i < owners.size(); ++i) {
        const Names& own = listing.groups.at(listing.order[i]).kernels;
        appendRange(kernels, own);
        expected.resize(kernels.size(), owners[i]);
    }
    if (listing.calls.empty()) return expected;

    // Helpers are no operator's. Among the rest, a kernel may be called several times in a row.
    const std::set known(kernels.begin(), kernels.end());
    std::vector<std::size_t> calls;
    for (std::size_t i = 0; i < listing.calls.size(); ++i) {
        if (known.contains(listing.calls[i])) calls.push_back(i);
    }
    std::vector<Owner> tied(listing.calls.size());
    auto call = calls.begin();
    for (auto kernel = kernels.begin(); kernel != kernels.end();) {
        const auto differs = [&](std::string_view name) { return name != *kernel; };
        const auto planned = std::find_if(kernel, kernels.end(), differs) - kernel;
        const auto end = std::find_if(call, calls.end(),
                                      [&](std::size_t i) { return differs(listing.calls[i]); });
        if (end - call < planned) return {};
        const std::span run = std::span(expected).subspan(kernel - kernels.begin(), planned);
        const bool oneOwner = std::ranges::count(run, run[0]) == planned;
        for (std::ptrdiff_t i = 0; (oneOwner || end - call == planned) && i < end - call; ++i)
            tied[call[i]] = run[oneOwner ? 0 : i];
        kernel += planned;
        call = end;
    }
    return call == calls.end() ? tied : std::vector<Owner>();
}

}  // namespace lowerdeck::neutron
