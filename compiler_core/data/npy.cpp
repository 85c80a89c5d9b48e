#include "compiler_core/data/npy.h"

#include <cstring>
#include <limits>

#include "compiler_core/base/limits.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t versionBytes = 2;

Error damagedHeader() {
    return fail("its NumPy header is damaged");
}

/// The text of the header's dictionary from the value of `key` on.
Result<std::string_view> valueOf(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) return damagedHeader();
    return trimmed(header.substr(colon + 1));
}

Result<NumpyType> parseType(std::string_view value) {
    if (value.starts_with('[')) return fail("it holds records with named fields, not numbers");
    const std::size_t end = value.find_first_of("'\"", 1);
    if (end == std::string_view::npos) return damagedHeader();
    return NumpyType::parse(value.substr(1, end - 1));
}

Result<Shape> parseShape(std::string_view value) {
    const std::size_t end = value.find(')');
    if (!value.starts_with('(') || end == std::string_view::npos) return damagedHeader();
    Shape shape;
    for (std::string_view part : split(value.substr(1, end - 1), ',')) {
        part = trimmed(part);
        if (part.ends_with('L')) part.remove_suffix(1);  // as Python 2 wrote long integers
        if (part.empty()) continue;
        const std::optional<std::int64_t> extent = wholeNumber(part);
        if (!extent) return damagedHeader();
        shape.push_back(*extent);
    }
    if (!checkedByteSize(DType::Int64, shape)) return damagedHeader();
    return shape;
}

}  // namespace

Result<NpyArray> NpyArray::open(ByteSourcePtr source, std::size_t windowBytes) {
    if (source->size() == 0) return fail("it is empty");
    const Bytes lead = LD_TRY(source->read(0, magic.size() + versionBytes));
    if (!lead.text().starts_with(magic)) return fail("it is not in NumPy's .npy format");
    const int version = std::to_integer<int>(lead.span()[magic.size()]);
    if (version < 1 || version > 3) {
        return fail("it has version {} of the .npy format, and 1 to 3 can be read", version);
    }
    std::uint32_t length = 0;
    const auto lengthBytes =
        std::as_writable_bytes(std::span(&length, 1)).first(version == 1 ? 2 : 4);
    LD_TRY(source->readInto(lead.size(), lengthBytes));
    if (length > std::numeric_limits<std::uint16_t>::max()) return damagedHeader();
    const Bytes header = LD_TRY(source->read(lead.size() + lengthBytes.size(), length));

    NpyArray array;
    array.type_ = LD_TRY(parseType(LD_TRY(valueOf(header.text(), "descr"))));
    array.fortranOrder_ = LD_TRY(valueOf(header.text(), "fortran_order")).starts_with("True");
    const Shape shape = LD_TRY(parseShape(LD_TRY(valueOf(header.text(), "shape"))));
    if (shape.empty()) return fail("it is a single number, but axis 0 must count samples");
    array.start_ = lead.size() + lengthBytes.size() + length;
    const std::uint64_t needed = elementCount(shape) * array.type_.width;
    if (source->size() - array.start_ < needed) {
        return fail("it is cut short: shape {} needs {} bytes, and {} are there", shape, needed,
                    source->size() - array.start_);
    }
    array.rows_ = shape.front();
    array.rowShape_.assign(shape.begin() + 1, shape.end());
    if (shape.size() > limits::rank ||
        elementCount(array.rowShape_) * array.type_.width > limits::pieceBytes)
        return fail("a sample of shape {} is too large", array.rowShape_);
    array.source_ = std::move(source);
    array.windowBytes_ = windowBytes;
    return array;
}

Result<Tensor> NpyArray::row(std::size_t index) {
    const std::size_t rowBytes = elementCount(rowShape_) * type_.width;
    const bool scattered = fortranOrder_ && rowBytes > type_.width;
    const Bytes stored =
        LD_TRY(scattered ? fortranRow(index) : source_->read(start_ + index * rowBytes, rowBytes));
    return type_.decode(stored, rowShape_, fortranOrder_);
}

Result<Bytes> NpyArray::fortranRow(std::size_t index) {
    const std::size_t elements = elementCount(rowShape_);
    const std::size_t width = type_.width;
    if (index < windowStart_ || index >= windowStart_ + windowRows_) {
        const std::size_t capacity = std::max<std::size_t>(windowBytes_ / (elements * width), 1);
        windowStart_ = index / capacity * capacity;
        windowRows_ = 0;
        const std::size_t count = std::min(capacity, rows_ - windowStart_);
        window_.resize(elements * count * width);
        for (std::size_t i = 0; i < elements; ++i) {
            LD_TRY(source_->readInto(start_ + (i * rows_ + windowStart_) * width,
                                     std::span(window_).subspan(i * count * width, count * width)));
        }
        windowRows_ = count;
    }
    std::vector<std::byte> stored(elements * width);
    for (std::size_t i = 0; i < elements; ++i) {
        std::memcpy(&stored[i * width], &window_[(i * windowRows_ + index - windowStart_) * width],
                    width);
    }
    return Bytes::own(std::move(stored));
}

std::string npyHeader(DType dtype, std::size_t rows, const Shape& rowShape) {
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({:20},",
                                   numpyDescription(dtype), rows);
    for (const std::int64_t extent : rowShape) text += fmt::format(" {},", extent);
    text += ")}";
    constexpr std::size_t lead = magic.size() + versionBytes + sizeof(std::uint16_t);
    constexpr std::size_t alignment = 64;
    text.resize(alignUp(lead + text.size() + 1, alignment) - lead, ' ');
    text.back() = '\n';
    return std::string(magic) +
           std::string{1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)} +
           text;
}

}  // namespace lowerdeck
