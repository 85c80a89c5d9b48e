#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

#include "compiler_core/base/result.h"

namespace lowerdeck {

/// How long work says where it is and learns that it should stop. The default does neither.
struct Progress {
    std::stop_token stop;
    /// Called on the working thread. `total` is 0 where the amount of work is unknown.
    std::function<void(std::string_view step, std::size_t done, std::size_t total)> listener;

    /// Fails with ErrorKind::Cancelled once a stop was requested.
    Result<void> report(std::string_view step, std::size_t done = 0, std::size_t total = 0) const {
        if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
        if (listener) listener(step, done, total);
        return {};
    }
};

}  // namespace lowerdeck
