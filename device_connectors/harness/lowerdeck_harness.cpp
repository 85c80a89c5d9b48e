// SPDX-License-Identifier: Apache-2.0
#include "lowerdeck_harness.h"

#include <executorch/extension/data_loader/buffer_data_loader.h>
#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/core/exec_aten/util/dim_order_util.h>
#include <executorch/runtime/executor/program.h>
#include <executorch/runtime/kernel/operator_registry.h>
#include <executorch/runtime/platform/platform.h>
#include <executorch/runtime/platform/runtime.h>
#ifdef ET_EVENT_TRACER_ENABLED
#include <executorch/devtools/etdump/etdump_flatcc.h>
#endif

#include <algorithm>
#include <optional>

#include "lowerdeck_wire.h"

namespace lowerdeck::harness {
namespace {

namespace et = executorch::runtime;
using wire::Frame;
using wire::Kind;
using wire::Source;

constexpr std::size_t alignment = 16;  // what the NPUs need

struct View {
    const void* data = nullptr;
    std::size_t size = 0;
};

#ifdef ET_EVENT_TRACER_ENABLED
class Trace {
public:
    static std::size_t capacity(Buffer buffer) { return buffer.size; }
    et::EventTracer* start(Buffer buffer) {
        return &writer_.emplace(et::Span<std::uint8_t>(buffer.data, buffer.size));
    }
    View finish() {
        if (writer_ && finished_.data == nullptr) {
            const executorch::etdump::ETDumpResult result = writer_->get_etdump_data();
            finished_ = {result.buf, result.size};
        }
        return finished_;
    }

private:
    std::optional<executorch::etdump::ETDumpGen> writer_;
    View finished_;
};
#else
struct Trace {
    static std::size_t capacity(Buffer /*buffer*/) { return 0; }
    static et::EventTracer* start(Buffer /*buffer*/) { return nullptr; }
    static View finish() { return {}; }
};
#endif

class Pool final : public et::MemoryAllocator {
public:
    explicit Pool(Buffer buffer) : MemoryAllocator(buffer.size, buffer.data) {}

    void* allocate(std::size_t size, std::size_t multiple) override {
        auto* start = static_cast<std::uint8_t*>(MemoryAllocator::allocate(size, multiple));
        if (start == nullptr) {
            ranOut = true;
        } else {
            peak = std::max<std::size_t>(peak, start + size - base_address());
        }
        return start;
    }

    std::size_t peak = 0;
    bool ranOut = false;
};

/// A loaded method. Inputs are written where the plan has them, so a run may overwrite them.
class Session {
public:
    explicit Session(const Model& model)
        : methodPool(model.methodPool),
          tempPool(model.tempPool),
          slowPool(model.slowPool),
          loader_(model.program, model.programSize) {}

    et::Error load(std::size_t methodIndex, et::EventTracer* tracer) {
        et::Result<et::Program> program = et::Program::load(&loader_);
        if (!program.ok()) return program.error();
        program_.emplace(std::move(program.get()));
        const et::Result<const char*> name = program_->get_method_name(methodIndex);
        if (!name.ok()) return name.error();
        const et::Result<et::MethodMeta> meta = program_->method_meta(name.get());
        if (!meta.ok()) return meta.error();
        if (!planMemory(meta.get())) return et::Error::MemoryAllocationFailed;
        et::Result<et::Method> loaded = program_->load_method(name.get(), &*memory_, tracer);
        if (!loaded.ok()) return loaded.error();
        method_.emplace(std::move(loaded.get()));
        if (!reserveInputs(meta.get())) return et::Error::MemoryAllocationFailed;
        return reserveOutputs(meta.get());
    }

    /// Of the tensors among the inputs.
    [[nodiscard]] et::Span<Buffer> inputs() const { return {inputs_, inputCount_}; }
    et::Method& method() { return *method_; }

