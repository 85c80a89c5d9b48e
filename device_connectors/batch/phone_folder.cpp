#include "device_connectors/batch/phone_folder.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>

#include "compiler_core/base/scratch_folder.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::batch {
namespace {

constexpr std::string_view storePath = "../store/";
constexpr std::size_t maxStoredBytes = std::size_t{1} << 30;
constexpr std::size_t maxBundles = 64;
constexpr std::size_t hashDigits = 16;

/// A number in `pid` is that of a shell only while the process is still in that folder.
constexpr std::string_view removeJobs = R"(cd "$1" || exit; shift
for job; do
  read -r p 2>/dev/null <"$job/pid" && [ "/proc/$p/cwd" -ef "$job" ] && kill -s KILL -- "-$p"
  rm -rf "$job" || rm -rf "$job"
done)";

/// The names of this process's jobs, among those of all who use a phone.
class Jobs {
public:
    static Jobs& all() {
        static Jobs jobs;
        return jobs;
    }

    std::string begin() {
        const std::scoped_lock lock(mutex_);
        return *running_.insert(fmt::format("{}{}-{}", prefix_, ::getpid(), ++begun_)).first;
    }

    void end(const std::string& name) {
        const std::scoped_lock lock(mutex_);
        running_.erase(name);
    }

    bool isAbandoned(const std::string& name) {
        if (!name.starts_with(prefix_)) return false;
        const auto process =
            static_cast<pid_t>(leadingNumber(name.substr(prefix_.size())).value_or(0));
        const std::scoped_lock lock(mutex_);
        if (process == ::getpid()) return !running_.contains(name);
        return process > 0 && ::kill(process, 0) != 0 && errno == ESRCH;
    }

private:
    Jobs() {
        std::array<char, 256> host{};
        ::gethostname(host.data(), host.size() - 1);
        prefix_ = fmt::format("job-{:08x}-", hashOf(std::string_view(host.data())) >> 32);
        // An earlier process may have had our number.
        begun_ = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    }

    std::string prefix_;
    std::mutex mutex_;
    std::set<std::string> running_;
    std::int64_t begun_ = 0;
};

/// None if that is not the name of a bundle.
std::optional<std::size_t> bytesOfBundle(std::string_view name) {
    if (name.find('-') != hashDigits ||
        name.find_first_not_of("0123456789abcdef-") != std::string_view::npos) {
        return {};
    }
    return leadingNumber(name.substr(hashDigits + 1));
}

