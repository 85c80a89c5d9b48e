#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"

// Diagnoses hold many tensors for each sample, so they work on a few samples at a time.

namespace lowerdeck {

/// Samples that are already in memory.
std::unique_ptr<DataSet> heldSamples(std::vector<Sample> samples);

/// The samples with these indices, for reading many times: as many as fit stay in memory.
std::unique_ptr<DataSet> chosenSamples(std::shared_ptr<DataSet> data,
                                       std::vector<std::size_t> indices);

/// At most `count` samples, from all over the data. For a graph with state, the first ones.
std::unique_ptr<DataSet> someSamples(std::shared_ptr<DataSet> data, std::size_t count,
                                     const Graph& graph);
/// The same samples, read at once.
Result<std::vector<Sample>> readSamples(DataSet& data, std::size_t count, const Graph& graph);

/// For how many samples these values fit into a modest share of memory. It is from 1 to 256.
std::size_t samplesThatFit(const Graph& graph, const ValueIds& values);

/// `first` is the index of the first of the samples.
using ChunkVisitor =
    std::function<Result<void>(std::span<const Sample> samples, std::size_t first)>;

/// Visits the data in order. A graph with state gets it all at once, whatever `chunkSize` says.
Result<void> forEachChunk(DataSet& data, std::size_t chunkSize, const Graph& graph,
                          const ChunkVisitor& visit);

}  // namespace lowerdeck
