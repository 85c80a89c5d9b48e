#pragma once

#include <gmock/gmock.h>
#include <qtestsupport_core.h>

#include <QString>
#include <stdexcept>

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
inline void PrintTo(const QString& words, std::ostream* out) {
    *out << '"' << words.toStdString() << '"';
}

namespace lowerdeck::test {

MATCHER_P(Says, part, "") {  // NOLINT: GoogleMock's macro
    return arg.contains(part);
}

/// Handles events until the condition holds. The limit is only there to end a test that hangs.
template <typename Condition>
void waitUntil(Condition condition) {
    constexpr int limitMilliseconds = 240'000;
    if (!QTest::qWaitFor(condition, limitMilliseconds)) throw std::runtime_error("waited in vain");
}

}  // namespace lowerdeck::test
