// One function, `transfer`, walks the answers for both writing and reading. Whole numbers are
// zigzag varints, and a sample's name shares its start with the one before.

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/metrics/answers.h"

namespace lowerdeck {
namespace {

constexpr std::int64_t formatVersion = 2;

struct Writer {
    std::string bytes;

    template <typename T>
    void whole(const T& value) {
        const auto number = static_cast<std::int64_t>(value);
        auto rest =
            static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63);
        for (; rest >= 128; rest >>= 7U) bytes += static_cast<char>(rest | 128U);
        bytes += static_cast<char>(rest);
    }
    template <typename T>
    void raw(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    template <typename List>
    void size(const List& list) {
        whole(list.size());
    }
    void text(const std::string& value, std::string_view before = {}) {
        const auto shared = std::ranges::mismatch(value, before).in1 - value.begin();
        whole(shared);
        whole(std::ssize(value) - shared);
        bytes.append(value, shared);
    }
};

/// Yields zeros once it has failed.
struct Reader {
    std::string_view rest;
    bool failed = false;

    std::string_view take(std::size_t count) {
        failed |= count > rest.size();
        if (failed) return {};
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
    template <typename T>
    void whole(T& value) {
        std::uint64_t bits = 0;
        std::uint8_t byte = 128;
        for (unsigned shift = 0; byte >= 128 && shift < 64; shift += 7) {
            raw(byte);
            bits |= std::uint64_t{byte & 127U} << shift;
        }
        value = static_cast<T>(bits >> 1U ^ (0 - (bits & 1U)));
    }
    template <typename T>
    void raw(T& value) {
        value = {};
        std::ranges::copy(take(sizeof value), reinterpret_cast<char*>(&value));
    }
    /// Each item takes a byte at least.
    template <typename List>
    void size(List& list) {
        std::size_t count = 0;
        whole(count);
        failed |= count > rest.size();
        list.resize(failed ? 0 : count);
    }
    void text(std::string& value, std::string_view before = {}) {
        std::size_t shared = 0;
        std::size_t own = 0;
        whole(shared);
        whole(own);
        value = std::string(before.substr(0, shared)).append(take(own));
    }
};

void transferMask(auto& stream, auto& mask) {
    stream.whole(mask.width);
    stream.size(mask.stretches);
    for (auto& stretch : mask.stretches) {
        stream.whole(stretch.value);
        stream.whole(stretch.length);
    }
}

void transferBoxes(auto& stream, auto& row) {
    stream.raw(row.input);
    stream.size(row.objects);
    for (auto& object : row.objects) {
        stream.raw(object.box);
        stream.whole(object.label);
        stream.whole(object.kind);
    }
    stream.size(row.detections);
    for (auto& detection : row.detections) {
        stream.raw(detection.score);
        stream.whole(detection.label);
        stream.whole(detection.hits);
        stream.whole(detection.ignored);
        if (detection.score >= faintScore) stream.raw(detection.box);
    }
}

void transferRow(auto& stream, auto& row, Task task) {
    if (task == Task::Detection) {
        transferBoxes(stream, row);
        return;
    }
    if (isMeasured(task) || task == Task::Embedding) stream.raw(row.againstFloat);
    if (isMeasured(task)) {
        stream.raw(row.againstTarget);
        return;
    }
    if (answersWithMasks(task)) {
        stream.size(row.pixels);
        for (auto& cell : row.pixels) {
            stream.whole(cell.label);
            stream.whole(cell.answer);
            stream.whole(cell.count);
        }
        transferMask(stream, row.mask);
        transferMask(stream, row.labelMask);
        return;
    }
    stream.whole(row.label);
    stream.whole(row.answer);
    task == Task::Reconstruction ? stream.raw(row.error) : stream.whole(row.rank);
}

void transfer(auto& stream, auto& answers, std::int64_t version) {
    stream.whole(answers.task);
    stream.whole(answers.labelled);
    stream.whole(answers.besideFloat);
    bool hasClips =
        std::ranges::any_of(answers.samples, [](const AnsweredSample& it) { return it.calls > 1; });
    if (version > 1) {
        stream.whole(hasClips);
        stream.whole(answers.spotsKeywords);
        stream.raw(answers.pictureRange);
    }
    stream.whole(answers.classes);
    stream.raw(answers.model);
    stream.size(answers.classNames);
    for (auto& name : answers.classNames) stream.text(name);
    stream.size(answers.samples);
    std::string_view before;
    for (auto& sample : answers.samples) {
        stream.text(sample.name, before);
        before = sample.name;
        stream.raw(sample.check);
        if (hasClips) stream.whole(sample.calls);
        if (!answers.besideFloat) continue;
        stream.raw(sample.signal);
        stream.raw(sample.noise);
        stream.raw(sample.agreement);
    }
    stream.size(answers.rows);
    for (auto& row : answers.rows) transferRow(stream, row, answers.task);
    stream.text(answers.scorer);
    stream.size(answers.own);
    for (auto& [name, value] : answers.own) {
        stream.text(name);
        stream.raw(value);
    }
}

bool isSound(const SmallMask& mask) {
    std::int64_t pixels = 0;
    for (const SmallMask::Stretch& stretch : mask.stretches) {
        if (stretch.length < 1) return false;
        pixels += stretch.length;
    }
    return pixels == 0 || (mask.width > 0 && pixels % mask.width == 0 &&
                           pixels <= SmallMask::longestSide * SmallMask::longestSide);
}

/// All that the scores rely on.
bool isSound(const Answers& answers) {
    const auto fits = [&](std::int32_t label, std::int32_t answer) {
        return label >= 0 && label < answers.classes && answer >= noClass &&
               answer < answers.classes;
    };
    const auto cellFits = [&](const Confusion& cell) {
        return fits(cell.label, cell.answer) && cell.count > 0 && cell.count < 1LL << 32;
    };
    const auto rowFits = [&](const Answer& row) {
        if (answersWithMasks(answers.task)) {
            return std::ranges::all_of(row.pixels, cellFits) && isSound(row.mask) &&
                   isSound(row.labelMask);
        }
        if (!confusesClasses(answers.task)) {
            return std::ranges::none_of(row.detections,
                                        [](const Detection& it) { return std::isnan(it.score); });
        }
        return !std::isnan(row.error) && (!answers.labelled || fits(row.label, row.answer));
    };
    return answers.task <= Task::Transcripts && answers.classes >= 0 &&
           answers.classes <= maxClasses &&
           answers.rows.size() == answers.samples.size() * answers.rowsPerSample() &&
           std::ranges::all_of(answers.rows, rowFits);
}

}  // namespace

std::string pack(const Answers& answers) {
    static_assert(std::endian::native == std::endian::little);
    Writer writer;
    writer.whole(formatVersion);
    transfer(writer, answers, formatVersion);
    writer.raw(hashOf(writer.bytes));
    return toBase64(writer.bytes);
}

Result<Answers> unpackAnswers(std::string_view text) {
    if (text.empty()) return fail("it kept no answers by sample");
    const std::string bytes = fromBase64(text).value_or("");
    Reader reader{bytes};
    std::int64_t version = 0;
    reader.whole(version);
    if (version > formatVersion) return fail("its answers were kept by a newer Lowerdeck");
    Answers answers;
    transfer(reader, answers, version);
    const Hash expected =
        hashOf(std::string_view(bytes).substr(0, bytes.size() - reader.rest.size()));
    Hash stored = 0;
    reader.raw(stored);
    if (reader.failed || stored != expected || !isSound(answers)) {
        return fail("its answers by sample are damaged");
    }
    return answers;
}

}  // namespace lowerdeck
