#include "compiler_core/import/pt2/archive.h"

#include <algorithm>

#include "compiler_core/base/formats/torch_file.h"
#include "compiler_core/base/limits.h"
#include "compiler_core/base/ranges.h"
#include "compiler_core/base/text.h"
#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck::importing {
namespace {

constexpr std::string_view supportedVersions = "2.9 to 2.15";
constexpr int supportedSchema = 8;
constexpr int exportedFloat32 = 7;

Refused unsupportedVersion(const std::string& found) {
    return Refused(
        fail("it was saved by {}; archives of PyTorch {} are supported, so export it again", found,
             supportedVersions));
}

std::string describeVersion(const Json& program) {
    return "PyTorch " + program.value("torch_version", "2.4 or older");
}

/// From the first stored element that a tensor reaches to past the last; nothing if that overflows.
std::optional<std::pair<std::int64_t, std::int64_t>> reachOf(const Json& meta) {
    const Shape shape = exampleValues(meta.at("sizes"));
    const Shape strides = exampleValues(meta.at("strides"));
    const std::int64_t offset = exampleValue(meta.at("storage_offset"));
    if (strides.size() != shape.size() || offset < 0 ||
        !checkedByteSize(exportedDType(meta.at("dtype")), shape))
        return {};
    if (elementCount(shape) == 0) return std::pair(0, 0);
    const std::optional<std::int64_t> count = checkedReach(shape, strides);
    std::int64_t end = 0;
    if (!count || __builtin_add_overflow(*count, offset, &end)) return {};
    return std::pair(offset, end);
}

/// The same memory as real numbers, as `torch.view_as_real` has it.
Json viewedAsReal(Json meta) {
    const auto number = [](std::int64_t value) { return Json{{"as_int", value}}; };
    const auto doubled = [&](const Json& count) {
        return number(2 * std::clamp<std::int64_t>(exampleValue(count), -1, limits::extent));
    };
    for (Json& stride : meta.at("strides")) stride = doubled(stride);
    meta["storage_offset"] = doubled(meta.at("storage_offset"));
    meta["strides"].push_back(number(1));
    meta.at("sizes").push_back(number(2));
    meta["dtype"] = exportedFloat32;
    return meta;
}

/// A glance at the text, since parsing one that is past a limit could take long or overflow the
/// stack.
void requireJsonWithinLimits(std::string_view text) {
    int depth = 0;
    std::size_t nodes = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            if (text.substr(at).starts_with("\"target\"") && ++nodes > limits::nodes)
                throw Refused(fail("it has more than {} nodes", limits::nodes));
            ++at;
            while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if ((letter == '[' || letter == '{') && ++depth > limits::jsonDepth) {
            throw Refused(fail("it is nested more than {} levels deep", limits::jsonDepth));
        }
    }
}

}  // namespace

Archive::Archive(const Path& path) : zip_(orRefuse(ZipArchive::open(path))) {
    findPrograms();
    if (zip_.contains(root_ + "byteorder") &&
        orRefuse(zip_.read(root_ + "byteorder")).text() != "little") {
        throw Refused(fail("it was saved on a big-endian machine"));
    }
}

Json Archive::readJson(const std::string& member) const {
    if (const std::uint64_t size = orRefuse(zip_.stream(member)).size(); size > limits::jsonBytes)
        throw Refused(
            fail("'{}' has {} bytes, and the limit is {}", member, size, limits::jsonBytes));
    const Bytes text = orRefuse(zip_.read(member));
    requireJsonWithinLimits(text.text());
    Json parsed = Json::parse(text.text(), nullptr, /*allow_exceptions=*/false);
    if (parsed.is_discarded()) throw Refused(fail("its member '{}' is not valid JSON", member));
    return parsed;
}

void Archive::findPrograms() {
    const std::vector<std::string> names = zip_.names();
    const auto ending = [&](std::string_view suffix) -> const std::string* {
        const auto found =
            std::ranges::find_if(names, [&](const auto& name) { return name.ends_with(suffix); });
        return found == names.end() ? nullptr : &*found;
    };
    if (const std::string* old = ending("serialized_exported_program.json")) {
        throw unsupportedVersion(describeVersion(readJson(*old)));
    }
    const std::string* marker = ending("archive_format");
    if (marker == nullptr) {
        if (ending("constants.pkl") != nullptr)
            throw Refused(fail("it is TorchScript, not the result of torch.export.save"));
        if (ending("data.pkl") != nullptr)
            throw Refused(
                fail("it is a torch.save checkpoint, not the result of torch.export.save"));
        throw Refused(fail("it is a zip archive, but not the result of torch.export.save"));
    }
    root_ = marker->substr(0, marker->rfind("archive_format"));
    if (const Bytes version = orRefuse(zip_.read(root_ + "archive_version"));
        trimmed(version.text()) != "0") {
        throw unsupportedVersion(
            fmt::format("a newer PyTorch, in archive version {}", trimmed(version.text())));
    }

    const std::string folder = root_ + "models/";
    for (const std::string& name : names) {
        if (name.starts_with(folder) && name.ends_with(".json"))
            programNames_.push_back(Path(name).stem());
    }
    if (programNames_.empty())
        throw Refused(fail("it holds no exported program, perhaps only AOTInductor's code"));
    std::ranges::stable_partition(programNames_,
                                  [](const std::string& name) { return name == "model"; });
}

std::vector<std::string> Archive::methodNames() const {
    std::vector<std::string> names = programNames_;
    if (names.size() == 1 || (names[0] == "model" && !isAmong(usualMethod, names)))
        names[0] = usualMethod;
    return names;
}

