#include "compiler_core/base/formats/pickle.h"

#include <bit>
#include <unordered_map>

namespace lowerdeck {
namespace {

using Kind = Pickled::Kind;

/// Named as in Python's pickletools.
enum class Opcode : std::uint8_t {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    Pop = '0',
    PopMark = '1',
    BinBytes = 'B',
    ShortBinBytes = 'C',
    BinFloat = 'G',
    BinInt = 'J',
    BinInt1 = 'K',
    BinInt2 = 'M',
    None = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinUnicode = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Appends = 'e',
    BinGet = 'h',
    LongBinGet = 'j',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Proto = 0x80,
    NewObj = 0x81,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8a,
    ShortBinUnicode = 0x8c,
    BinUnicode8 = 0x8d,
    BinBytes8 = 0x8e,
    EmptySet = 0x8f,
    AddItems = 0x90,
    FrozenSet = 0x91,
    StackGlobal = 0x93,
    Memoize = 0x94,
    Frame = 0x95,
    ByteArray8 = 0x96,
    ReadOnlyBuffer = 0x98,
};

constexpr std::size_t maxTextLength = 1024;

const Pickled& none() {
    static const Pickled value;
    return value;
}

Error damaged() {
    return fail("its pickle is damaged");
}

}  // namespace

const Pickled& Pickled::operator[](std::size_t index) const {
    return index < items.size() ? *items[index] : none();
}

const Pickled& Pickled::argument(std::size_t index) const {
    return arguments == nullptr ? none() : (*arguments)[index];
}

class Pickle::Parser {
public:
    Parser(ByteSource& source, std::uint64_t offset) : source_(source), position_(offset) {}

    Result<Pickle> run() {
        if (static_cast<Opcode>(LD_TRY(number(1))) != Opcode::Proto) {
            return fail("it is not a pickle of protocol 2 or later");
        }
        LD_TRY(number(1));
        while (true) {
            const auto opcode = static_cast<Opcode>(LD_TRY(number(1)));
            if (opcode == Opcode::Stop) break;
            LD_TRY(step(opcode));
        }
        pickle_.root_ = LD_TRY(pop());
        pickle_.end_ = position_;
        return std::move(pickle_);
    }

private:
    Result<void> step(Opcode opcode) {
        switch (opcode) {
            case Opcode::Frame: return skip(sizeof(std::uint64_t));
            case Opcode::ReadOnlyBuffer: return {};
            case Opcode::Mark: marks_.push_back(stack_.size()); return {};
            case Opcode::Pop: return drop(1);
            case Opcode::PopMark: return drop(sinceMark());
            case Opcode::None: return push({});
            case Opcode::NewTrue: return push({.kind = Kind::Bool, .integer = 1});
            case Opcode::NewFalse: return push({.kind = Kind::Bool});
            case Opcode::BinInt1: return pushUnsigned(1);
            case Opcode::BinInt2: return pushUnsigned(2);
            case Opcode::BinInt: return pushSigned(4);
            case Opcode::Long1: return pushSigned(number(1));
            case Opcode::BinFloat: return pushReal();
            case Opcode::ShortBinUnicode: return pushString(Kind::Text, 1);
            case Opcode::BinUnicode: return pushString(Kind::Text, 4);
            case Opcode::BinUnicode8: return pushString(Kind::Text, 8);
            case Opcode::ShortBinBytes: return pushString(Kind::Blob, 1);
            case Opcode::BinBytes: return pushString(Kind::Blob, 4);
            case Opcode::BinBytes8:
            case Opcode::ByteArray8: return pushString(Kind::Blob, 8);
            case Opcode::EmptyDict: return push({.kind = Kind::Dictionary});
            case Opcode::EmptyList:
            case Opcode::EmptySet:
            case Opcode::EmptyTuple: return pushSequence(0);
            case Opcode::Tuple1: return pushSequence(1);
            case Opcode::Tuple2: return pushSequence(2);
            case Opcode::Tuple3: return pushSequence(3);
            case Opcode::FrozenSet:
            case Opcode::Tuple: return pushSequence(sinceMark());
            case Opcode::Append: return addItems(1);
            case Opcode::SetItem: return addItems(2);
            case Opcode::AddItems:
            case Opcode::Appends:
            case Opcode::SetItems: return addItems(sinceMark());
            case Opcode::Memoize: return remember(memo_.size());
            case Opcode::BinPut: return remember(number(1));
            case Opcode::LongBinPut: return remember(number(4));
            case Opcode::BinGet: return recall(number(1));
            case Opcode::LongBinGet: return recall(number(4));
            case Opcode::Global: return pushGlobalFromLines();
            case Opcode::StackGlobal: return pushGlobalFromStack();
            case Opcode::NewObj:
            case Opcode::Reduce: return pushCall();
            case Opcode::Build: return setState();
            case Opcode::BinPersId: return pushPersistent();
            default: break;
        }
        return fail("its pickle is damaged, or uses instruction {}, which tensors do not need",
                    static_cast<int>(opcode));
    }

    Result<char> next() {
        constexpr std::uint64_t blockSize = 4096;
        if (position_ >= source_.size()) return fail("it is cut short");
        if (position_ >= blockStart_ + block_.size()) {
            blockStart_ = position_;
            block_ =
                LD_TRY(source_.read(position_, std::min(blockSize, source_.size() - position_)));
        }
        return block_.text()[position_++ - blockStart_];
    }

