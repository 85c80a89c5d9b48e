#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compiler_core/program/contents.h"

namespace lowerdeck {

/// How to look inside one kind of delegate in a finished program.
struct PayloadReader {
    std::string_view id;       // "XnnpackBackend"
    std::string_view backend;  // "xnnpack"
    Result<DelegateContents> (*read)(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);
};

/// Null for a delegate that stays a closed box.
const PayloadReader* findPayloadReader(std::string_view id);

}  // namespace lowerdeck
