#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "device_connectors/runner/problem.h"

namespace lowerdeck::runner {

using protocol::Problem;

/// Every failure ends the runner, so it is thrown up to `main`, which tells the host.
struct Failure : std::exception {
    explicit Failure(Problem kind, std::vector<std::string> values = {}, std::string words = {},
                     std::uint32_t code = 0)
        : problem(kind),
          arguments(std::move(values)),
          detail(std::move(words)),
          runtimeError(code) {}

    Problem problem;
    std::vector<std::string> arguments;
    std::string detail;
    std::uint32_t runtimeError;
};

/// For an argument that is a list.
inline std::string commaSeparated(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
    return text;
}

}  // namespace lowerdeck::runner
