#pragma once

namespace lowerdeck {

struct ScoringOptions {
    bool operator==(const ScoringOptions&) const = default;
};

}  // namespace lowerdeck
