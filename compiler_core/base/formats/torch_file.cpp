#include "compiler_core/base/formats/torch_file.h"

#include <algorithm>
#include <array>

#include "compiler_core/base/formats/numpy_type.h"

#include "compiler_core/base/limits.h"

namespace lowerdeck {
namespace {

using Kind = Pickled::Kind;

struct StorageClass {
    std::string_view name;
    DType dtype;
};

constexpr std::array storageClasses{
    StorageClass{"torch.FloatStorage", DType::Float32},
    StorageClass{"torch.DoubleStorage", DType::Float64},
    StorageClass{"torch.HalfStorage", DType::Float16},
    StorageClass{"torch.BFloat16Storage", DType::BFloat16},
    StorageClass{"torch.LongStorage", DType::Int64},
    StorageClass{"torch.IntStorage", DType::Int32},
    StorageClass{"torch.ShortStorage", DType::Int16},
    StorageClass{"torch.CharStorage", DType::Int8},
    StorageClass{"torch.ByteStorage", DType::UInt8},
    StorageClass{"torch.BoolStorage", DType::Bool},
};

Error damagedTensor() {
    return fail("a tensor in it is damaged");
}

/// From a storage class or, for the newer types, a name such as "torch.uint16".
Result<DType> elementType(std::string_view name) {
    const auto* found = std::ranges::find(storageClasses, name, &StorageClass::name);
    if (found != storageClasses.end()) return found->dtype;
    if (const std::optional<DType> dtype = dtypeNamed(name.substr(name.find('.') + 1)))
        return *dtype;
    return fail("it holds a tensor of {}, which is not supported", name);
}

Result<Shape> extents(const Pickled& sequence) {
    if (sequence.kind != Kind::Sequence) return damagedTensor();
    Shape numbers;
    for (const Pickled* item : sequence.items) {
        if (item->kind != Kind::Integer || item->integer < 0) return damagedTensor();
        numbers.push_back(item->integer);
    }
    return numbers;
}

/// Protocol 2 has no bytes, and writes each as the character of that number.
Bytes fromLatin1Text(std::string_view utf8) {
    std::string bytes;
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const auto lead = static_cast<std::uint8_t>(utf8[i]);
        const bool pair = lead >= 0xc0 && i + 1 < utf8.size();
        bytes += static_cast<char>(pair ? lead << 6 | (utf8[++i] & 0x3f) : lead);
    }
    return Bytes::copyOf(std::as_bytes(std::span(bytes)));
}

bool callsNumpy(const Pickled& call, std::string_view function) {
    return call.text.starts_with("numpy.") && call.text.ends_with(function);
}

}  // namespace

struct TorchFile::Storage {
    std::string className;
    ByteSourcePtr source;
    std::uint64_t start = 0;
};

TorchFile::TorchFile(ByteSourcePtr source, Pickle pickle)
    : source_(std::move(source)), pickle_(std::move(pickle)) {}

Result<TorchFile> TorchFile::open(const Path& path) {
    ByteSourcePtr source = LD_TRY(FileSource::open(path));
    if (source->size() == 0) return fail("the file is empty");
    const Bytes lead = LD_TRY(source->read(0, 2));
    if (lead.text() == "PK") return fromArchive(LD_TRY(ZipArchive::open(path)));
    const bool xz = lead.text() ==
                    "\xfd"
                    "7";
    const bool lzma = lead.text() == std::string_view("]\0", 2);
    if (xz || lzma) source = LD_TRY(unpackXz(*source));
    if (LD_TRY(source->read(0, 2)).text() == "PK") {
        return fromBytes(LD_TRY(source->read(0, source->size())));
    }
    Pickle pickle = LD_TRY(Pickle::parse(*source));
    // That format starts with a pickle of a ten-byte number.
    if (pickle.root().text == "builtins.int") {
        return fail("it has the format of PyTorch before 1.6; load it and save it again");
    }
    return TorchFile(std::move(source), std::move(pickle));
}

Result<TorchFile> TorchFile::fromBytes(const Bytes& bytes) {
    return fromArchive(LD_TRY(ZipArchive::fromBytes(bytes)));
}

Result<TorchFile> TorchFile::fromArchive(const ZipArchive& archive) {
    const std::vector<std::string> names = archive.names();
    const std::string folder = names.empty() ? "" : names[0].substr(0, names[0].find('/') + 1);
    if (!archive.contains(folder + "data.pkl")) return fail("it was not written by torch.save");
    if (archive.contains(folder + "byteorder") &&
        LD_TRY(archive.read(folder + "byteorder")).text() != "little") {
        return fail("it was saved on a big-endian computer");
    }
    ByteSourcePtr source = LD_TRY(memberSource(archive, folder + "data.pkl"));
    Pickle pickle = LD_TRY(Pickle::parse(*source));
    TorchFile file(std::move(source), std::move(pickle));
    file.archive_ = archive;
    file.folder_ = folder;
    return file;
}

Result<Tensor> TorchFile::tensor(const Pickled& value) {
    if (value.kind == Kind::Integer || value.kind == Kind::Bool) {
        return Tensor::of<std::int64_t>({}, {value.integer});
    }
    if (value.kind == Kind::Real) return Tensor::of<double>({}, {value.real});
    if (value.kind == Kind::Call) {
        if (value.text.starts_with("torch._utils._rebuild_tensor")) return torchTensor(value);
        if (value.text.starts_with("torch._utils._rebuild_parameter")) {
            return torchTensor(value.argument(0));
        }
        if (value.text == "torch._tensor._rebuild_from_type_v2") {  // a subclass of Tensor
            const Pickled& function = value.argument(0);
            return torchTensor({.text = function.text, .arguments = &value.argument(2)});
        }
        if (callsNumpy(value, ".scalar")) {
            return numpyArray(value.argument(0), {.kind = Kind::Sequence}, false,
                              value.argument(1));
        }
        if (callsNumpy(value, "._frombuffer") && value.argument(3).text != "K") {
            return numpyArray(value.argument(1), value.argument(2), value.argument(3).text == "F",
                              value.argument(0));
        }
        if (callsNumpy(value, "._reconstruct") && value.state != nullptr) {
            const Pickled& state = *value.state;
            return numpyArray(state[2], state[1], state[3].integer != 0, state[4]);
        }
    }
    return fail("it holds {} where a tensor should be", describe(value));
}

