// translations: all
#include "compiler_core/backends/ethos_u/payload.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck::ethos_u {
namespace {

constexpr std::size_t alignment = 16;
constexpr std::string_view firstBlock = "vela_bin_stream";
constexpr std::string_view lastBlock = "vela_end_stream";

struct BlockHead {
    std::array<char, 16> name{};
    std::uint32_t size = 0;
    std::uint8_t external = 0;  // if 1, the data is a key into the program's named data
    std::array<std::uint8_t, 11> reserved{};
};
static_assert(sizeof(BlockHead) == 32 && sizeof(ScratchTensor) == 36);

template <typename Plain>
Bytes bytesOf(const Plain& plain) {
    return Bytes::copyOf(std::as_bytes(std::span(&plain, 1)));
}

Bytes tensorList(const std::vector<ScratchTensor>& tensors) {
    return Bytes::join(
        std::array{bytesOf(static_cast<std::int32_t>(tensors.size())), Bytes::own(tensors)});
}

Result<std::string> describeTensors(const Bytes& data) {
    const auto count = numberAt<std::uint32_t>(data, 0);
    const auto list = checkedSlice(data, sizeof count, count * sizeof(ScratchTensor));
    if (!list) return fail("its list of {} tensors is cut short", count);
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < list->size(); at += sizeof(ScratchTensor)) {
        ScratchTensor tensor;
        std::memcpy(&tensor, list->data() + at, sizeof tensor);
        Shape shape(tensor.shape.begin(), tensor.shape.end());
        while (shape.size() > 1 && shape.front() == 1) shape.erase(shape.begin());
        texts.push_back(fmt::format("{} of {}-byte elements at {}", toString(shape),
                                    tensor.elementBytes, tensor.offset));
    }
    return texts.empty() ? "none" : joined(texts, "; ");
}

Result<void> addBlock(DelegateContents& contents, const std::string& name, const Bytes& data) {
    if (name == "scratch_size") {
        contents.scratchBytes = numberAt<std::uint32_t>(data, 0);
        contents.facts.emplace_back("Scratch", fmt::format("{} bytes", contents.scratchBytes));
    } else if (name == "inputs" || name == "outputs") {
        std::string tensors = LD_TRY(describeTensors(data));
        contents.facts.emplace_back("Block " + name, std::move(tensors));
    } else if (name != firstBlock && name != lastBlock) {
        contents.facts.emplace_back("Block " + name, fmt::format("{} bytes", data.size()));
    }
    return {};
}

}  // namespace

Bytes writePayload(const Payload& payload) {
    std::vector<Bytes> pieces;
    const auto append = [&](std::string_view name, const Bytes& data) {
        BlockHead head{.size = static_cast<std::uint32_t>(data.size())};
        std::ranges::copy(name, head.name.begin());
        pieces.insert(pieces.end(), {bytesOf(head), data,
                                     Bytes::zeros(alignUp(data.size(), alignment) - data.size())});
    };
    append(firstBlock, {});
    append("cmd_data", payload.commands);
    append("weight_data", payload.weights);
    append("scratch_size", bytesOf(payload.scratchBytes));
    append("inputs", tensorList(payload.inputs));
    append("outputs", tensorList(payload.outputs));
    append(lastBlock, {});
    return Bytes::join(pieces);
}

Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData) {
    if (!hasMagic(payload, 0, firstBlock)) return fail("it does not start as Vela's streams do");
    DelegateContents contents;
    std::string name;
    for (std::size_t at = 0; name != lastBlock;) {
        const std::optional<Bytes> stored = checkedSlice(payload, at, sizeof(BlockHead));
        if (!stored) return fail("it ends before its last block");
        BlockHead head;
        std::memcpy(&head, stored->data(), sizeof head);
        name.assign(head.name.begin(), std::ranges::find(head.name, '\0'));
        at += sizeof head;
        std::optional<Bytes> data = checkedSlice(payload, at, head.size);
        if (!data) return fail("its block '{}' is cut short", name);
        if (head.external == 0) {
            if (name == "weight_data") contents.weights = {at, data->size()};
            LD_TRY(addBlock(contents, name, *data));
        } else if (const auto found = namedData.find(std::string(data->text()));
                   found != namedData.end()) {
            LD_TRY(addBlock(contents, name, found->second));
        } else {
            contents.facts.emplace_back("Block " + name, "in a separate file");
        }
        at += alignUp(head.size, alignment);
    }
    return contents;
}

}  // namespace lowerdeck::ethos_u
