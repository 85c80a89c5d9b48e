#include "compiler_core/execute/parallel.h"

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {

void singleThreaded(const std::function<void()>& share) {
    const SingleThreaded reproducible;
    share();
}

Result<void> forEachWithTorch(std::size_t count,
                              const std::function<Result<void>(std::size_t)>& work,
                              const Progress& progress, std::string_view step) {
    const auto attempt = [&](std::size_t index, std::size_t /*worker*/) -> Result<void> {
        try {
            return work(index);
        } catch (const std::exception& exception) {
            return torchError(exception);
        }
    };
    return forEachIndex(count, attempt, progress, step, singleThreaded);
}

}  // namespace lowerdeck
