#pragma once

namespace lowerdeck {

/// Started under this name, the window's program writes a report and shows nothing. That spares
/// every other command the time to load Qt.
inline constexpr const char* reportCommand = "lowerdeck-cli report";

}  // namespace lowerdeck
