#pragma once

#include <map>
#include <string>

#include "compiler_core/ir/types/tensor_type.h"
#include "compiler_core/program/block_list.h"

namespace lowerdeck {

/// Writes a .ptd file, ExecuTorch's FlatTensor.
class WeightsFile {
public:
    /// A delegate's data has no type.
    void add(const std::string& key, const Bytes& data, std::optional<TensorType> type = {});

    [[nodiscard]] std::vector<Bytes> pieces() const;

private:
    struct Entry {
        std::uint32_t segment = 0;
        std::optional<TensorType> type;
    };

    BlockList segments_;
    std::map<std::string, Entry> entries_;
};

}  // namespace lowerdeck
