#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/target.h"
#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/program/trace.h"

namespace lowerdeck {

/// An operator in the file for a vendor's compiler. Tensors go by name.
struct SourceOperator {
    std::string op;
    std::vector<std::string> inputs;
    std::string output;
    Shape shape;
    std::string dtype;
    bool isConstant = false;
};

/// How to list what a back end hands to its vendor's compiler: the inputs, then each operator.
struct SourceReader {
    std::string_view id;  // the file's extension: "tosa"
    Result<std::vector<SourceOperator>> (*read)(const VendorInput& source);
};

/// For a delegate that reports its operators in a way of its own. A trace does not say which
/// delegate a call ran, so both functions are offered every call, and must know their own.
struct TraceReader {
    StepConverter convertSteps;
    /// Which of the call's operators a step is, where their order does not tell.
    std::optional<std::size_t> (*operatorOf)(const TimedStep& step, const DelegateCall& call,
                                             const Graph& graph);
};

/// What the runner on this computer must load, and be started with, to run a simulator.
struct SimulatorSetup {
    std::vector<std::string> libraries;
    std::map<std::string, std::string> environment;
};

/// Runs one kind of delegate, or one namespace of kernels, on this computer. Its outputs count as
/// simulated, and its times as nothing.
struct Simulator {
    std::string_view id;     // "TOSABackend"
    std::string_view title;  // "the TOSA reference model"
    /// A finished program has no options.
    Result<SimulatorSetup> (*setUp)(const Toolbox& tools, const OptionValues& options);
};

/// What a device must have to run one delegate of a finished program.
struct DeviceNeeds {
    struct Sdk {
        std::string_view key;    // under which a device reports its own: "QNN"
        std::string_view title;  // "QAIRT"
        std::string oldest;      // "2.51"
    };

    bool operatingSystem = false;  // no microcontroller has the delegate
    std::string target;            // if the delegate's compile specs name one
    std::string memoryMode;        // that the firmware must be built for
    std::optional<Sdk> sdk;
    std::size_t fastScratchBytes = 0;
    bool programInRam = false;
};

/// All that one folder of `backends` adds.
struct Family {
    std::vector<Target> targets;
    std::vector<PayloadReader> readers;
    std::vector<Simulator> simulators;
    std::vector<SourceReader> sources;
    std::optional<TraceReader> trace;
    /// It is offered every delegate, and returns nothing for another family's.
    std::optional<DeviceNeeds> (*deviceNeeds)(const StoredDelegate& delegate) = nullptr;
    /// Fails if a firmware with this version of the family's kernels cannot take the method's
    /// calls.
    Result<void> (*requireKernels)(const StoredMethod& method, std::string_view version) = nullptr;
};

}  // namespace lowerdeck
