#pragma once

#include "compiler_core/program/contents.h"

namespace lowerdeck::qnn {

inline constexpr std::string_view delegateId = "QnnBackend";
/// Of the payload in the file, and so of the binary behind its header.
inline constexpr std::size_t payloadAlignment = 256;

/// The context binary or the DLC, which may have no header in front.
Result<Bytes> binaryIn(const Bytes& payload);
/// That of what the SDK returned, without any trace of the clock.
Result<Bytes> reproducibleBinary(const Bytes& fromSdk);
/// The binary behind a header whose signature depends on the content alone.
Bytes writePayload(const Bytes& binary, const Bytes& spec);

Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);

}  // namespace lowerdeck::qnn
