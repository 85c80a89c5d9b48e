#pragma once

#include <map>
#include <optional>
#include <string>

#include "compiler_core/base/formats/pickle.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// What `torch.save` or `pickle.dump` wrote, read without running anything in it. The elements of
/// a tensor stay in the file until they are asked for. Not for several threads at once. Errors say
/// what is wrong with "it"; the caller names the file.
class TorchFile {
public:
    /// A torch.save archive, or a plain pickle that may be compressed with LZMA.
    static Result<TorchFile> open(const Path& path);
    /// A torch.save archive.
    static Result<TorchFile> fromBytes(const Bytes& bytes);

    [[nodiscard]] const Pickled& root() const { return pickle_.root(); }
    /// The elements of a tensor, a parameter, a NumPy array or a number within `root`.
    Result<Tensor> tensor(const Pickled& value);

private:
    struct Storage;

    TorchFile(ByteSourcePtr source, Pickle pickle);
    static Result<TorchFile> fromArchive(const ZipArchive& archive);

    Result<Tensor> torchTensor(const Pickled& call);
    Result<Storage> archivedStorage(const Pickled& reference);
    Result<Storage> embeddedStorage(const Pickled& blob);
    Result<Tensor> numpyArray(const Pickled& type, const Pickled& shape, bool fortranOrder,
                              const Pickled& elements);
    Result<Bytes> contents(const Pickled& blob);

    ByteSourcePtr source_;
    Pickle pickle_;
    std::optional<ZipArchive> archive_;
    std::string folder_;  // of the archive's members, with its slash
    std::map<std::string, ByteSourcePtr> openStorages_;
};

/// "a dict", "a call of os.system (which was not run)" and so on, for a message.
std::string describe(const Pickled& value);

}  // namespace lowerdeck