void Archive::load(const std::string& method) {
    const std::vector<std::string> methods = methodNames();
    const std::string& model =
        programNames_.at(std::ranges::find(methods, method) - methods.begin());
    program_ = readJson(root_ + "models/" + model + ".json");
    const int schema = program_.at("schema_version").at("major");
    if (schema != supportedSchema) {
        throw unsupportedVersion(fmt::format("{} in schema {}", describeVersion(program_), schema));
    }
    for (const std::string_view kind : {"weights", "constants"}) {
        const std::string place = fmt::format("{}data/{}/", root_, kind);
        const std::string config = fmt::format("{}{}_{}_config.json", place, model, kind);
        if (!zip_.contains(config) && zip_.contains(place + model + ".pt")) {
            throw unsupportedVersion(describeVersion(program_));
        }
        Json listed = std::move(readJson(config).at("config"));
        for (const auto& entry : listed.items()) {
            entry.value()["path_name"] = place + entry.value().at("path_name").get<std::string>();
            if (Json& meta = entry.value()["tensor_meta"];
                meta.is_object() && meta.at("dtype") == exportedComplex64) {
                meta = viewedAsReal(meta);
                complex_.insert(entry.key());
            }
            payloads_[entry.key()] = std::move(entry.value());
        }
    }
}

Tensor Archive::tensor(const std::string& name) {
    const auto found = payloads_.find(name);
    if (found == payloads_.end()) throw Refused(fail("it holds no data for the tensor '{}'", name));
    const Json& payload = found->second;
    if (payload.at("use_pickle")) {
        throw Refused(fail("'{}' is a pickled tensor subclass, which only Python can load", name));
    }
    const Json& meta = payload.at("tensor_meta");
    const DType dtype = exportedDType(meta.at("dtype"));
    const Shape shape = exampleValues(meta.at("sizes"));
    const Shape strides = exampleValues(meta.at("strides"));
    const std::int64_t offset = exampleValue(meta.at("storage_offset"));

    const auto [storage, added] = storages_.try_emplace(payload.at("path_name"));
    if (added) storage->second = orRefuse(zip_.read(storage->first));
    const std::size_t elements = storage->second.size() / sizeOf(dtype);
    if (const auto reach = reachOf(meta); !reach || std::cmp_greater(reach->second, elements)) {
        throw Refused(fail("the tensor '{}' of shape {} reaches beyond its {} stored elements",
                           name, shape, elements));
    }
    requireWithinLimits(dtype, shape);
    const std::size_t bytes = elementCount(shape) * sizeOf(dtype);
    if (bytes > limits::unpackedBytes(storage->second.size())) {
        throw Refused(fail("the tensor '{}' of shape {} is spread from only {} stored elements",
                           name, shape, elements));
    }
    const Tensor flat(dtype, {static_cast<std::int64_t>(elements)},
                      storage->second.slice(0, elements * sizeOf(dtype)));
    return flat.gathered(shape, strides, offset);
}

bool Archive::isComplex(const std::string& name) const {
    return complex_.contains(name);
}

std::map<std::string, Tensor> Archive::innerTensors(const std::string& name) const {
    const auto found = payloads_.find(name);
    if (found == payloads_.end() || !found->second.at("use_pickle")) return {};
    const Bytes pickled = orRefuse(zip_.read(found->second.at("path_name").get<std::string>()));
    Result<TorchFile> file = TorchFile::fromBytes(pickled);
    if (!file || file->root().argument(0).text != "torch._utils._rebuild_wrapper_subclass")
        return {};
    const Pickled& attributes = file->root().argument(3);
    std::map<std::string, Tensor> inner;
    for (std::size_t key = 0; key < attributes.items.size(); key += 2) {
        const Pickled& value = attributes[key + 1];
        if (value.kind == Pickled::Kind::Call && value.text.starts_with("torch._utils._rebuild_"))
            inner.emplace(attributes[key].text, orRefuse(file->tensor(value)));
    }
    return inner;
}

std::optional<std::string> Archive::partlyOverlapping(const std::string& name) const {
    const Json& own = payloads_.at(name);
    const auto reach = reachOf(own.at("tensor_meta"));
    for (const auto& [otherName, other] : payloads_) {
        if (other["path_name"] != own["path_name"] || other.at("tensor_meta") == own["tensor_meta"])
            continue;
        const auto theirs = reachOf(other["tensor_meta"]);
        if (reach && theirs && reach->first < theirs->second && theirs->first < reach->second)
            return otherName;
    }
    return {};
}

void refuseNonInteger(const std::string& found) {
    throw Refused(fail("it is damaged: a whole number was expected, not {}", found));
}

DType exportedDType(const Json& number) {
    static const std::map<int, DType> dtypes{
        {1, DType::UInt8}, {2, DType::Int8},      {3, DType::Int16},   {4, DType::Int32},
        {5, DType::Int64}, {6, DType::Float16},   {7, DType::Float32}, {8, DType::Float64},
        {12, DType::Bool}, {13, DType::BFloat16}, {28, DType::UInt16}};
    const auto found = dtypes.find(number.get<int>());
    if (found == dtypes.end()) {
        throw Refused(
            fail("element type {} (complex, 8-bit float or wide unsigned) is not supported",
                 number.dump()));
    }
    return found->second;
}

std::int64_t exampleValue(const Json& symbolic) {
    if (symbolic.contains("as_int")) return symbolic["as_int"];
    const Json& hint = symbolic.at("as_expr").at("hint");
    if (hint.is_null())
        throw Refused(fail("a shape depends on the data, and shapes must be static"));
    return hint.at("as_int");
}

Shape exampleValues(const Json& list) {
    return transformed<std::int64_t>(list, exampleValue);
}

}  // namespace lowerdeck::importing
