#include "device_connectors/runner/plugins/litert/reshapes.h"

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <stdexcept>

namespace lowerdeck::litert {
namespace {

using flatbuffers::Table;
using flatbuffers::uoffset_t;
using Tables = flatbuffers::Vector<flatbuffers::Offset<Table>>;
using Numbers = flatbuffers::Vector<std::int32_t>;

// The positions of fields in TFLite's tables.
constexpr int modelCodes = 1;
constexpr int modelSubgraphs = 2;
constexpr int subgraphOutputs = 2;
constexpr int subgraphOperators = 3;
constexpr int operatorCodeIndex = 0;
constexpr int operatorOutputs = 2;
constexpr int shortCode = 0;
constexpr std::int8_t reshapeCode = 22;

flatbuffers::voffset_t field(int position) {
    return flatbuffers::FieldIndexToOffset(position);
}

/// One that holds the item at `index`.
template <typename List>
const List& listOf(const Table& table, int position, uoffset_t index = 0) {
    const auto* list = table.GetPointer<const List*>(field(position));
    if (list == nullptr || index >= list->size())
        throw std::runtime_error("the file is incomplete");
    return *list;
}

}  // namespace

GuardedFile withReshapesAsOutputs(std::span<const std::byte> file) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(file.data());
    const Table& model = *flatbuffers::GetRoot<Table>(start);
    const Table& subgraph = *listOf<Tables>(model, modelSubgraphs)[0];
    const auto& own = listOf<Numbers>(subgraph, subgraphOutputs);
    std::vector<std::int32_t> outputs(own.begin(), own.end());
    for (const Table* op : listOf<Tables>(subgraph, subgraphOperators)) {
        const auto index = op->GetField<uoffset_t>(field(operatorCodeIndex), 0);
        const Table& code = *listOf<Tables>(model, modelCodes, index)[index];
        if (code.GetField<std::int8_t>(field(shortCode), 0) != reshapeCode) continue;
        const std::int32_t result = listOf<Numbers>(*op, operatorOutputs)[0];
        if (std::ranges::count(outputs, result) == 0) outputs.push_back(result);
    }

    // The longer list goes after the end, where the subgraph's offset can reach it.
    constexpr std::size_t word = sizeof(uoffset_t);
    GuardedFile guarded{{start, start + file.size()}, outputs.size() - own.size()};
    const std::size_t list = (file.size() + word - 1) / word * word;
    guarded.bytes.resize(list + word * (1 + outputs.size()));
    const auto put = [&](std::size_t at, std::size_t number) {
        flatbuffers::WriteScalar(&guarded.bytes[at], static_cast<uoffset_t>(number));
    };
    const std::size_t pointer = subgraph.GetAddressOf(field(subgraphOutputs)) - start;
    put(pointer, list - pointer);
    put(list, outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) put(list + word * (1 + i), outputs[i]);
    return guarded;
}

}  // namespace lowerdeck::litert
