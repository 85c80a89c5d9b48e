#pragma once
#include <string_view>
namespace lowerdeck::test {
struct ExpectedReasons { std::string_view inFloat, onU85, onU55; };
inline ExpectedReasons expectedReasons(std::string_view) { return {}; }
}
