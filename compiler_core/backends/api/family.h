#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/delegate_steps.h"
#include "compiler_core/backends/api/target.h"
#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck {

struct TimedInstruction;
struct TimedStep;

/// How to look inside one kind of delegate in a finished program.
struct PayloadReader {
    std::string_view id;       // "XnnpackBackend"
    std::string_view backend;  // "xnnpack"
    Result<DelegateContents> (*read)(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);
};

/// How to list what a back end hands to its vendor's compiler: the inputs, then each operator.
struct SourceReader {
    std::string_view id;  // the file's extension: "tosa"
    Result<std::vector<SourceOperator>> (*read)(const VendorInput& source);
};

/// For a delegate that reports its operators in a way of its own. A trace does not say which
/// delegate a call ran, so both functions are offered every call, and must know their own.
struct TraceReader {
    /// Leaves a step for each operator, in ticks. Returns a warning if those are only estimated.
    std::optional<Error> (*convertSteps)(TimedInstruction& call);
    /// Which of the call's operators a step is, where their order does not tell.
    std::optional<std::size_t> (*operatorOf)(const TimedStep& step, const DelegateCall& call,
                                             const Graph& graph);
};

/// What the runner on this computer must load, and be started with, to run a simulator.
struct SimulatorSetup {
    std::vector<std::string> libraries;
    std::map<std::string, std::string> environment;
};

/// Runs one kind of delegate on this computer. Its outputs count as simulated, and its times as
/// nothing.
struct Simulator {
    std::string_view id;     // "TOSABackend"
    std::string_view title;  // "the TOSA reference model"
    Result<SimulatorSetup> (*setUp)(const Toolbox& tools);
};

/// All that one folder of `backends` adds.
struct Family {
    std::vector<Target> targets;
    std::vector<PayloadReader> readers;
    std::vector<Simulator> simulators;
    std::vector<SourceReader> sources;
    std::optional<TraceReader> trace;
};

std::span<const Family> families();

/// Null for a delegate that stays a closed box.
const PayloadReader* findPayloadReader(std::string_view id);
const SourceReader* findSourceReader(std::string_view extension);
/// Null for a delegate that has none.
const Simulator* findSimulator(std::string_view id);

}  // namespace lowerdeck
