#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/boards/memory_account.h"
#include "compiler_core/program/method.h"

// What a finished .pte holds, whoever wrote it. Every index in here has been checked.

namespace lowerdeck {

struct StoredTensor {
    enum class Storage : std::uint8_t {
        Arena,     // planned memory
        State,     // planned memory that starts with content from the file
        Constant,  // in the file
        External,  // in a separate .ptd file
        Unplanned  // memory that the caller or another tensor supplies at run time
    };

    /// Quantized only for an input or output whose constant methods give a scale and a zero point.
    TensorType type;
    /// What `type` cannot say: an element type or a dim order that Lowerdeck does not have.
    std::optional<std::string> oddity;
    bool dynamic = false;  // the shape is an upper bound
    Storage storage = Storage::Arena;
    std::pair<std::uint32_t, std::uint64_t> address;  // arena and offset, if it is planned
    Bytes content;
    std::string name;  // few tensors have one
};

/// An entry in a method's table of values. An Operand is an index into that table.
struct StoredValue {
    Argument argument;  // a tensor's is its own index
    std::optional<StoredTensor> tensor;
};

/// The inside of a delegate.
struct DelegateContents {
    Graph graph;  // generic nodes; its inputs and outputs are the call's, in order
    std::vector<DelegateOperator> operators;
    std::pair<std::size_t, std::size_t> weights;  // offset and size of those within the payload
    /// What else the payload says, as a title and a value: "Scratch", "49152 bytes". A command
    /// stream has these and no graph.
    std::vector<std::pair<std::string, std::string>> facts;
    std::size_t scratchBytes = 0;  // all that a call takes from the temp pool
    bool readsWeightsInRam = false;
    bool needsWeightsFile = false;
};

/// How to look inside one kind of delegate in a finished program.
struct PayloadReader {
    std::string_view id;       // "XnnpackBackend"
    std::string_view backend;  // "xnnpack"
    Result<DelegateContents> (*read)(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);
};

struct StoredDelegate {
    std::string id;       // "XnnpackBackend"
    std::string backend;  // our name for it, "xnnpack", or else the id
    Bytes payload;
    std::map<std::string, Bytes> compileSpecs;
    std::optional<DelegateContents> contents;  // if we can read this back end's payloads
};

struct StoredInstruction {
    enum class Kind : std::uint8_t { Kernel, Delegate, Move, Jump, Free };

    Kind kind = Kind::Kernel;
    std::string name;        // "aten::add.out", "XnnpackBackend", "move"
    Operands arguments;      // the values that it reads
    Operands results;        // the values that it writes
    std::size_t target = 0;  // a delegate's index, or where a jump leads
};

struct StoredMethod {
    std::string name;
    std::vector<StoredValue> values;
    Operands inputs;
    Operands outputs;
    std::vector<StoredInstruction> instructions;
    std::vector<std::string> kernels;  // each once
    std::vector<StoredDelegate> delegates;
    std::size_t arenaBytes = 0;
    std::size_t laterArenaBytes = 0;  // the part of that beyond the first arena
    RuntimeBytes runtimeBytes;

    const StoredValue& operator[](Operand value) const { return values[value.index]; }
    /// Whether it only returns what the file holds.
    [[nodiscard]] bool isConstant() const { return inputs.empty() && instructions.empty(); }
};

/// One share of the file's size.
struct FilePart {
    std::string_view name;   // for JSON: "delegate_weights"
    std::string_view title;  // for people: "delegates' weights"
    std::size_t bytes = 0;
};

struct ProgramContents {
    std::vector<StoredMethod> methods;
    std::vector<FilePart> parts;  // they add up to `fileBytes`
    std::size_t fileBytes = 0;
    std::vector<Message> warnings;

    /// Fails with the names of the methods that exist.
    [[nodiscard]] Result<const StoredMethod*> method(std::string_view name) const;
};

/// Whether a file that starts with these bytes claims to be a program.
bool looksLikeProgram(const Bytes& start);
/// Verifies and reads a .pte. Nothing in it is executed. Errors say what is wrong with "it".
Result<ProgramContents> readProgram(const Bytes& file, std::span<const PayloadReader> readers);

/// A number counts as a tensor of rank 0, and any other value as an empty one.
TensorType typeOf(const StoredValue& value);
/// A tensor's type, or any other value as text.
std::string toString(const StoredValue& value);

/// Whether any of its weights are in a .ptd file.
bool needsWeightsFile(const StoredMethod& method);

}  // namespace lowerdeck
