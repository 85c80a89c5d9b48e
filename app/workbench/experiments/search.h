#pragma once

#include <functional>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/experiments/compression_ladder.h"
#include "compiler_core/inspect/coverage.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {

/// A recipe that the search has scored and timed.
struct Candidate {
    Recipe recipe;
    Coverage coverage;
    RunResult result;  // its accuracy is on the samples that are searched on
    double loss = 0;   // in points, against the float model
    bool meetsLimits = false;
    /// On the samples that were held out, if it came to that.
    std::optional<double> heldOutLoss;
    std::optional<Rung> compression;
    /// Of a compressed one, by the trend of all. Its own loss may be low by luck.
    double expectedLoss = 0;
};

struct SearchResult {
    std::vector<Candidate> candidates;  // in the order that they were tried
    std::optional<std::size_t> winner;  // none if no recipe meets the limits
    std::optional<std::size_t> best;    // the winner, or else what came nearest
    Score floatScore;                   // what the loss is measured in, and from where
    std::size_t samples = 0;
    std::size_t heldOutSamples = 0;
    Provenance heldOutProvenance = Provenance::Measured;
    std::size_t builds = 0;    // more than the candidates: one that is no faster is not scored
    std::size_t recalled = 0;  // results that an unfinished search had left
    std::vector<Message> warnings;
};

struct SearchOptions {
    DataSource data;
    double maxLoss = 1;
    std::optional<Objective> minimize;  // with one, the model may be compressed too
    std::string score;                  // its key in JSON; with none, the first that the data gives
    std::size_t maxBuilds = 200;
    bool resume = true;
    ScoringOptions scoring;
    int threads = 0;
    /// Sees the result so far after each candidate, on the working thread.
    std::function<void(const SearchResult&)> observer;
};

/// The best precisions, placement, dim order and compression that fit the memory of `start`, whose
/// rules keep their say. On the device "libtorch", all is simulated or estimated.
///
/// Each result is written down as it comes, so the same call goes on where one was stopped or lost
/// its device.
Result<SearchResult> search(Builder& builder, const Recipe& start, Device& device,
                            const SearchOptions& options, const Progress& progress = {});

}  // namespace lowerdeck
