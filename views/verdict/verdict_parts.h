#pragma once

#include <QString>
#include <array>

#include "compiler_core/builder/build.h"
#include "compiler_core/metrics/pairing.h"
#include "compiler_core/metrics/run_record.h"
#include "compiler_core/report/table.h"

// Is it right, does it fit, and is it fast?
namespace lowerdeck::views {

enum class Question : std::uint8_t { Accuracy, Ram, Flash, Latency };

struct VerdictPart {
    /// From the best to the worst. An open question has no answer yet, or no limit to meet.
    enum class State : std::uint8_t { Open, Waiting, Good, Caution, Bad };

    QString title;
    State state = State::Open;
    QString value;
    QString detail;  // says whether the value was measured, simulated or estimated
    QString tip;
};

struct VerdictFacts {
    BuildPtr build;                        // null for a finished program
    std::optional<MemoryAccount> account;  // none while there is no program
    BoardMemory room;
    const RunRecord* run = nullptr;  // of this very build
    std::optional<ScoreChange> change;
    bool isBuilding = false;
};

/// Whether a rewrite changes what the model computes.
bool approximates(const Recipe& recipe);
/// "close to float"
QString statusText(const Verdict& verdict);
/// "SNR 22.0 dB, simulated · repaired", for a build that has a verdict.
QString checkText(const Build& build);

/// Of the run's most telling score, against the float model's. It blocks.
std::optional<ScoreChange> changeFromFloat(const RunRecord& run);

/// By `Question`.
using VerdictParts = std::array<VerdictPart, 4>;
VerdictParts verdictOf(const VerdictFacts& facts);
report::Table tableOf(const VerdictParts& parts);

}  // namespace lowerdeck::views
