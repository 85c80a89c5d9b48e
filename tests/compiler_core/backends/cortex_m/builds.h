#pragma once

#include <nlohmann/json.hpp>

#include "tests/compiler_core/backends/cortex_m/support/corstone.h"

namespace lowerdeck::test {

/// The test models that can be quantized, with the error that each may then have.
inline std::map<std::string, double> int8Cases() {
    std::map<std::string, double> cases;
    for (const std::string& name : caseNames()) {
        const auto facts =
            nlohmann::json::parse(must(readFile(casesFolder() / name / "case.json")).text());
        if (facts["refused"].get<std::string>().empty() && !facts["int8_error"].is_null())
            cases[name] = facts["int8_error"];
    }
    return cases;
}

/// Each of four numbers in a row gives another dim order or type for inputs and outputs.
inline Recipe withPorts(Recipe recipe, std::size_t number) {
    recipe.dimOrder = number % 2 == 0 ? DimOrder::Contiguous : DimOrder::ChannelsLast;
    recipe.integerIo = number % 4 >= 2;
    return recipe;
}

inline Recipe int8For(std::string target) {
    return {.target = std::move(target), .precision = schemes::a8w8};
}

}  // namespace lowerdeck::test
