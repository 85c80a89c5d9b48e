#pragma once

#include <map>
#include <stop_token>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/child_process.h"

namespace lowerdeck {

/// What the tool run-partition is to run, in a child process.
struct PartitionRun {
    std::string kind;  // "plug-in" or "commands"
    std::vector<Bytes> program;
    std::vector<std::string> arguments;  // those of the kind
    std::map<std::string, std::string> environment;
    std::vector<std::vector<Bytes>> inputs;  // by sample
    std::vector<std::size_t> outputBytes;
};

struct PartitionResults {
    struct Sample {
        bool isDefined = true;  // TOSA leaves an overflow undefined
        std::vector<Bytes> outputs;
    };
    std::vector<Sample> samples;  // up to the first that failed
    std::string errors;
};

Result<PartitionResults> runPartition(const PartitionRun& run, const Toolbox& tools,
                                      const std::stop_token& stop);

}  // namespace lowerdeck