    Result<void> skip(std::uint64_t count) {
        if (count > source_.size() - position_) return fail("it is cut short");
        position_ += count;
        return {};
    }

    /// Little-endian. Of a longer one, the low 64 bits.
    Result<std::uint64_t> number(std::size_t width) {
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < width; ++i) {
            const std::uint64_t byte = static_cast<std::uint8_t>(LD_TRY(next()));
            if (i < sizeof value) value |= byte << (8 * i);
        }
        return value;
    }

    Result<std::string> line() {
        std::string text;
        for (char letter = 0; (letter = LD_TRY(next())) != '\n';) {
            if (text.size() == maxTextLength) return damaged();
            text += letter;
        }
        return text;
    }

    Result<void> push(Pickled value) {
        stack_.push_back(&pickle_.values_.emplace_back(std::move(value)));
        return {};
    }

    Result<Pickled*> top() {
        if (stack_.empty()) return damaged();
        return stack_.back();
    }

    Result<Pickled*> pop() {
        Pickled* value = LD_TRY(top());
        stack_.pop_back();
        return value;
    }

    Result<std::size_t> sinceMark() {
        if (marks_.empty() || marks_.back() > stack_.size()) return damaged();
        const std::size_t count = stack_.size() - marks_.back();
        marks_.pop_back();
        return count;
    }

    Result<std::vector<const Pickled*>> take(const Result<std::size_t>& count) {
        if (LD_TRY(count) > stack_.size()) return damaged();
        const auto first = stack_.end() - static_cast<std::ptrdiff_t>(*count);
        std::vector<const Pickled*> taken(first, stack_.end());
        stack_.erase(first, stack_.end());
        return taken;
    }

    Result<void> drop(const Result<std::size_t>& count) {
        LD_TRY(take(count));
        return {};
    }

    Result<void> pushUnsigned(std::size_t width) {
        const auto value = static_cast<std::int64_t>(LD_TRY(number(width)));
        return push({.kind = Kind::Integer, .integer = value});
    }

    Result<void> pushSigned(const Result<std::size_t>& width) {
        const std::uint64_t bits = LD_TRY(number(LD_TRY(width)));
        if (*width > sizeof bits) return push({.kind = Kind::Call, .text = "builtins.int"});
        const std::size_t unused = 8 * (sizeof bits - *width) % 64;
        return push({.kind = Kind::Integer,
                     .integer = static_cast<std::int64_t>(bits << unused) >> unused});
    }

    Result<void> pushReal() {
        const std::uint64_t bigEndian = LD_TRY(number(sizeof(double)));
        return push(
            {.kind = Kind::Real, .real = std::bit_cast<double>(__builtin_bswap64(bigEndian))});
    }

    Result<void> pushString(Kind kind, std::size_t lengthWidth) {
        const std::uint64_t size = LD_TRY(number(lengthWidth));
        Pickled value{.kind = kind, .offset = position_, .size = size};
        if (kind == Kind::Text && size <= maxTextLength) {
            while (value.text.size() < size) value.text += LD_TRY(next());
        } else {
            LD_TRY(skip(size));
        }
        return push(std::move(value));
    }

    Result<void> pushSequence(const Result<std::size_t>& count) {
        std::vector<const Pickled*> items = LD_TRY(take(count));
        return push({.kind = Kind::Sequence, .items = std::move(items)});
    }

    Result<void> addItems(const Result<std::size_t>& count) {
        const std::vector<const Pickled*> added = LD_TRY(take(count));
        Pickled* container = LD_TRY(top());
        appendRange(container->items, added);
        return {};
    }

    Result<void> remember(const Result<std::uint64_t>& key) {
        Pickled* value = LD_TRY(top());
        memo_[LD_TRY(key)] = value;
        return {};
    }

    Result<void> recall(const Result<std::uint64_t>& key) {
        const auto found = memo_.find(LD_TRY(key));
        if (found == memo_.end()) return damaged();
        stack_.push_back(found->second);
        return {};
    }

    Result<void> pushGlobalFromLines() {
        const std::string module = LD_TRY(line());
        const std::string name = LD_TRY(line());
        return push({.kind = Kind::Global, .text = module + "." + name});
    }

    Result<void> pushGlobalFromStack() {
        const std::vector<const Pickled*> parts = LD_TRY(take(2));
        return push({.kind = Kind::Global, .text = parts[0]->text + "." + parts[1]->text});
    }

    Result<void> pushCall() {
        const std::vector<const Pickled*> parts = LD_TRY(take(2));
        return push({.kind = Kind::Call, .text = parts[0]->text, .arguments = parts[1]});
    }

    Result<void> setState() {
        const Pickled* state = LD_TRY(pop());
        LD_TRY(top())->state = state;
        return {};
    }

    Result<void> pushPersistent() {
        const Pickled* description = LD_TRY(pop());
        return push({.kind = Kind::Persistent, .arguments = description});
    }

    ByteSource& source_;
    std::uint64_t position_;
    std::uint64_t blockStart_ = 0;
    Bytes block_;

    Pickle pickle_;
    std::vector<Pickled*> stack_;
    std::vector<std::size_t> marks_;
    std::unordered_map<std::uint64_t, Pickled*> memo_;
};

Result<Pickle> Pickle::parse(ByteSource& source, std::uint64_t offset) {
    return Parser(source, offset).run();
}

}  // namespace lowerdeck
