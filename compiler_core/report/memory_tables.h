#pragma once

#include "compiler_core/base/json_file.h"
#include "compiler_core/boards/memory_account.h"
#include "compiler_core/report/table.h"

namespace lowerdeck::report {

/// One part of an account, and the memory that it lies in.
struct MemoryPart {
    std::string_view key;  // in JSON
    Text title;
    std::size_t bytes = 0;
    bool isSlow = false;
};

/// Those that are not empty. They add up to the RAM and the slow RAM of `totalsOn`.
std::vector<MemoryPart> memoryParts(const BoardMemory& board, const MemoryAccount& account);
Table memoryTable(const BoardMemory& board, const MemoryAccount& account);
Json memoryJson(const BoardMemory& board, const MemoryAccount& account);

/// "RAM 402 KiB of 512 KiB, estimated"
Text ramText(const BoardMemory& board, const MemoryAccount& account);
Text flashText(const BoardMemory& board, const MemoryAccount& account);

}  // namespace lowerdeck::report
