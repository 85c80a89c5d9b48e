#include "compiler_core/program/weights_file.h"

#include <program/flat_tensor_generated.h>

#include "compiler_core/program/extended_header.h"

namespace lowerdeck {

void WeightsFile::add(const std::string& key, const Bytes& data, std::optional<TensorType> type) {
    entries_[key] = {segments_.share(data), std::move(type)};
}

std::vector<Bytes> WeightsFile::pieces() const {
    namespace ft = flat_tensor_flatbuffer;
    flatbuffers::FlatBufferBuilder fb;
    std::vector<flatbuffers::Offset<ft::NamedData>> named;
    for (const auto& [key, entry] : entries_) {
        flatbuffers::Offset<ft::TensorLayout> layout;
        if (const std::optional<TensorType>& type = entry.type) {
            const Shape order = type->dimOrder();
            const std::vector<std::int32_t> sizes(type->shape.begin(), type->shape.end());
            const std::vector<std::uint8_t> dimOrder(order.begin(), order.end());
            layout = ft::CreateTensorLayoutDirect(
                fb, static_cast<executorch_flatbuffer::ScalarType>(type->dtype), &sizes, &dimOrder);
        }
        named.push_back(ft::CreateNamedDataDirect(fb, key.c_str(), entry.segment, layout));
    }
    std::vector<flatbuffers::Offset<ft::DataSegment>> segments;
    for (const auto& [offset, size] : segments_.extents())
        segments.push_back(ft::CreateDataSegment(fb, offset, size));
    ft::FinishFlatTensorBuffer(fb, ft::CreateFlatTensorDirect(fb, 0, &segments, &named));

    struct Header {
        std::array<char, 4> magic{'F', 'H', '0', '1'};
        std::uint32_t length = 40;  // without the padding
        std::uint64_t tablesOffset = sizeof(Header);
        std::uint64_t tablesSize = 0;
        std::uint64_t segmentBase = 0;
        std::uint64_t segmentBytes = 0;
        std::uint64_t padding = 0;
    };
    const Header header{.tablesSize = fb.GetSize(),
                        .segmentBase = alignUp(sizeof(Header) + fb.GetSize(), BlockList::alignment),
                        .segmentBytes = segments_.size()};
    std::vector<Bytes> pieces{withExtendedHeader(fb, header)};
    appendRange(pieces, segments_.pieces());
    pieces.push_back(Bytes::zeros(BlockList::alignment));  // kernels may read a little past the end
    return pieces;
}

}  // namespace lowerdeck
