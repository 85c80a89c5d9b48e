#pragma once

#include "app/workbench/deploy/board_faults.h"
#include "app/workbench/deploy/evaluation.h"

namespace lowerdeck {

/// A board whose first answers are held against a simulation on this computer.
class CheckedBoard final : public Device {
public:
    /// `build` is null for a finished program. All must outlive this.
    CheckedBoard(Device& board, std::string name, Signature signature, const Build* build,
                 const Program& program, const DeployOptions& options);

    Result<DeviceInfo> probe(const Progress& progress) override { return board_.probe(progress); }
    /// A fault ends the job, unless its outputs are to be saved.
    Result<JobReport> run(const Job& job, const Progress& progress) override;

    /// Fails if the board is faulty. Takes the scores out of a result that it cannot vouch for.
    Result<void> vouchFor(RunResult& result) const;

private:
    Result<Expectation> simulate(const Progress& progress) const;
    Result<void> judge(const Progress& progress);

    Device& board_;
    std::string name_;
    Signature signature_;
    const Build* build_;
    const Program& program_;
    const DeployOptions& options_;

    bool hasRun_ = false;
    SampleTensors inputs_;  // of the checked samples
    SampleTensors answers_;
    std::optional<Error> fault_;
    std::size_t equalAnswers_ = 0;  // if there was no simulation, and all answers were the same
};

}  // namespace lowerdeck
