#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>

#include "compiler_core/base/formats/zip.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck::importing {

[[noreturn]] void refuseNonInteger(const std::string& found);

/// The library itself would read 0.5 as the integer 0, and 1e300 as anything.
template <typename T, typename = void>
struct ExactIntegers : nlohmann::adl_serializer<T> {};

template <std::integral T>
requires(!std::same_as<T, bool>) struct ExactIntegers<T> : nlohmann::adl_serializer<T> {
    // NOLINTNEXTLINE(readability-identifier-naming): the library's name
    static void from_json(const auto& json, T& value) {
        const auto* natural = json.template get_ptr<const std::uint64_t*>();
        const auto* whole = json.template get_ptr<const std::int64_t*>();
        if (natural != nullptr ? !std::in_range<T>(*natural)
                               : whole == nullptr || !std::in_range<T>(*whole)) {
            refuseNonInteger(json.is_number() ? json.dump() : json.type_name());
        }
        value = natural != nullptr ? static_cast<T>(*natural) : static_cast<T>(*whole);
    }
};

using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, ExactIntegers>;

/// The files inside a .pt2. All of its functions throw Refused.
class Archive {
public:
    /// Refuses another kind of file, and a format that is too old or too new.
    explicit Archive(const Path& path);

    /// Its programs' names as methods. That is "forward" for an only program, and for "model",
    /// which comes first.
    [[nodiscard]] std::vector<std::string> methodNames() const;
    /// Reads one program. All that follows is about that.
    void load(const std::string& method);
    /// The ExportedProgram.
    [[nodiscard]] const Json& program() const { return program_; }
    /// A parameter, buffer or constant, by its name in the model. Shared storage is read once.
    /// A complex one gets a last dimension for its two parts.
    Tensor tensor(const std::string& name);
    [[nodiscard]] bool isComplex(const std::string& name) const;
    /// The tensors that a subclass such as torchao's wraps, by attribute. None for a plain tensor.
    [[nodiscard]] std::map<std::string, Tensor> innerTensors(const std::string& name) const;
    /// Another tensor that is a different view of the same memory, if there is one.
    [[nodiscard]] std::optional<std::string> partlyOverlapping(const std::string& name) const;

private:
    [[nodiscard]] Json readJson(const std::string& member) const;
    void findPrograms();

    ZipArchive zip_;
    std::string root_;
    Json program_;
    std::vector<std::string> programNames_;
    std::map<std::string, Json> payloads_;  // each with the full name of its member in "path_name"
    std::set<std::string> complex_;
    std::map<std::string, Bytes> storages_;
};

inline constexpr int exportedComplex64 = 10;
/// From the export schema's own numbering.
DType exportedDType(const Json& number);
/// A size or stride. A symbolic one has the value that it had in the example.
std::int64_t exampleValue(const Json& symbolic);
Shape exampleValues(const Json& list);

}  // namespace lowerdeck::importing
