#include "compiler_core/import/onnx/proto.h"

#include <protozero/pbf_reader.hpp>

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/builder/refusal.h"

namespace lowerdeck::importing::onnx {

Proto::Proto(Bytes bytes) : bytes_(std::move(bytes)) {
    using protozero::pbf_wire_type;
    protozero::pbf_reader reader(reinterpret_cast<const char*>(bytes_.data()), bytes_.size());
    try {
        while (reader.next()) {
            Entry& entry = entries_.emplace_back(Entry{static_cast<int>(reader.tag())});
            if (reader.wire_type() == pbf_wire_type::varint) {
                entry.number = reader.get_int64();
            } else if (reader.wire_type() == pbf_wire_type::length_delimited) {
                const protozero::data_view view = reader.get_view();
                entry.content = {view.data(), view.size()};
            } else {
                const std::size_t before = reader.length();
                reader.skip();
                entry.content =
                    bytes_.text().substr(bytes_.size() - before, before - reader.length());
            }
        }
    } catch (const protozero::exception&) {
        throw Refused(fail("the file is truncated or damaged"));
    }
}

Bytes Proto::contentOf(const Entry& entry) const {
    return entry.content.empty()
               ? Bytes()
               : bytes_.slice(entry.content.data() - bytes_.text().data(), entry.content.size());
}

bool Proto::has(int field) const {
    return isAmong(field, entries_, &Entry::field);
}

Bytes Proto::bytes(int field) const {
    const auto found = std::ranges::find(entries_, field, &Entry::field);
    return found == entries_.end() ? Bytes() : contentOf(*found);
}

std::int64_t Proto::integer(int field) const {
    const auto found = std::ranges::find(entries_, field, &Entry::field);
    return found == entries_.end() ? 0 : found->number.value_or(0);
}

std::vector<std::string> Proto::texts(int field) const {
    std::vector<std::string> all;
    for (const Entry& entry : entries_) {
        if (entry.field == field) all.emplace_back(entry.content);
    }
    return all;
}

std::vector<Proto> Proto::messages(int field) const {
    std::vector<Proto> all;
    for (const Entry& entry : entries_) {
        if (entry.field == field) all.emplace_back(contentOf(entry));
    }
    return all;
}

Shape Proto::integers(int field) const {
    Shape all;
    for (const Entry& entry : entries_) {
        if (entry.field != field) continue;
        if (entry.number) all.push_back(*entry.number);
        for (const char* at = entry.content.begin(); at != entry.content.end();)
            all.push_back(
                static_cast<std::int64_t>(protozero::decode_varint(&at, entry.content.end())));
    }
    return all;
}

Bytes Proto::reals(int field) const {
    std::string all;
    for (const Entry& entry : entries_) {
        if (entry.field == field) all += entry.content;
    }
    return Bytes::own(std::move(all));
}

std::string Proto::valueFor(int field, std::string_view key) const {
    for (const Proto& entry : messages(field)) {
        if (entry.text(fields::StringStringEntryProto::key) == key)
            return entry.text(fields::StringStringEntryProto::value);
    }
    return {};
}

}  // namespace lowerdeck::importing::onnx
