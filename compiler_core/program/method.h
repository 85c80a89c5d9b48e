#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/types/size.h"

namespace lowerdeck {

/// A tensor that the runtime sees. An Operand in a Method is an index into its slots.
struct Slot {
    TensorType type;
    std::optional<Bytes> content;    // as stored: a constant, or what a state starts with
    bool isState = false;            // keeps its content from call to call
    std::optional<Operand> aliasOf;  // it lies in the memory of another slot
    ValueId value = 0;               // the node that it is, or that needs it as a temporary
    std::size_t aliasOffset = 0;     // in bytes, into `aliasOf`
    bool isDynamic = false;          // its shape is an upper bound
    std::optional<Size> size;        // it is this integer, and no tensor
};

/// A call of a CPU kernel's out variant.
struct KernelCall {
    std::string op;                   // "aten::add.out"
    std::vector<Argument> arguments;  // without the trailing out arguments
    ValueId node = 0;
};

/// Constant data that a delegate fetches by key. Equal bytes are stored once.
struct NamedData {
    std::string key;
    Bytes bytes;
};

/// An operator inside a delegate, for tying the delegate's own trace back to the graph.
struct DelegateOperator {
    ValueId node = 0;
    /// A traced event can be this operator if its name begins with one of these.
    std::vector<std::string_view> traceNames;
};

using NamedFiles = std::map<std::string, Bytes>;

/// A partition in the form that a vendor's compiler reads.
struct VendorInput {
    std::string_view extension;  // "tosa"
    std::vector<Bytes> pieces;   // of one file; they may share their memory with the weights
    /// The delegate that takes this very file as its payload on this computer, if one does.
    std::string_view simulatorId;
};

struct DelegateCall {
    std::string backendId;  // "XnnpackBackend"
    Bytes payload;
    std::vector<NamedData> data;
    Operands inputs;
    std::vector<DelegateOperator> operators;  // in the order that they run
    std::size_t partition = 0;                // an index into Plan::partitions
    NamedFiles specs;                         // ExecuTorch's compile specs
    std::optional<VendorInput> source;
    std::size_t alignment = 16;  // of the payload in the file

    [[nodiscard]] bool awaitsVendor() const { return source && payload.empty(); }
};

struct Instruction {
    std::variant<KernelCall, DelegateCall> call;
    Operands results;

    /// The slots that it reads.
    [[nodiscard]] Operands operands() const;
};

/// A method before it is serialized. Instruction i here is instruction i of the .pte.
struct Method {
    std::vector<Slot> slots;  // first one for each value of the graph, in order; then temporaries
    std::vector<Instruction> instructions;
    Operands inputs;
    Operands outputs;
    std::map<Hash, Operand> sizes;  // those that instructions have computed

    Operand add(Slot slot) {
        slots.push_back(std::move(slot));
        return {slots.size() - 1};
    }
    /// The slot that owns the operand's memory.
    [[nodiscard]] Operand owner(Operand operand) const;
    /// Where it begins in that memory.
    [[nodiscard]] std::size_t offsetOf(Operand operand) const;
    [[nodiscard]] std::size_t bytesOf(Operand operand) const {
        return slots[operand.index].type.byteSize();
    }
    /// Whether its memory is a constant or a state.
    [[nodiscard]] bool isStored(Operand operand) const {
        return slots[owner(operand).index].content.has_value();
    }
};

}  // namespace lowerdeck