std::string megabytes(std::size_t bytes) {
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

std::optional<std::size_t> freeBytesIn(std::string_view text) {
    const std::vector<std::string_view> numbers = split(trimmed(text), ' ');
    const auto blocks = leadingNumber(numbers.front());
    const auto blockSize = leadingNumber(numbers.back());
    if (numbers.size() != 2 || !blocks || !blockSize) return {};
    return *blocks * *blockSize;
}

PhoneFolder::PhoneFolder(Transport& transport, DevicePath root, const Progress& progress)
    : transport_(transport),
      root_(std::move(root)),
      job_(Jobs::all().begin()),
      progress_(progress) {}

PhoneFolder::~PhoneFolder() {
    if (opened_) {
        const std::string touch =
            reused_.empty() ? "" : "; cd store && touch -c " + joined(reused_, " ");
        Command command = transport_.script(std::string(removeJobs) + touch, {root_, job_});
        command.timeout = std::min(command.timeout, std::chrono::milliseconds(3000));
        [[maybe_unused]] const auto leftToTheNextJob = transport_.run(command, {});
    }
    Jobs::all().end(job_);
}

Result<void> PhoneFolder::open() {
    opened_ = true;
    // A folder with files and no mark is someone else's. Another job may be making the mark.
    // Ours is closed to apps and other users, since it holds the user's samples.
    // The latest bundles are likely to be wanted again, so weighing them now saves a call each.
    const Command command = transport_.script(R"sh(mkdir -p "$1" && cd "$1" || exit
[ -e .lowerdeck ] || [ -z "$(ls -A)" ] || [ -e .lowerdeck ] || { echo foreign; exit; }
: >>.lowerdeck && chmod 700 . && mkdir -p store && mkdir "$2" || exit
for job in job-*; do echo "$job"; done
cd store; count=0
for bundle in $(ls -t); do
  [ $((count += 1)) -le 5 ] && set -- $(wc -c "$bundle"/* | tail -n 1) || set --
  echo "$bundle $1"
done)sh",
                                              {root_, job_});
    const std::string listing = LD_TRY(write(command));
    if (listing == "foreign\n") {
        opened_ = false;
        return fail("'{}' on the phone holds files that are not Lowerdeck's; choose another folder",
                    root_);
    }
    std::vector<std::string> abandoned{root_};
    for (const std::string_view line : split(listing, '\n')) {
        const std::vector<std::string_view> words = split(line, ' ');
        if (const auto bytes = bytesOfBundle(words.front())) {
            stored_.emplace_back(words.front());
            if (words.size() == 2 && leadingNumber(words[1]) == bytes)
                whole_.insert(stored_.back());
        }
        if (Jobs::all().isAbandoned(std::string(line))) abandoned.emplace_back(line);
    }
    if (abandoned.size() == 1) return {};
    LD_TRY(write(transport_.script(removeJobs, abandoned)));
    return {};
}

Result<std::string> PhoneFolder::clean() {
    const std::string script = R"([ -e "$1/.lowerdeck" ] || exit 0
echo found; rm -rf "$1"/store/* && cd "$1" && set -- "$1" job-* || exit
)";
    const std::string found =
        LD_TRY(write(transport_.script(script + std::string(removeJobs), {root_})));
    return found.empty() ? found : root_;
}

Command PhoneFolder::inJob(std::string_view script, std::vector<std::string> words) const {
    Command command = transport_.script(script, std::move(words));
    command.workingFolder = root_ + '/' + job_;
    return command;
}

Result<std::string> PhoneFolder::write(const Command& command) {
    Finished finished = LD_TRY(transport_.run(command, progress_.stop));
    if (finished.exitCode == 0) return std::move(finished.output);
    return writeError(finished);
}

Error PhoneFolder::writeError(const Finished& script) const {
    const std::string errors = withoutControlCodes(script.errors);
    return fail("cannot write in '{}' on the phone, whose disk may be full: {}", root_,
                split(trimmed(errors), '\n').front());
}

Result<PhoneFolder::Supplied> PhoneFolder::supply(const Files& files) {
    Hash hash = 0;
    std::size_t bytes = 0;
    for (const auto& [name, content] : files) {
        hash = hashOf(hash, name, content);
        bytes += content.size();
    }
    const std::string name = fmt::format("{:016x}-{}", hash, bytes);
    Supplied bundle{std::string(storePath) + name};
    inUse_.insert(name);
    if (std::erase(stored_, name) > 0 && !whole_.contains(name)) {
        const std::string found = LD_TRY(write(inJob(
            R"(set -- "$1" "$2" $(wc -c "$1"/* | tail -n 1)
if [ "$2" = "$3" ]; then echo whole; else rm -rf "$1"; fi)",
            {bundle.path, std::to_string(bytes)})));
        if (found == "whole\n") whole_.insert(name);
    }
    bundle.sent = whole_.insert(name).second;
    if (bundle.sent) {
        LD_TRY(makeRoomFor(bytes));
        LD_TRY(send(bundle.path, files));
    } else {
        reused_.push_back(name);
    }
    stored_.insert(stored_.begin(), name);
    return bundle;
}

void PhoneFolder::release(const Supplied& bundle) {
    inUse_.erase(bundle.path.substr(storePath.size()));
}

Result<void> PhoneFolder::makeRoomFor(std::size_t bytes) {
    const std::size_t needed = 2 * bytes;  // the archive lies beside its contents for a moment
    constexpr std::size_t worthAsking = 1 << 20;
    std::size_t free = needed;
    if (bytes >= worthAsking) {
        free = freeBytesIn(LD_TRY(write(inJob("stat -f -c '%a %S' . || true")))).value_or(needed);
    }
    std::size_t total = bytes;
    for (const std::string& name : stored_) total += *bytesOfBundle(name);
    std::vector<std::string> evicted;
    for (std::size_t i = stored_.size(); i-- > 0;) {
        if (free >= needed && total <= maxStoredBytes && stored_.size() < maxBundles) break;
        if (inUse_.contains(stored_[i])) continue;
        free += *bytesOfBundle(stored_[i]);
        total -= *bytesOfBundle(stored_[i]);
        evicted.push_back(std::string(storePath) + stored_[i]);
        whole_.erase(stored_[i]);
        stored_.erase(stored_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (free < needed) {
        return fail("the phone's disk is too full: it has {} of space, and {} are needed",
                    megabytes(free), megabytes(needed));
    }
    if (!evicted.empty()) LD_TRY(write(inJob(R"(rm -rf "$@")", evicted)));
    return {};
}

Result<void> PhoneFolder::send(const std::string& name, const Files& files) {
    const Bytes tar = LD_TRY(writeTar(files));
    const ScratchFolder scratch = LD_TRY(ScratchFolder::create());
    LD_TRY(writeFileAtomically(scratch.path() / "in.tar", {&tar, 1}, Durability::Cached));
    LD_TRY(transport_.push(scratch.path() / "in.tar", fmt::format("{}/{}/in.tar", root_, job_),
                           progress_.stop));
    // Another job may have brought the same bundle meanwhile.
    const std::string verdict = LD_TRY(write(inJob(R"(set -- "$1" "$2" $(cksum <in.tar)
[ "$2" = "$3 $4" ] || exit 0
mkdir new && tar -xof in.tar -C new && { [ -d "$1" ] || mv new "$1"; } || exit
rm -rf new in.tar; echo whole)",
                                                   {name, checksumLine(tar)})));
    if (verdict != "whole\n") return fail("garbage got into what was sent to the phone");
    return {};
}

Result<Files> PhoneFolder::fetch() {
    // A small archive comes with the answer, which saves a call.
    const Bytes answer = Bytes::own(LD_TRY(write(inJob(R"(tar -cf out.tar out && rm -r out || exit
set -- $(cksum <out.tar); echo "$1 $2"; [ ${#2} -gt 5 ] || cat out.tar)"))));
    const std::string_view sum = answer.text().substr(0, answer.text().find('\n') + 1);
    Bytes tar = answer.slice(sum.size(), answer.size() - sum.size());
    if (tar.empty()) {
        const ScratchFolder scratch = LD_TRY(ScratchFolder::create());
        const Path copy = scratch.path() / "out.tar";
        LD_TRY(transport_.pull(fmt::format("{}/{}/out.tar", root_, job_), copy, progress_.stop));
        tar = LD_TRY(readFile(copy));
    }
    if (trimmed(sum) != checksumLine(tar)) {
        return fail("garbage got into the results on their way from the phone");
    }
    const Files packed = LD_TRY_IN(
        fail("the phone's disk may be full: its archive of the results is unusable"), readTar(tar));
    Files files;
    for (const auto& [path, content] : packed)
        files.emplace(path.substr(path.find('/') + 1), content);
    return files;
}

}  // namespace lowerdeck::batch
