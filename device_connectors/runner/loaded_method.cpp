#include "device_connectors/runner/loaded_method.h"

#include <executorch/devtools/etdump/etdump_flatcc.h>
#include <executorch/extension/flat_tensor/flat_tensor_data_map.h>
#include <executorch/extension/memory_allocator/malloc_memory_allocator.h>
#include <executorch/runtime/core/exec_aten/util/dim_order_util.h>
#include <executorch/runtime/executor/program.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <executorch/runtime/core/exec_aten/util/scalar_type_util.h>
#include "device_connectors/runner/failure.h"
#include "device_connectors/runner/runtime.h"

namespace lowerdeck::runner {
namespace {

namespace et = executorch::runtime;
using executorch::aten::Tensor;
using executorch::aten::TensorImpl;
using executorch::extension::FlatTensorDataMap;
using executorch::extension::MallocMemoryAllocator;

constexpr std::size_t alignment = 64;
constexpr std::size_t overRead = 128;  // XNNPACK's kernels read past the end of a tensor

/// The first line that the runtime logged is the cause; later ones only pass it on.
Failure runtimeFailure(et::Error code, Problem problem, std::vector<std::string> arguments = {}) {
    const std::vector<std::string> lines = takeLoggedErrors();
    std::vector<std::string> missing;
    for (const std::string& line : lines) {
        if (!line.starts_with("Missing operator: [")) continue;
        const std::string name = line.substr(line.find("] ") + 2);
        if (std::ranges::find(missing, name) == missing.end()) missing.push_back(name);
    }
    if (!missing.empty()) return Failure(Problem::MissingKernels, {commaSeparated(missing)});
    return Failure(problem, std::move(arguments), lines.empty() ? "" : lines.front(),
                   static_cast<std::uint32_t>(code));
}

void require(et::Error code, Problem problem) {
    if (code != et::Error::Ok) throw runtimeFailure(code, problem);
}

template <typename T>
T valueOf(et::Result<T> result) {
    require(result.error(), Problem::ProgramNotLoaded);
    return std::move(result.get());
}

/// Zeroed and aligned blocks that live as long as this does.
class Blocks {
public:
    std::uint8_t* allocate(std::size_t size) {
        constexpr std::size_t extra = alignment + overRead;
        std::size_t space = size + extra;
        void* start = space < size ? nullptr : std::calloc(space, 1);
        if (start == nullptr) throw Failure(Problem::OutOfMemory);
        blocks_.emplace_back(start, std::free);
        return static_cast<std::uint8_t*>(std::align(alignment, size, start, space));
    }

private:
    std::vector<std::unique_ptr<void, void (*)(void*)>> blocks_;
};

/// Reads a .pte from its pieces without joining them. It hands out copies, which delegates free
/// once they have packed their weights, and which no program can use to alter the stored pieces.
class PieceLoader : public et::DataLoader {
public:
    explicit PieceLoader(std::vector<Blob> pieces) : pieces_(std::move(pieces)) {
        for (const Blob& piece : pieces_) starts_.push_back(starts_.back() + piece->size());
    }

    [[nodiscard]] et::Result<std::size_t> size() const override { return starts_.back(); }

    [[nodiscard]] et::Result<et::FreeableBuffer> load(std::size_t offset, std::size_t size,
                                                      const SegmentInfo& /*info*/) const override {
        if (!covers(offset, size)) return et::Error::InvalidProgram;
        void* buffer = nullptr;
        if (::posix_memalign(&buffer, alignment, size + overRead) != 0) {
            return et::Error::MemoryAllocationFailed;
        }
        copy(offset, {static_cast<std::byte*>(buffer), size});
        return et::FreeableBuffer(buffer, size, release);
    }

    [[nodiscard]] et::Error load_into(std::size_t offset, std::size_t size,
                                      const SegmentInfo& /*info*/, void* buffer) const override {
        if (!covers(offset, size)) return et::Error::InvalidProgram;
        copy(offset, {static_cast<std::byte*>(buffer), size});
        return et::Error::Ok;
    }

private:
    static void release(void* /*context*/, void* buffer, std::size_t /*size*/) {
        std::free(buffer);
    }

    [[nodiscard]] bool covers(std::size_t offset, std::size_t size) const {
        if (offset <= starts_.back() && size <= starts_.back() - offset) return true;
        ET_LOG(Error, "the file is cut short at %zu bytes", starts_.back());
        return false;
    }

    void copy(std::size_t offset, std::span<std::byte> into) const {
        std::size_t index = std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1;
        for (std::size_t skipped = offset - starts_[index]; !into.empty(); ++index, skipped = 0) {
            const std::size_t count = std::min(into.size(), pieces_[index]->size() - skipped);
            std::copy_n(pieces_[index]->data() + skipped, count, into.data());
            into = into.subspan(count);
        }
    }

