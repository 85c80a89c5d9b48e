#pragma once

#include <array>
#include <map>
#include <set>

#include "app/workbench/experiments/search.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// The same for recipes that come to the same program.
Hash identityOf(const Plan& plan);

/// Scores and times the builds of one search, and does nothing twice. A call yields no result for a
/// build that the device or the vendor's compiler cannot take, and fails if the device is gone.
class Trials {
public:
    enum class Part : std::uint8_t { Searched, HeldOut };
    using Outcome = Result<std::optional<RunResult>>;

    /// All but `start` must outlive it.
    static Result<Trials> prepare(Builder& builder, const BuildPtr& start, Device& device,
                                  const SearchOptions& options, const Progress& progress);

    Outcome score(const BuildPtr& build, Part part);
    /// Also its size and memory. It measures afresh on each new `occasion`.
    Outcome time(const BuildPtr& build, Hash occasion = 0);
    /// The fastest of a few occasions, since a busy device only ever adds time.
    Outcome timeAtBest(const BuildPtr& build);
    /// How many builds the device can time at once.
    [[nodiscard]] std::size_t boards() const { return boards_; }
    /// Times them side by side on a farm's boards, so that `time` has their results at hand.
    Result<void> timeAhead(std::span<const BuildPtr> builds, Hash occasions = 1);

    [[nodiscard]] Result<double> lossOf(const RunResult& scored, Part part) const;
    [[nodiscard]] const Score& floatScore() const { return floatScores_.front(); }
    [[nodiscard]] std::shared_ptr<DataSet> samples(Part part) const {
        return parts_.at(indexOf(part));
    }
    /// How many results came from an earlier search.
    [[nodiscard]] std::size_t recalled() const { return recalled_; }
    Result<void> requireDevice();

    [[nodiscard]] const Path& journal() const { return journal_; }
    void discardJournal() const;
    [[nodiscard]] const std::vector<Message>& warnings() const { return warnings_; }

private:
    using Work = std::function<Result<RunResult>()>;

    Trials(Builder& builder, Device& device, const SearchOptions& options, std::stop_token stop,
           Path journal);
    static std::size_t indexOf(Part part) { return static_cast<std::size_t>(part); }
    [[nodiscard]] DeployOptions scoringOn(Part part) const;
    Result<void> split(const Build& start);
    Result<void> scoreFloatModel(const Build& start);
    Result<RunResult> runOneSample(const Build& finished, int timedRuns, Device& board) const;
    [[nodiscard]] Path journalEntry(Hash key) const;
    Outcome once(Hash key, const Work& work);

    Builder& builder_;
    Device& device_;
    const SearchOptions& options_;
    Progress progress_;  // only stops; the search reports its own steps
    Path journal_;  // a folder with a file for each result, from which a stopped search goes on
    std::map<Hash, RunResult> results_;
    std::map<Hash, RunResult> timedAhead_;
    std::size_t boards_ = 1;
    Sample firstSample_;
    std::size_t recalled_ = 0;
    bool timesOnDevice_ = false;
    bool scoresOnDevice_ = false;
    std::array<std::shared_ptr<DataSet>, 2> parts_;
    std::array<Score, 2> floatScores_;
    std::set<Hash> refused_;
    BuildPtr ranBefore_;
    std::vector<Message> warnings_;
};

}  // namespace lowerdeck
