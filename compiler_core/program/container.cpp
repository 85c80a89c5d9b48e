// translations: all
#include "compiler_core/program/container.h"

#include <program/program_generated.h>

#include <array>
#include <set>

#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck {
namespace {

namespace et = executorch_flatbuffer;

constexpr std::size_t extendedHeaderAt = 8;
constexpr std::size_t headerLengthAt = 12;
constexpr std::size_t tableBytesAt = 16;
constexpr std::size_t segmentBaseAt = 24;

/// Where parts overlap, the earlier one here has the bytes.
enum class Part : std::uint8_t {
    Header,
    Constants,
    States,
    DelegateWeights,
    DelegatePrograms,
    Tables,
    Unused,
    Padding
};

constexpr std::array partNames{
    FilePart{"header", "file header"},
    FilePart{"constants", "constants for CPU kernels"},
    FilePart{"states", "initial contents of states"},
    FilePart{"delegate_weights", "weights for delegates"},
    FilePart{"delegate_programs", "delegates' programs"},
    FilePart{"tables", "methods, values and instructions"},
    FilePart{"unused", "segment data that nothing refers to"},
    FilePart{"padding", "alignment padding"},
};

/// Counts bytes once, however many tensors or methods refer to them.
class Ledger {
public:
    explicit Ledger(const Bytes& file) : file_(file) { claim(Part::Padding, file); }

    void claim(Part part, const Bytes& range) {
        if (range.empty()) return;
        const auto start = static_cast<std::size_t>(range.data() - file_.data());
        ++changes_[start][static_cast<std::size_t>(part)];
        --changes_[start + range.size()][static_cast<std::size_t>(part)];
    }

    [[nodiscard]] std::vector<FilePart> parts() const {
        std::vector<FilePart> parts(partNames.begin(), partNames.end());
        Counts claims{};
        std::size_t position = 0;
        for (const auto& [offset, change] : changes_) {
            const auto* owner = std::ranges::find_if(claims, [](int count) { return count > 0; });
            if (owner != claims.end()) parts[owner - claims.begin()].bytes += offset - position;
            std::ranges::transform(claims, change, claims.begin(), std::plus<>());
            position = offset;
        }
        return parts;
    }

private:
    using Counts = std::array<int, partNames.size()>;

    Bytes file_;
    std::map<std::size_t, Counts> changes_;  // by offset
};

Bytes viewOf(const Bytes& file, const flatbuffers::Vector<std::uint8_t>* data) {
    if (data == nullptr) return {};
    return file.slice(reinterpret_cast<const std::byte*>(data->data()) - file.data(), data->size());
}

template <typename Vector>
bool holds(const Vector* vector, std::size_t index) {
    return vector != nullptr && index < vector->size();
}

Result<Bytes> subsegment(const Bytes& segment, const et::SubsegmentOffsets& group,
                         std::size_t index) {
    if (!holds(group.offsets(), index)) return fail("tensor data {} does not exist", index);
    const std::uint64_t offset = group.offsets()->Get(index);
    if (offset > segment.size()) return fail("tensor data {} lies outside its segment", index);
    return segment.slice(offset, segment.size() - offset);
}

}  // namespace

bool looksLikeProgram(const Bytes& start) {
    return hasMagic(start, identifierAt, "ET");
}

Result<Container> Container::open(const Bytes& file) {
    if (file.empty()) return fail("it is empty");
    if (file.size() < extendedHeaderAt || !looksLikeProgram(file)) {
        return fail("it is not an ExecuTorch program");
    }
    if (!hasMagic(file, identifierAt, et::ProgramIdentifier())) {
        return fail("its format is {}, and only {} is supported",
                    file.text().substr(identifierAt, 4), et::ProgramIdentifier());
    }
    Container container;
    container.file_ = aligned(file, alignof(std::max_align_t));
    container.headerBytes_ = extendedHeaderAt;
    container.tableBytes_ = file.size();
    std::uint64_t segmentBase = 0;
    if (hasMagic(file, extendedHeaderAt, "eh00")) {
        container.headerBytes_ += numberAt<std::uint32_t>(file, headerLengthAt);
        container.tableBytes_ = numberAt<std::uint64_t>(file, tableBytesAt);
        segmentBase = numberAt<std::uint64_t>(file, segmentBaseAt);
    }
    if (std::max(container.headerBytes_, container.tableBytes_) > file.size()) {
        return fail("it is cut short, after {} bytes", file.size());
    }
    container.tables_ = verifiedRoot<et::Program>(container.file_.slice(0, container.tableBytes_));
    if (container.tables_ == nullptr) return fail("it is damaged or cut short");
    LD_TRY(container.findSegments(segmentBase));
    return container;
}