    et::Error setInputs() {
        const et::MethodMeta meta = method_->method_meta();
        const Buffer* next = inputs_;
        for (std::size_t index = 0; index < meta.num_inputs(); ++index) {
            const et::Error error =
                isTensorInput(meta, index)
                    ? setTensor(meta.input_tensor_meta(index).get(), *next++, index)
                    : keepStoredInput(index);
            if (error != et::Error::Ok) return error;
        }
        return et::Error::Ok;
    }

    [[nodiscard]] View output(std::size_t index) const {
        const et::EValue& value = method_->get_output(index);
        const auto& number = value.payload.copyable_union;
        if (value.isTensor()) return {value.toTensor().const_data_ptr(), value.toTensor().nbytes()};
        if (value.isInt()) return {&number.as_int, sizeof number.as_int};
        if (value.isDouble()) return {&number.as_double, sizeof number.as_double};
        if (value.isBool()) return {&number.as_bool, sizeof number.as_bool};
        if (value.isString()) return {value.toString().data(), value.toString().size()};
        return {};
    }

    Pool methodPool;
    Pool tempPool;
    Pool slowPool;
    Trace trace;

private:
    static bool isTensorInput(const et::MethodMeta& meta, std::size_t index) {
        return meta.input_tag(index).get() == et::Tag::Tensor;
    }

    static std::uint8_t* zeroed(Pool& pool, std::size_t size) {
        void* start = pool.allocate(size, alignment);
        return start != nullptr ? static_cast<std::uint8_t*>(std::memset(start, 0, size)) : nullptr;
    }

    bool planMemory(const et::MethodMeta& meta) {
        const std::size_t count = meta.num_memory_planned_buffers();
        auto* arenas = methodPool.allocateList<et::Span<std::uint8_t>>(count);
        for (std::size_t index = 0; index < count && !methodPool.ranOut; ++index) {
            const auto size =
                static_cast<std::size_t>(meta.memory_planned_buffer_size(index).get());
            Pool& pool = index > 0 && slowPool.size() > 0 ? slowPool : methodPool;
            if (std::uint8_t* start = zeroed(pool, size)) arenas[index] = {start, size};
        }
        if (methodPool.ranOut || slowPool.ranOut) return false;
        planned_.emplace(et::Span<et::Span<std::uint8_t>>(arenas, count));
        memory_.emplace(&methodPool, &*planned_, &tempPool);
        return true;
    }

    bool reserveInputs(const et::MethodMeta& meta) {
        inputs_ = methodPool.allocateList<Buffer>(meta.num_inputs());
        for (std::size_t index = 0; index < meta.num_inputs() && !methodPool.ranOut; ++index) {
            if (!isTensorInput(meta, index)) continue;
            const et::TensorInfo info = meta.input_tensor_meta(index).get();
            auto* planned = method_->get_input(index).toTensor().mutable_data_ptr<std::uint8_t>();
            inputs_[inputCount_++] = {
                info.is_memory_planned() ? planned : zeroed(methodPool, info.nbytes()),
                info.nbytes()};
        }
        return !methodPool.ranOut;
    }

    et::Error reserveOutputs(const et::MethodMeta& meta) {
        for (std::size_t index = 0; index < meta.num_outputs(); ++index) {
            const View planned = output(index);
            if (planned.data != nullptr || planned.size == 0) continue;
            std::uint8_t* start = zeroed(methodPool, planned.size);
            if (start == nullptr) return et::Error::MemoryAllocationFailed;
            const et::Error error = method_->set_output_data_ptr(start, planned.size, index);
            if (error != et::Error::Ok) return error;
        }
        return et::Error::Ok;
    }

