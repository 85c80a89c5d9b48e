#pragma once

// What the runner asks of Linux.

#include <string>
#include <utility>
#include <vector>

namespace lowerdeck::runner {

/// Numbers with commas between them. Call it before any thread starts, so that all inherit it.
/// Says whether all of them can be used.
bool pinToCores(const std::string& list);
/// The cores that this process may run on.
int usableCores();
/// Empty where the system does not tell.
std::string processorName();

/// The bytes that `malloc` has handed out.
std::size_t heapInUse();

/// The path and the beginning of each readable file that a shell pattern matches.
std::vector<std::pair<std::string, std::string>> readMatches(const std::string& pattern);

}  // namespace lowerdeck::runner
