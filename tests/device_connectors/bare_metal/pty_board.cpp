#include "tests/device_connectors/bare_metal/pty_board.h"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;

PtyBoard* current = nullptr;

struct Memory {
    explicit Memory(std::size_t bytes)
        : blocks(bytes / sizeof(std::max_align_t) + 1), size(bytes) {}
    harness::Buffer buffer() { return {reinterpret_cast<std::uint8_t*>(blocks.data()), size}; }

    std::vector<std::max_align_t> blocks;
    std::size_t size;
};

}  // namespace

void Pty::plug() {
    const std::scoped_lock lock(mutex_);
    if (near_ >= 0) return;
    near_ = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (near_ < 0 || ::unlockpt(near_) != 0) throw std::runtime_error("no pseudo-terminal");
    far_ = ::open(::ptsname(near_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios mode{};
    ::tcgetattr(far_, &mode);
    ::cfmakeraw(&mode);
    ::tcsetattr(far_, TCSANOW, &mode);
    fs::create_symlink(::ptsname(near_), link_);
}

void Pty::unplug() {
    const std::scoped_lock lock(mutex_);
    if (near_ < 0) return;
    std::error_code ignored;
    fs::remove(link_, ignored);
    ::close(far_);
    ::close(std::exchange(near_, -1));
}

/// What nobody reads is lost, as on a wire.
void Pty::write(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    pollfd watched{.fd = near_, .events = POLLOUT};
    while (near_ >= 0 && !bytes.empty() && ::poll(&watched, 1, 200) > 0) {
        bytes.remove_prefix(std::max<ssize_t>(::write(near_, bytes.data(), bytes.size()), 0));
    }
}

std::string Pty::read() {
    pollfd watched{.events = POLLIN};
    {
        const std::scoped_lock lock(mutex_);
        watched.fd = near_;
    }
    ::poll(&watched, 1, 10);
    const std::scoped_lock lock(mutex_);
    std::string bytes(4096, '\0');
    bytes.resize(near_ < 0 ? 0 : std::max<ssize_t>(::read(near_, bytes.data(), bytes.size()), 0));
    return bytes;
}

PtyBoard::PtyBoard() {
    current = this;
    board.read = [] { return current->nextByte(); };
    board.write = [](const std::uint8_t* bytes, std::size_t size) {
        current->send({reinterpret_cast<const char*>(bytes), size});
    };
    board.cycles = []() -> std::uint64_t {
        return std::chrono::steady_clock::now().time_since_epoch().count();
    };
    board.clockHz = 1'000'000'000;
    thread_ = std::jthread([this] {
        while (!off_) boot();
    });
}

PtyBoard::~PtyBoard() {
    off_ = true;
    thread_.join();
}

DeviceSettings PtyBoard::settings() const {
    return {.url = "serial://" + (folder.path / "tty").native(),
            .options = {{"project", folder.path},
                        {"baud", "4000000"},
                        {"flash", R"(test ! -e trouble.sh || . ./trouble.sh
                                     cp "$LOWERDECK_PTE" new.pte &&
                                     cp "$LOWERDECK_EXPORT/model_config.h" new.h && : >flashed)"}}};
}

void PtyBoard::boot() {
    if (fs::remove(folder.path / "flashed")) {
        program_ = must(readFile(folder.path / "new.pte")).text();
        config_ = must(readFile(folder.path / "new.h")).text();
        ++flashes;
    }
    restart_ = false;
    if (program_.empty()) {
        while (nextByte() >= 0) {
        }
        return;
    }
    const auto defined = [&](const std::string& name) {
        const std::string key = "#define MODEL_" + name + "_SIZE ";
        return std::stoul(config_.substr(config_.find(key) + key.size()));
    };
    Memory program(program_.size());
    std::ranges::copy(program_, program.buffer().data);
    Memory method(methodPoolBytes > 0 ? methodPoolBytes
                                      : defined("METHOD_POOL") + defined("WIDE_POINTERS"));
    Memory slow(defined("SLOW_POOL"));
    Memory temp(defined("TEMP_POOL"));
    Memory trace(defined("TRACE_BUFFER"));
    send("Booting, größe\r\n");
    harness::serve(board, {program.buffer().data, program.size, method.buffer(), temp.buffer(),
                           trace.buffer(), slow.buffer()});
}

int PtyBoard::nextByte() {
    while (taken_ == received_.size()) {
        const std::string arrived = pty.read();
        const bool flashed = fs::exists(folder.path / "flashed");
        if (!arrived.empty() && !program_.empty() && echoes) send(arrived);
        received_ = silent ? "" : harmed(arrived);
        taken_ = 0;
        if (off_ || restart_ || flashed) return -1;
    }
    return static_cast<unsigned char>(received_[taken_++]);
}

void PtyBoard::send(std::string_view bytes) {
    std::string sent = harmed(bytes);
    if (babbling == Babble::WithoutFrames) std::ranges::fill(sent, '\xfe');
    if (babbling == Babble::InFrames) {
        const auto isContent = [](std::uint8_t byte) {
            return byte != wire::openByte && byte != wire::closeByte;
        };
        std::ranges::replace_if(sent, isContent, 'x');
    }
    pty.write(sent);
}

std::string PtyBoard::harmed(std::string_view bytes) {
    std::string left;
    for (const char byte : bytes) {
        const double chance = std::uniform_real_distribution()(random_);
        harmedBytes += chance < 2 * lossRate ? 1 : 0;
        if (chance >= lossRate) left += chance < 2 * lossRate ? static_cast<char>(random_()) : byte;
    }
    return left;
}

}  // namespace lowerdeck::test