    et::Error setTensor(const et::TensorInfo& info, Buffer input, std::size_t index) {
        constexpr std::size_t maxDimensions = 16;
        const std::size_t rank = info.sizes().size();
        if (rank > maxDimensions) return et::Error::NotSupported;
        std::array<executorch::aten::StridesType, maxDimensions> strides{};
        const et::Error error = et::dim_order_to_stride(
            info.sizes().data(), info.dim_order().data(), rank, strides.data());
        if (error != et::Error::Ok) return error;
        // Given no data for a planned input, the runtime copies nothing.
        std::uint8_t* data = info.is_memory_planned() ? nullptr : input.data;
        // The runtime only reads the sizes and the order of a tensor that it is given.
        executorch::aten::TensorImpl tensor(info.scalar_type(), static_cast<ssize_t>(rank),
                                            const_cast<std::int32_t*>(info.sizes().data()), data,
                                            const_cast<std::uint8_t*>(info.dim_order().data()),
                                            strides.data());
        return method_->set_input(executorch::aten::Tensor(&tensor), index);
    }

    et::Error keepStoredInput(std::size_t index) {
// There is no other way to the numbers that a program stores as its inputs.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
        return method_->set_input(et::EValue(method_->get_input(index)), index);
#pragma GCC diagnostic pop
    }

    executorch::extension::BufferDataLoader loader_;
    std::optional<et::Program> program_;
    std::optional<et::HierarchicalAllocator> planned_;
    std::optional<et::MemoryManager> memory_;
    std::optional<et::Method> method_;
    Buffer* inputs_ = nullptr;
    std::size_t inputCount_ = 0;
};

class Server {
public:
    Server(const Board& board, const Model& model)
        : board_(board),
          model_(model),
          programCrc_(wire::crc32(model.program, model.programSize)) {}

    void receive(std::uint8_t byte) {
        const wire::Decoder::Event event = decoder_.feed(byte);
        if (event == wire::Decoder::Event::Damaged) send(Frame(Kind::Damaged, 0));
        Frame& request = decoder_.frame();
        if (event != wire::Decoder::Event::Whole || wire::isReply(request.kind())) return;
        if (!wire::isReply(reply_.kind()) || request.sequence() != reply_.sequence()) {
            reply_.restart(Kind::Done, request.sequence());
            answer(request);
        }
        send(reply_);
    }

private:
    void answer(Frame& request) {
        switch (request.kind()) {
            case Kind::Hello: hello(); break;
            case Kind::Load: load(request); break;
            case Kind::Write: write(request); break;
            case Kind::Run: run(); break;
            case Kind::Read: read(request); break;
            default: refuse(Kind::BadRequest);
        }
    }

    void send(const Frame& frame) const {
        std::array<std::uint8_t, 64> piece{};
        std::size_t size = 0;
        frame.encode([&](std::uint8_t byte) {
            piece[size++] = byte;
            if (size < piece.size() && byte != wire::closeByte) return;
            board_.write(piece.data(), size);
            size = 0;
        });
    }

    void refuse(Kind why, et::Error error = et::Error::Ok) {
        reply_.restart(why, reply_.sequence());
        reply_.put32(static_cast<std::uint32_t>(error));
    }

    /// Blames a pool if one ran out, and unloads the method, whose state is now unknown.
    void giveUp(Kind why, et::Error error) {
        if (session_->tempPool.ranOut) why = Kind::TempPoolFull;
        if (session_->methodPool.ranOut) why = Kind::MethodPoolFull;
        refuse(why, error);
        session_.reset();
    }

    bool requireSession() {
        if (!session_) refuse(Kind::NotLoaded);
        return session_.has_value();
    }

    void hello() {
        reply_.put32(wire::version);
        reply_.put32(model_.programSize);
        reply_.put32(programCrc_);
        reply_.put32(board_.clockHz);
        reply_.put32(board_.traceClockHz);
        reply_.put32(model_.methodPool.size);
        reply_.put32(model_.tempPool.size);
        reply_.put32(Trace::capacity(model_.trace));
        for (const char* text : {board_.target, "\n", board_.runtime}) {
            reply_.put(text, std::strlen(text));
        }
    }

