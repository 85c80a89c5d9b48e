#include "compiler_core/memory/stripes.h"

#include <map>

namespace lowerdeck {
namespace {

/// 0 unless it is one image.
std::int64_t rowsOf(const TensorType& type) {
    const Shape shape = type.physicalShape();
    return shape.size() == 4 && shape[0] == 1 && type.byteSize() > 0 ? shape[1] : 0;
}

/// `rows` has what is settled so far for each tensor, which all its kernels must agree on.
std::optional<RowKernel> rowKernelOf(const Method& method, const Instruction& instruction,
                                     const KernelAccess& access, std::span<const SlotUse> uses,
                                     std::vector<std::int64_t>& rows) {
    const Operand result = instruction.results[0];
    const TensorType& type = method.slots[result.index].type;
    RowKernel kernel{.access = access, .rows = rowsOf(type), .writes = method.owner(result).index};
    for (const Operand operand : instruction.operands()) {
        const std::size_t owner = method.owner(operand).index;
        const TensorType& read = method.slots[operand.index].type;
        const std::int64_t count = elementCount(read.shape);
        if (method.isStored(operand)) {
            // A table or a bound serves every stripe, but a constant operand would need cutting.
            if (method.slots[owner].isState ||
                (access.elementwise && count > 1 && read.rank() == type.rank() &&
                 count == elementCount(type.shape)))
                return {};
        } else if (!uses[owner].hasContent) {
            kernel.scratchBytes += read.byteSize();
        } else {
            if (access.elementwise && count != elementCount(type.shape)) return {};
            kernel.reads.push_back(owner);
            kernel.inputRows = rowsOf(read);
        }
    }
    if (kernel.reads.empty()) return {};
    if (access.elementwise && rows[kernel.reads[0]] > 0)
        kernel.rows = kernel.inputRows = rows[kernel.reads[0]];
    const auto agrees = [&](std::size_t tensor) {
        return rows[tensor] == 0 || rows[tensor] == kernel.inputRows;
    };
    if (kernel.rows < 2 || kernel.inputRows < 2 || !std::ranges::all_of(kernel.reads, agrees) ||
        (access.elementwise && kernel.rows != kernel.inputRows))
        return {};
    for (const std::size_t tensor : kernel.reads) rows[tensor] = kernel.inputRows;
    rows[kernel.writes] = kernel.rows;
    return kernel;
}

class StripeScheduler {
public:
    StripeScheduler(const Striper& striper, const StripedRun& run)
        : striper_(striper), run_(run), made_(run.end - run.begin) {
        for (std::size_t index = run.begin; index < run.end; ++index) {
            for (const std::size_t tensor : kernel(index).reads) {
                if (const auto found = streams_.find(tensor); found != streams_.end())
                    found->second.readers.push_back(index);
            }
            streams_[kernel(index).writes] = {.isWhole =
                                                  !striper.isStreamed(kernel(index).writes, run)};
        }
    }

    StripeSchedule run() && {
        for (turn_ = 1; turn_ <= run_.stripes; ++turn_) {
            for (std::size_t index = run_.begin; index < run_.end; ++index) {
                advance(index);
                for (const std::size_t tensor : kernel(index).reads) setAside(tensor, index);
            }
        }
        return std::move(schedule_);
    }

private:
    /// A tensor that the run makes. Its buffer holds the rows from `first` up to `end`.
    struct Stream {
        bool isWhole = false;
        std::vector<std::size_t> readers;
        std::optional<std::size_t> buffer;
        std::int64_t first = 0;
        std::int64_t end = 0;
    };

    [[nodiscard]] const RowKernel& kernel(std::size_t index) const {
        return striper_.kernel(index).value();
    }

    [[nodiscard]] std::int64_t available(const RowKernel& reader) const {
        std::int64_t rows = reader.inputRows;
        for (const std::size_t tensor : reader.reads) {
            const auto stream = streams_.find(tensor);
            rows =
                std::min(rows, stream != streams_.end() ? stream->second.end
                                                        : reader.inputRows * turn_ / run_.stripes);
        }
        return rows;
    }