    std::vector<Blob> pieces_;
    std::vector<std::size_t> starts_{0};  // of each piece, and then the total size
};

void requireMethod(const et::Program& program, const std::string& name) {
    std::vector<std::string> names(program.num_methods());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = valueOf(program.get_method_name(i));
    if (std::ranges::find(names, name) == names.end()) {
        throw Failure(Problem::NoSuchMethod, {name, commaSeparated(names)});
    }
}

void requireBackends(const et::MethodMeta& meta) {
    const std::vector<std::string> present = registeredBackends();
    for (std::size_t i = 0; i < meta.num_backends(); ++i) {
        const std::string name = valueOf(meta.get_backend_name(i));
        if (std::ranges::find(present, name) == present.end()) {
            throw Failure(Problem::MissingBackend, {name, commaSeparated(present)});
        }
    }
}

template <typename T>
std::span<const std::byte> bytesOf(const T& number) {
    return std::as_bytes(std::span(&number, 1));
}

/// Nothing for a list.
std::optional<std::span<const std::byte>> contentOf(const et::EValue& value) {
    if (value.isTensor()) {
        return std::span(value.toTensor().const_data_ptr<std::byte>(), value.toTensor().nbytes());
    }
    const auto& number = value.payload.copyable_union;
    if (value.isInt()) return bytesOf(number.as_int);
    if (value.isDouble()) return bytesOf(number.as_double);
    if (value.isBool()) return bytesOf(number.as_bool);
    if (value.isString()) {
        return std::as_bytes(std::span(value.toString().data(), value.toString().size()));
    }
    if (value.isNone()) return std::span<const std::byte>();
    return std::nullopt;
}

struct TensorInput {
    std::size_t position;
    executorch::aten::ScalarType type;
    std::vector<std::int32_t> bounds;
    std::vector<std::int32_t> sizes;
    std::vector<std::uint8_t> dimOrder;
    std::vector<std::int32_t> strides;
    void* memory;  // ours, if the program planned none
};

class StockMethod final : public LoadedMethod {
public:
    StockMethod(std::vector<Blob> pieces, std::vector<Blob> weights, const std::string& name,
                Tracing tracing)
        : loader_(std::move(pieces)),
          weightsLoader_(std::move(weights)),
          program_(valueOf(
              et::Program::load(&loader_, et::Program::Verification::InternalConsistency))) {
        requireMethod(program_, name);
        const et::MethodMeta meta = valueOf(program_.method_meta(name.c_str()));
        requireBackends(meta);
        for (std::size_t i = 0; i < meta.num_memory_planned_buffers(); ++i) {
            const auto size = static_cast<std::size_t>(valueOf(meta.memory_planned_buffer_size(i)));
            arenas_.emplace_back(blocks_.allocate(size), size);
        }
        planned_ = std::make_unique<et::HierarchicalAllocator>(
            et::Span<et::Span<std::uint8_t>>(arenas_.data(), arenas_.size()));
        memory_ = std::make_unique<et::MemoryManager>(&structures_, planned_.get(), &scratch_);
        if (tracing == Tracing::On) tracer_ = std::make_unique<executorch::etdump::ETDumpGen>();
        if (valueOf(weightsLoader_.size()) > 0)
            weights_.emplace(valueOf(FlatTensorDataMap::load(&weightsLoader_)));
        et::Result<et::Method> loaded = program_.load_method(
            name.c_str(), memory_.get(), tracer_.get(), weights_ ? &*weights_ : nullptr);
        if (!loaded.ok()) throw runtimeFailure(loaded.error(), Problem::MethodNotLoaded, {name});
        method_ = std::make_unique<et::Method>(std::move(loaded.get()));
        for (std::size_t i = 0; i < meta.num_inputs(); ++i) prepareInput(meta, i);
        for (std::size_t i = 0; i < meta.num_outputs(); ++i) prepareOutput(meta, i);
    }

    void setInputs(const std::vector<Blob>& blobs, std::span<const std::int32_t> sizes) override {
        if (blobs.size() != inputs_.size()) {
            throw Failure(Problem::WrongInputCount,
                          {std::to_string(inputs_.size()), std::to_string(blobs.size())});
        }
        const bool resizes = !sizes.empty();
        for (std::size_t i = 0; i < blobs.size(); ++i) {
            TensorInput& input = inputs_[i];
            input.sizes = input.bounds;
            if (resizes) {
                if (sizes.size() < input.sizes.size()) throw Failure(Problem::BadRequest);
                std::copy_n(sizes.begin(), input.sizes.size(), input.sizes.begin());
                sizes = sizes.subspan(input.sizes.size());
            }
            setInput(input, *blobs[i]);
        }
        for (const auto& [position, value] : storedInputs_) {
            require(method_->set_input(value, position), Problem::ExecutionFailed);
        }
    }

    std::vector<std::int32_t> outputShapes() override {
        std::vector<std::int32_t> sizes;
        for (std::size_t i = 0; i < method_->outputs_size(); ++i) {
            if (const et::EValue& value = method_->get_output(i); value.isTensor())
                sizes.insert(sizes.end(), value.toTensor().sizes().begin(),
                             value.toTensor().sizes().end());
        }
        return sizes;
    }

    void execute() override { require(method_->execute(), Problem::ExecutionFailed); }

