#include "device_connectors/runner/plugins/ethos_u/npu/weight_codec.h"

#include <algorithm>
#include <bit>

namespace lowerdeck::npu {
namespace {

/// Lowest bit first.
class BitReader {
public:
    explicit BitReader(ConstMemory bytes) : bytes_(bytes) {}

    [[nodiscard]] std::int64_t left() const { return 8 * std::ssize(bytes_) - position_; }
    void skip(std::int64_t count) { position_ += count; }
    void align() { position_ = (position_ + 7) / 8 * 8; }

    int take(int count) {
        if (count > left()) throw Fault("a stream of weights is cut short");
        std::uint32_t word = 0;
        const std::byte* from = bytes_.data() + position_ / 8;
        if (left() >= 32) [[likely]] {
            std::memcpy(&word, from, sizeof word);
        } else {
            std::memcpy(&word, from, (left() + 7) / 8);
        }
        word >>= position_ % 8;
        position_ += count;
        return static_cast<int>(word & ((1U << count) - 1));
    }

private:
    ConstMemory bytes_;
    std::int64_t position_ = 0;
};

/// The sign is the lowest bit.
std::int16_t unfolded(int code) {
    return static_cast<std::int16_t>((code & 1) != 0 ? -(code >> 1) : code >> 1);
}

struct Palette {
    int directOffset = 0;
    int size = 0;
    int bits = 0;
    std::array<int, 32> entries{};

    void read(BitReader& reader) {
        directOffset = reader.take(5);
        size = reader.take(5);
        if (size > 0) ++size;
        bits = reader.take(3) + 2;
        for (int i = 0; i < size; ++i) entries[i] = reader.take(bits);
    }

    [[nodiscard]] std::int16_t weightOf(int index) const {
        return unfolded(index < size ? entries[index] : index - size + directOffset);
    }
};

/// Rice codes come in chunks: the quotients of one, and then the remainders of the one before.
struct RiceCodes {
    std::size_t wanted = 0;
    int remainderBits = 0;
    std::vector<int> values;
    std::size_t complete = 0;
    int quotient = 0;  // of a code that goes on in the next chunk

    [[nodiscard]] bool wantsMore() const { return values.size() < wanted; }
    void endQuotient() {
        values.push_back(quotient);
        quotient = 0;
    }
    void readRemainders(BitReader& reader, std::size_t end) {
        for (; complete < std::min(end, wanted); ++complete)
            values[complete] = (values[complete] << remainderBits) + reader.take(remainderBits);
    }
};

struct Slice {
    RiceCodes indices;
    RiceCodes zeroRuns;        // none are wanted if zeros are coded as other weights are
    bool isPlain = false;      // it has only remainders
    bool isTruncated = false;  // no quotient exceeds 2

    void read(BitReader& reader) {
        const bool hasRuns = zeroRuns.wanted > 0;
        indices.values.reserve(indices.wanted);
        for (bool more = true; more;) {
            const std::size_t indicesBefore = indices.values.size();
            const std::size_t runsBefore = zeroRuns.values.size();
            // Neither kind may get far ahead of the other.
            const bool takesIndices =
                indices.wantsMore() && (!hasRuns || indicesBefore < runsBefore + 8);
            const bool takesRuns = zeroRuns.wantsMore() && indicesBefore >= runsBefore;
            const int firstBits = takesIndices && !isPlain ? reader.take(12) : 0;
            if (takesRuns) readRunQuotients(reader);
            if (takesIndices) readIndexQuotients(reader, firstBits);
            indices.readRemainders(reader, indicesBefore);
            zeroRuns.readRemainders(reader, runsBefore);
            more = takesIndices || takesRuns;
        }
        if (indices.wantsMore() || zeroRuns.wantsMore())
            throw Fault("a stream of weights is damaged");
    }

    void readRunQuotients(BitReader& reader) {
        const int count = zeroRuns.remainderBits < 3 ? 12 : 8;
        const int unary = reader.take(count);
        for (int i = 0; i < count; ++i) {
            if ((unary >> i & 1) != 0) {
                ++zeroRuns.quotient;
            } else {
                zeroRuns.endQuotient();
            }
        }
    }

    /// Each place adds 0, 1 or 2 to a quotient. It has a second bit if its first is set.
    void readIndexQuotients(BitReader& reader, int firstBits) {
        const int places = isPlain && indices.remainderBits > 5 ? 8 : 12;
        int secondBits = reader.take(std::popcount(static_cast<unsigned>(firstBits)));
        for (int i = 0; i < places && indices.wantsMore(); ++i) {
            const int first = firstBits >> i & 1;
            const int second = secondBits & first;
            secondBits >>= first;
            indices.quotient += first + second;
            if (second == 0 || isTruncated) indices.endQuotient();
        }
    }
};

}  // namespace

std::vector<std::int16_t> decodeWeights(ConstMemory stream, std::size_t limit) {
    constexpr int noRuns = 6;
    constexpr int endOfSection = 7;
    constexpr int plain = 7;
    BitReader reader(stream);
    Palette palette;
    std::vector<std::int16_t> weights;
    const auto addZeros = [&](int count) {
        if (count > 0 && weights.size() < limit)
            weights.resize(std::min(limit, weights.size() + count));
    };
    while (reader.left() > 3 && weights.size() < limit) {
        const int runBits = reader.take(3);
        if (runBits == endOfSection) {
            reader.align();
            continue;
        }
        const std::size_t count = reader.take(15) + 1;
        const int indexBits = reader.take(3);
        Slice slice{{count, indexBits}, {0, runBits}, indexBits == plain, reader.take(1) != 0};
        const bool isNewPalette = reader.take(1) != 0;
        if (isNewPalette) palette.read(reader);
        if (slice.isPlain)
            slice.indices.remainderBits = palette.size > 0
                                              ? static_cast<int>(std::bit_width(palette.size - 1U))
                                              : palette.bits;
        const bool hasRuns = runBits != noRuns;
        if (hasRuns) slice.zeroRuns.wanted = count + (isNewPalette ? 1 : 0);
        slice.read(reader);

        auto run = slice.zeroRuns.values.begin();
        if (hasRuns && isNewPalette) addZeros(*run++);
        for (const int index : slice.indices.values) {
            weights.push_back(palette.weightOf(index));
            if (hasRuns) addZeros(*run++);
        }
    }
    return weights;
}

std::vector<std::int16_t> decodeFastWeights(ConstMemory stream) {
    BitReader reader(stream);
    const bool isRaw = reader.take(1) != 0;
    const bool isSmall = reader.take(1) != 0;
    reader.skip(102);
    const auto offset = static_cast<std::int8_t>(reader.take(8));
    std::array<std::int16_t, 16> palette{};
    for (std::int16_t& entry : palette) entry = unfolded(reader.take(9));
    const int indexBits = isSmall ? 2 : 4;
    const int bits = isRaw ? 8 : indexBits;
    std::vector<std::int16_t> weights(reader.left() / bits);
    for (std::int16_t& weight : weights) {
        const int code = reader.take(bits);
        weight = isRaw ? static_cast<std::int16_t>(static_cast<std::int8_t>(code) - offset)
                       : palette[code];
    }
    return weights;
}

}  // namespace lowerdeck::npu