Result<Tensor> TorchFile::torchTensor(const Pickled& call) {
    if (!call.text.starts_with("torch._utils._rebuild_tensor")) return damagedTensor();
    const Pickled& stored = call.argument(0);
    if (stored.kind != Kind::Persistent && stored.text != "torch.storage._load_from_bytes") {
        return damagedTensor();
    }
    const Storage storage =
        LD_TRY(stored.kind == Kind::Persistent ? archivedStorage(stored)
                                               : embeddedStorage(stored.argument(0)));
    const DType dtype =
        LD_TRY(elementType(call.text.ends_with("_v3") ? call.argument(6).text : storage.className));
    const auto offset = static_cast<std::uint64_t>(call.argument(1).integer);
    const Shape shape = LD_TRY(extents(call.argument(2)));
    const Shape strides = LD_TRY(extents(call.argument(3)));
    const std::optional<std::size_t> byteSize = checkedByteSize(dtype, shape);
    if (!byteSize || strides.size() != shape.size() || shape.size() > limits::rank)
        return damagedTensor();
    if (*byteSize == 0) return Tensor::zeros(dtype, shape);

    const std::int64_t count = checkedReach(shape, strides).value_or(0);
    const std::size_t width = sizeOf(dtype);
    const std::uint64_t available = (storage.source->size() - storage.start) / width;
    // An expanded view takes more memory than its storage, but a small file must not ask for all.
    if (count == 0 || offset > available ||
        static_cast<std::uint64_t>(count) > available - offset ||
        *byteSize > limits::unpackedBytes(count * width)) {
        return damagedTensor();
    }
    Bytes bytes = LD_TRY(storage.source->read(storage.start + offset * width, count * width));
    return Tensor(dtype, {count}, std::move(bytes)).gathered(shape, strides, 0);
}

Result<TorchFile::Storage> TorchFile::archivedStorage(const Pickled& reference) {
    if (!archive_) return damagedTensor();
    // Samples are often views of a few large storages, which are best kept open.
    constexpr std::size_t maxOpen = 16;
    const std::string name = folder_ + "data/" + reference.argument(2).text;
    if (!openStorages_.contains(name)) {
        if (openStorages_.size() == maxOpen) openStorages_.clear();
        ByteSourcePtr member = LD_TRY(memberSource(*archive_, name));
        openStorages_[name] = std::move(member);
    }
    return Storage{.className = reference.argument(1).text, .source = openStorages_[name]};
}

/// A plain pickle holds each storage as a file in the old format of torch.save: three pickles of
/// preamble, the reference, a list of keys, the element count and the elements.
Result<TorchFile::Storage> TorchFile::embeddedStorage(const Pickled& blob) {
    const ByteSourcePtr source = memorySource(LD_TRY(contents(blob)));
    std::uint64_t offset = 0;
    for (int i = 0; i < 3; ++i) offset = LD_TRY(Pickle::parse(*source, offset)).end();
    const Pickle reference = LD_TRY(Pickle::parse(*source, offset));
    offset = LD_TRY(Pickle::parse(*source, reference.end())).end() + sizeof(std::int64_t);
    if (offset > source->size()) return damagedTensor();
    return Storage{
        .className = reference.root().argument(1).text, .source = source, .start = offset};
}

Result<Tensor> TorchFile::numpyArray(const Pickled& type, const Pickled& shape, bool fortranOrder,
                                     const Pickled& elements) {
    if (type.state == nullptr) return damagedTensor();
    const NumpyType parsed =
        LD_TRY(NumpyType::parse((*type.state)[1].text + type.argument(0).text));
    const Shape sizes = LD_TRY(extents(shape));
    const Bytes stored = LD_TRY(contents(elements));
    if (!checkedByteSize(DType::Int64, sizes) ||
        elementCount(sizes) * parsed.width != stored.size()) {
        return damagedTensor();
    }
    return parsed.decode(stored, sizes, fortranOrder);
}

Result<Bytes> TorchFile::contents(const Pickled& blob) {
    if (blob.kind == Kind::Blob) return source_->read(blob.offset, blob.size);
    if (blob.text != "_codecs.encode") return damagedTensor();
    const Pickled& encoded = blob.argument(0);
    return fromLatin1Text(LD_TRY(source_->read(encoded.offset, encoded.size)).text());
}

std::string describe(const Pickled& value) {
    switch (value.kind) {
        case Kind::None: return "None";
        case Kind::Bool:
        case Kind::Integer:
        case Kind::Real: return "a number";
        case Kind::Text: return "a string";
        case Kind::Blob: return "bytes";
        case Kind::Sequence: return "a list";
        case Kind::Dictionary: return "a dict";
        case Kind::Global: return value.text;
        case Kind::Persistent: return "a storage";
        case Kind::Call: break;
    }
    if (value.text.starts_with("torch._utils._rebuild_tensor")) return "a tensor";
    if (value.text == "collections.OrderedDict") return "a dict";
    return fmt::format("a call of {} (which was not run)", value.text);
}

}  // namespace lowerdeck
