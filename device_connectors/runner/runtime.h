#pragma once

// The parts of ExecuTorch that belong to the whole process.

#include <string>
#include <vector>

namespace lowerdeck::runner {

/// Call it first.
void startRuntime();

/// The errors that the runtime logged since the last call. They also go to standard error.
std::vector<std::string> takeLoggedErrors();

std::vector<std::string> registeredBackends();
std::vector<std::string> registeredKernels();
/// The library registers its kernels as it loads, and stays for good.
void loadKernelLibrary(const std::string& path);

/// 0 asks for the runtime's default. Returns the number in use. No method may be loaded.
int useThreads(int count);

}  // namespace lowerdeck::runner
