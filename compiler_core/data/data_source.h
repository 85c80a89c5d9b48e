#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lowerdeck {

/// Stored values become (x * scale - mean) / std. The default leaves them as they are.
struct Preprocessing {
    double scale = 1;
    std::vector<double> mean;  // none, one, or one a channel
    std::vector<double> std;

    bool operator==(const Preprocessing&) const = default;
};

/// Where samples come from, as a recipe or a project stores it.
struct DataSource {
    std::string location;
    Preprocessing preprocessing;
    std::optional<std::int64_t> limit;  // use at most this many samples

    bool operator==(const DataSource&) const = default;
};

}  // namespace lowerdeck
