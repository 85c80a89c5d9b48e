#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler_core/program/contents.h"

namespace executorch_flatbuffer {
struct Program;
struct BackendDelegateDataReference;
}  // namespace executorch_flatbuffer

namespace lowerdeck {

/// The outside of a .pte: its header, its verified tables, and the data that they point to.
class Container {
public:
    static Result<Container> open(const Bytes& file);

    [[nodiscard]] const executorch_flatbuffer::Program& tables() const { return *tables_; }
    [[nodiscard]] const std::map<std::string, Bytes>& namedData() const { return namedData_; }

    /// These two yield everything from the tensor's start to the end of its segment.
    [[nodiscard]] Result<Bytes> constant(std::size_t index) const;
    [[nodiscard]] Result<Bytes> initialState(std::size_t group, std::size_t index) const;
    [[nodiscard]] Result<Bytes> payload(
        const executorch_flatbuffer::BackendDelegateDataReference* reference) const;

    /// Gives each byte of the file to exactly one part.
    [[nodiscard]] std::vector<FilePart> account(const std::vector<StoredMethod>& methods) const;

private:
    Container() = default;
    Result<void> findSegments(std::uint64_t base);
    [[nodiscard]] Result<Bytes> segment(std::size_t index) const;

    Bytes file_;
    std::size_t headerBytes_ = 0;
    std::size_t tableBytes_ = 0;  // with the header
    const executorch_flatbuffer::Program* tables_ = nullptr;
    std::vector<Bytes> segments_;
    std::map<std::string, Bytes> namedData_;
};

}  // namespace lowerdeck