Result<void> Container::findSegments(std::uint64_t base) {
    const Bytes all = base <= file_.size() ? file_.slice(base, file_.size() - base) : Bytes();
    for (const et::DataSegment* entry : itemsOf(tables_->segments())) {
        const auto data =
            entry->size() == 0 ? Bytes() : checkedSlice(all, entry->offset(), entry->size());
        if (!data) return fail("it is cut short, after {} bytes", file_.size());
        segments_.push_back(*data);
    }
    for (const et::NamedData* entry : itemsOf(tables_->named_data())) {
        namedData_[textOf(entry->key())] = LD_TRY(segment(entry->segment_index()));
    }
    return {};
}

Result<Bytes> Container::segment(std::size_t index) const {
    if (index >= segments_.size()) return fail("segment {} does not exist", index);
    return segments_[index];
}

Result<Bytes> Container::constant(std::size_t index) const {
    if (holds(tables_->constant_buffer(), index)) {
        return viewOf(file_, tables_->constant_buffer()->Get(index)->storage());
    }
    const et::SubsegmentOffsets* group = tables_->constant_segment();
    if (group == nullptr) return fail("tensor data {} does not exist", index);
    return subsegment(LD_TRY(segment(group->segment_index())), *group, index);
}

Result<Bytes> Container::initialState(std::size_t group, std::size_t index) const {
    if (!holds(tables_->mutable_data_segments(), group)) {
        return fail("tensor data {} does not exist", index);
    }
    const et::SubsegmentOffsets& offsets = *tables_->mutable_data_segments()->Get(group);
    return subsegment(LD_TRY(segment(offsets.segment_index())), offsets, index);
}

Result<Bytes> Container::payload(const et::BackendDelegateDataReference* reference) const {
    if (reference != nullptr && reference->location() == et::DataLocation::SEGMENT) {
        return segment(reference->index());
    }
    if (reference == nullptr || !holds(tables_->backend_delegate_data(), reference->index())) {
        return fail("a delegate's program is missing");
    }
    return viewOf(file_, tables_->backend_delegate_data()->Get(reference->index())->data());
}

std::vector<FilePart> Container::account(const std::vector<StoredMethod>& methods) const {
    Ledger ledger(file_);
    ledger.claim(Part::Header, file_.slice(0, headerBytes_));
    ledger.claim(Part::Tables, file_.slice(0, tableBytes_));
    for (const auto& [key, data] : namedData_) ledger.claim(Part::DelegateWeights, data);
    for (const StoredMethod& method : methods) {
        for (const StoredValue& value : method.values) {
            if (!value.tensor) continue;
            const bool state = value.tensor->storage == StoredTensor::Storage::State;
            ledger.claim(state ? Part::States : Part::Constants, value.tensor->content);
        }
        for (const StoredDelegate& delegate : method.delegates) {
            const Bytes& payload = delegate.payload;
            ledger.claim(Part::DelegatePrograms, payload);
            if (!delegate.contents) continue;
            const auto [offset, size] = delegate.contents->weights;
            ledger.claim(Part::DelegateWeights, payload.slice(offset, size));
        }
    }
    // The gaps between the tensors of a segment are padding.
    std::set<std::size_t> shared;
    for (const et::SubsegmentOffsets* group : itemsOf(tables_->mutable_data_segments())) {
        shared.insert(group->segment_index());
    }
    if (const auto* group = tables_->constant_segment();
        group != nullptr && holds(group->offsets(), 1)) {
        shared.insert(group->segment_index());
    }
    for (std::size_t i = 0; i < segments_.size(); ++i) {
        if (!shared.contains(i)) ledger.claim(Part::Unused, segments_[i]);
    }
    return ledger.parts();
}

}  // namespace lowerdeck