    /// The first row that some reader has yet to use.
    [[nodiscard]] std::int64_t firstNeeded(const Stream& stream) const {
        std::int64_t first = stream.end;
        for (const std::size_t index : stream.readers) {
            const RowKernel& reader = kernel(index);
            const std::int64_t made = made_[index - run_.begin];
            if (made < reader.rows)
                first = std::min(first, made * reader.access.stride - reader.access.top);
        }
        return std::max<std::int64_t>(first, 0);
    }

    /// `height` is the whole tensor's.
    [[nodiscard]] RowSpan spanOf(std::size_t tensor, std::int64_t height, std::int64_t first,
                                 std::int64_t end) const {
        RowSpan span{tensor, {}, first, end - first, striper_.method().bytesOf({tensor}) / height};
        if (const auto stream = streams_.find(tensor); stream != streams_.end()) {
            span.buffer = stream->second.buffer;
            span.offset -= stream->second.first;
        }
        return span;
    }

    /// Gives the tensor a new buffer up to row `end`, with a copy of the rows that are still
    /// needed.
    void rebuffer(std::size_t tensor, std::int64_t height, std::int64_t end,
                  std::size_t instruction) {
        Stream& stream = streams_.at(tensor);
        const std::int64_t first = firstNeeded(stream);
        const RowSpan kept = spanOf(tensor, height, first, stream.end);
        stream.buffer = schedule_.buffers.size();
        stream.first = first;
        schedule_.buffers.push_back(kept.rowBytes * (end - first));
        if (kept.rows > 0)
            schedule_.steps.push_back(
                {instruction, true, {kept}, spanOf(tensor, height, first, stream.end)});
    }

    void advance(std::size_t index) {
        const RowKernel& own = kernel(index);
        const KernelAccess& access = own.access;
        const std::int64_t have = available(own);
        const std::int64_t from = made_[index - run_.begin];
        const std::int64_t travel = have + access.top - access.extent;
        std::int64_t to =
            have == 0 || travel < 0 ? 0 : std::min(travel / access.stride + 1, own.rows);
        if (have == own.inputRows) to = own.rows;
        if (to <= from) return;

        const std::int64_t first = from * access.stride - access.top;
        const std::int64_t end = (to - 1) * access.stride - access.top + access.extent;
        StripeStep step{.instruction = index,
                        .top = std::max<std::int64_t>(-first, 0),
                        .bottom = std::max<std::int64_t>(end - own.inputRows, 0)};
        for (std::size_t side = 0; side < own.reads.size(); ++side)
            step.reads.at(side) =
                spanOf(own.reads[side], own.inputRows, first + step.top, end - step.bottom);
        Stream& stream = streams_.at(own.writes);
        if (!stream.isWhole) rebuffer(own.writes, own.rows, to, index);
        stream.end = made_[index - run_.begin] = to;
        step.writes = spanOf(own.writes, own.rows, from, to);
        schedule_.steps.push_back(step);
    }

    /// A few rows at the end of a large buffer would leave a hole that little else fits into.
    void setAside(std::size_t tensor, std::size_t reader) {
        const auto found = streams_.find(tensor);
        if (found == streams_.end() || found->second.isWhole ||
            found->second.readers.back() != reader)
            return;
        const Stream& stream = found->second;
        const std::int64_t kept = stream.end - firstNeeded(stream);
        if (kept > 0 && 3 * kept <= 2 * (stream.end - stream.first))
            rebuffer(tensor, kernel(reader).inputRows, stream.end, reader);
    }

    const Striper& striper_;
    StripedRun run_;
    std::int64_t turn_ = 0;
    std::vector<std::int64_t> made_;  // rows, by each of the run's kernels
    std::map<std::size_t, Stream> streams_;
    StripeSchedule schedule_;
};

/// Turns a schedule into instructions.
class StripeWriter {
public:
    StripeWriter(const Striper& striper, const StripeSchedule& schedule, Method& method)
        : striper_(striper),
          schedule_(schedule),
          method_(method),
          buffers_(schedule.buffers.size()) {}