    void load(Frame& request) {
        send(Frame(Kind::Working, reply_.sequence()));
        const std::uint32_t methodIndex = request.take32();
        const bool traced = request.take32() != 0 && Trace::capacity(model_.trace) > 0;
        Session& session = session_.emplace(model_);
        const et::Error error =
            session.load(methodIndex, traced ? session.trace.start(model_.trace) : nullptr);
        if (error != et::Error::Ok) {
            giveUp(Kind::LoadFailed, error);
            return;
        }
        reply_.put32(session.methodPool.peak);
        reply_.put32(session.inputs().size());
        reply_.put32(session.method().outputs_size());
    }

    void write(Frame& request) {
        if (!requireSession()) return;
        const std::uint32_t index = request.take32();
        const std::uint32_t offset = request.take32();
        const Buffer input =
            index < session_->inputs().size() ? session_->inputs()[index] : Buffer();
        if (offset >= input.size || request.restSize() > input.size - offset) {
            refuse(Kind::BadRequest);
            return;
        }
        std::memcpy(input.data + offset, request.rest(), request.restSize());
    }

    void run() {
        if (!requireSession()) return;
        send(Frame(Kind::Working, reply_.sequence()));
        const auto now = [](std::uint64_t (*counter)()) {
            return counter != nullptr ? counter() : 0;
        };
        et::Error error = session_->setInputs();
        const std::uint64_t npuBefore = now(board_.npuCycles);
        const std::uint64_t ticksBefore = et::pal_current_ticks();
        const std::uint64_t before = now(board_.cycles);
        if (error == et::Error::Ok) error = session_->method().execute();
        const std::uint64_t cycles = now(board_.cycles) - before;
        const std::uint64_t ticks = et::pal_current_ticks() - ticksBefore;
        if (error != et::Error::Ok) {
            giveUp(Kind::RunFailed, error);
            return;
        }
        const unsigned bits = board_.counterBits;
        reply_.put64(bits < 64 ? cycles & ((std::uint64_t{1} << bits) - 1) : cycles);
        reply_.put64(ticks);
        reply_.put64(now(board_.npuCycles) - npuBefore);
        reply_.put32(session_->tempPool.peak);
    }

    template <typename Visit>
    void forEachPiece(Source source, std::size_t index, Visit visit) {
        const auto line = [&](const char* name) {
            visit(View{name, std::strlen(name)});
            visit(View{"\n", 1});
        };
        if (source == Source::Output) {
            visit(session_->output(index));
        } else if (source == Source::Trace) {
            visit(session_->trace.finish());
        } else if (source == Source::Kernels) {
            for (const et::Kernel& kernel : et::get_registered_kernels()) line(kernel.name_);
        } else {
            for (std::size_t at = 0; at < et::get_num_registered_backends(); ++at) {
                line(et::get_backend_name(at).get());
            }
        }
    }

    void read(Frame& request) {
        const auto source = static_cast<Source>(request.take32());
        const std::uint32_t index = request.take32();
        std::size_t skip = request.take32();
        std::size_t wanted = std::min<std::size_t>(request.take32(), wire::maxData);
        if (source <= Source::Trace && !requireSession()) return;
        if (source > Source::Backends ||
            (source == Source::Output && index >= session_->method().outputs_size())) {
            refuse(Kind::BadRequest);
            return;
        }
        std::size_t total = 0;
        forEachPiece(source, index, [&](View piece) { total += piece.size; });
        reply_.put32(total);
        forEachPiece(source, index, [&](View piece) {
            const std::size_t skipped = std::min(skip, piece.size);
            const std::size_t count = std::min(wanted, piece.size - skipped);
            reply_.put(static_cast<const std::uint8_t*>(piece.data) + skipped, count);
            skip -= skipped;
            wanted -= count;
        });
    }

    const Board& board_;
    const Model& model_;
    std::uint32_t programCrc_;
    wire::Decoder decoder_;
    Frame reply_;  // the last one, for when its request comes again
    std::optional<Session> session_;
};

}  // namespace

void serve(const Board& board, const Model& model) {
    et::runtime_init();
    Server server(board, model);
    for (int byte = board.read(); byte >= 0; byte = board.read()) {
        server.receive(static_cast<std::uint8_t>(byte));
    }
}

}  // namespace lowerdeck::harness