    std::vector<std::span<const std::byte>> outputs() override {
        std::vector<std::span<const std::byte>> contents;
        for (std::size_t i = 0; i < method_->outputs_size(); ++i) {
            const auto content = contentOf(method_->get_output(i));
            if (!content || (content->data() == nullptr && !content->empty())) {
                throw Failure(Problem::UnsupportedOutput, {std::to_string(i)});
            }
            contents.push_back(*content);
        }
        return contents;
    }

    void discardTrace() override { (*tracer_).reset(); }

    std::vector<std::byte> finishTrace() override {
        const executorch::etdump::ETDumpResult trace = tracer_->get_etdump_data();
        const std::unique_ptr<void, void (*)(void*)> owner(trace.buf, std::free);
        const auto* start = static_cast<const std::byte*>(trace.buf);
        return {start, start + trace.size};
    }

private:
    void prepareInput(const et::MethodMeta& meta, std::size_t position) {
        const et::EValue& stored = method_->get_input(position);
        if (!stored.isTensor()) {
            if (!contentOf(stored)) {
                throw Failure(Problem::UnsupportedInput, {std::to_string(position)});
            }
            storedInputs_.emplace_back(position, stored);
            return;
        }
        const et::TensorInfo info = valueOf(meta.input_tensor_meta(position));
        TensorInput input{
            .position = position,
            .type = info.scalar_type(),
            .bounds = {info.sizes().begin(), info.sizes().end()},
            .dimOrder = {info.dim_order().begin(), info.dim_order().end()},
            .strides = std::vector<std::int32_t>(info.sizes().size()),
            .memory = info.is_memory_planned() ? nullptr : blocks_.allocate(info.nbytes())};
        inputs_.push_back(std::move(input));
    }

    void prepareOutput(const et::MethodMeta& meta, std::size_t position) {
        const et::EValue& output = method_->get_output(position);
        if (!contentOf(output)) {
            throw Failure(Problem::UnsupportedOutput, {std::to_string(position)});
        }
        if (!output.isTensor() || output.toTensor().const_data_ptr() != nullptr) return;
        const et::TensorInfo info = valueOf(meta.output_tensor_meta(position));
        if (info.is_memory_planned() || info.nbytes() == 0) return;
        void* memory = blocks_.allocate(info.nbytes());
        require(method_->set_output_data_ptr(memory, info.nbytes(), position),
                Problem::ProgramNotLoaded);
    }

    void setInput(TensorInput& input, const std::vector<std::byte>& bytes) {
        std::size_t byteSize = et::elementSize(input.type);
        for (std::size_t dim = 0; dim < input.sizes.size(); ++dim) {
            if (input.sizes[dim] < 0 || input.sizes[dim] > input.bounds[dim]) {
                throw Failure(
                    Problem::InputTooLarge,
                    {std::to_string(input.position), std::to_string(dim),
                     std::to_string(input.bounds[dim]), std::to_string(input.sizes[dim])});
            }
            byteSize *= input.sizes[dim];
        }
        if (bytes.size() != byteSize) {
            throw Failure(Problem::WrongInputSize,
                          {std::to_string(input.position), std::to_string(byteSize),
                           std::to_string(bytes.size())});
        }
        require(et::dim_order_to_stride(input.sizes.data(), input.dimOrder.data(),
                                        input.sizes.size(), input.strides.data()),
                Problem::ProgramNotLoaded);
        void* data = input.memory;
        if (data == nullptr) {
            data = const_cast<std::byte*>(bytes.data());  // the runtime copies it into the arena
        } else {
            std::ranges::copy(bytes, static_cast<std::byte*>(data));
        }
        TensorImpl tensor(input.type, std::ssize(input.sizes), input.sizes.data(), data,
                          input.dimOrder.data(), input.strides.data());
        require(method_->set_input(Tensor(&tensor), input.position), Problem::ExecutionFailed);
    }

    PieceLoader loader_;
    PieceLoader weightsLoader_;
    std::optional<FlatTensorDataMap> weights_;
    et::Program program_;
    Blocks blocks_;
    std::vector<et::Span<std::uint8_t>> arenas_;
    MallocMemoryAllocator structures_;
    MallocMemoryAllocator scratch_;
    std::unique_ptr<et::HierarchicalAllocator> planned_;
    std::unique_ptr<et::MemoryManager> memory_;
    std::unique_ptr<executorch::etdump::ETDumpGen> tracer_;
    std::unique_ptr<et::Method> method_;
    std::vector<TensorInput> inputs_;
    std::vector<std::pair<std::size_t, et::EValue>> storedInputs_;
};

}  // namespace

std::unique_ptr<LoadedMethod> LoadedMethod::load(std::vector<Blob> program,
                                                 std::vector<Blob> weights, const std::string& name,
                                                 Tracing tracing) {
    takeLoggedErrors();  // earlier lines are not the cause of whatever fails next
    auto method =
        std::make_unique<StockMethod>(std::move(program), std::move(weights), name, tracing);
    takeLoggedErrors();
    return method;
}

}  // namespace lowerdeck::runner