    void write() {
        for (const StripeStep& step : schedule_.steps)
            method_.instructions.push_back(step.isCopy ? copyFor(step) : callFor(step));
    }

private:
    /// The runtime holds every tensor in RAM, so a view that is all of a buffer is that buffer.
    Operand view(const RowSpan& span, TensorType type) {
        const ValueId value = method_.slots[span.tensor].value;
        Operand whole{span.tensor};
        if (span.buffer) {
            std::optional<Operand>& buffer = buffers_[*span.buffer];
            const std::size_t size = schedule_.buffers[*span.buffer];
            if (!buffer) {
                buffer =
                    method_.add({.type = size == span.bytes() ? type : flat(size), .value = value});
            }
            whole = *buffer;
        }
        if (method_.slots[whole.index].type == type) return whole;
        return method_.add({.type = std::move(type),
                            .aliasOf = whole,
                            .value = value,
                            .aliasOffset = span.offset * span.rowBytes});
    }

    static TensorType flat(std::size_t bytes) {
        return {DType::Int8, {static_cast<std::int64_t>(bytes)}};
    }

    /// The operand's own type, cut down to the span.
    Operand stripeOf(Operand operand, const RowSpan& span) {
        TensorType type = method_.slots[operand.index].type;
        if (const std::int64_t rows = rowsOf(type); rows * span.rowBytes == type.byteSize()) {
            type.shape[type.dimOrder()[1]] = span.rows;
        } else {
            type.shape = {static_cast<std::int64_t>(span.bytes() / sizeOf(type.dtype))};
            type.order = DimOrder::Contiguous;
        }
        return view(span, std::move(type));
    }

    Instruction copyFor(const StripeStep& step) {
        const ValueId node =
            std::get<KernelCall>(striper_.method().instructions[step.instruction].call).node;
        const TensorType type = flat(step.writes.bytes());
        const Operand from = view(step.reads[0], type);
        return {KernelCall{"aten::clone.out", {from, None{}}, node}, {view(step.writes, type)}};
    }

    Instruction callFor(const StripeStep& step) {
        Instruction instruction = striper_.method().instructions[step.instruction];
        auto& call = std::get<KernelCall>(instruction.call);
        std::size_t side = 0;
        forEachOperand(call.arguments, [&](Operand& operand) {
            if (method_.isStored(operand) || method_.bytesOf(operand) == 0) return;
            const bool isScratch = !striper_.uses()[method_.owner(operand).index].hasContent;
            operand = isScratch ? method_.add(method_.slots[operand.index])
                                : stripeOf(operand, step.reads.at(side++));
        });
        instruction.results[0] = stripeOf(instruction.results[0], step.writes);
        if (const auto pad = striper_.kernel(step.instruction).value().access.pad)
            pad(call, step.top, step.bottom);
        return instruction;
    }

    const Striper& striper_;
    const StripeSchedule& schedule_;
    Method& method_;
    std::vector<std::optional<Operand>> buffers_;
};

}  // namespace

Striper::Striper(const Method& method, const AccessOf& accessOf)
    : method_(method), uses_(slotUses(method)) {
    std::vector<std::int64_t> rows(method.slots.size());
    for (const Instruction& instruction : method.instructions) {
        const std::optional<KernelAccess> access = accessOf(method, instruction);
        kernels_.push_back(access ? rowKernelOf(method, instruction, *access, uses_, rows)
                                  : std::nullopt);
    }
}

bool Striper::isStreamed(std::size_t tensor, const StripedRun& run) const {
    return uses_[tensor].first >= run.begin && uses_[tensor].last < run.end &&
           !isAmong(Operand{tensor}, method_.inputs);
}

StripeSchedule Striper::schedule(const StripedRun& run) const {
    return StripeScheduler(*this, run).run();
}

Method Striper::striped(std::span<const StripedRun> runs) const {
    Method result{method_.slots, {}, method_.inputs, method_.outputs};
    const std::span all(method_.instructions);
    std::size_t done = 0;
    for (const StripedRun& run : runs) {
        appendRange(result.instructions, all.subspan(done, run.begin - done));
        StripeWriter(*this, schedule(run), result).write();
        done = run.end;
    }
    appendRange(result.instructions, all.subspan(done));
    return result;
}

}  // namespace lowerdeck
