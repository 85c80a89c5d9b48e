#include "device_connectors/farm/farm_device.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>

#include "compiler_core/base/parallel.h"
#include "compiler_core/base/text.h"
#include "device_connectors/farm/resumable_job.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck::farm {
namespace {

using namespace std::chrono_literals;

/// What fails this often with no sample in between is the program's fault, and not a board's.
constexpr int maxFruitlessRounds = 3;

struct HeldBoard {
    std::string name;
    std::unique_ptr<Device> device;
    std::optional<Error> failure;

    /// Any plain failure counts as the loss of the board.
    template <typename Value>
    Result<Value> noting(Result<Value> result) {
        if (!result && result.error().kind == ErrorKind::Failure) failure = result.error();
        return result;
    }
};

/// Returns once the time is over, or either token is stopped.
void sleepFor(std::chrono::seconds time, const std::stop_token& one, const std::stop_token& other) {
    std::stop_source either;
    const auto wake = [&] { either.request_stop(); };
    const std::stop_callback first(one, wake);
    const std::stop_callback second(other, wake);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    constexpr std::chrono::seconds longest = 24h;  // the clock must not overflow
    std::condition_variable_any().wait_for(lock, either.get_token(), std::min(time, longest),
                                           [] { return false; });
}

class FarmDevice : public Device {
public:
    explicit FarmDevice(FarmSettings settings) : settings_(std::move(settings)) {}

    [[nodiscard]] DeviceInfo described() const override { return settings_.described; }

    Result<DeviceInfo> probe(const Progress& progress) override {
        return holding(progress, [&]() -> Result<DeviceInfo> {
            if (boards_.empty()) info_.reset();
            LD_TRY(gather(settings_.wait, progress));
            return *info_;
        });
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        return holding(progress, [&]() -> Result<JobReport> {
            ResumableJob resumable(job);
            JobReport report;
            const auto round = [&]() -> Result<void> {
                Result<JobReport> done = runOnBoards(resumable.remainder(), progress);
                if (done) {
                    report = *std::move(done);
                    return {};
                }
                if (resumable.canResume()) return done.error();
                for (HeldBoard& board : boards_) board.failure.reset();
                return done.error();
            };
            LD_TRY(inRounds(
                round, [&] { return resumable.answered(); }, progress));
            const auto names = transformed<std::string>(boards_, &HeldBoard::name);
            report.log.insert(0, fmt::format("labgrid places: {}\n", joined(names)));
            appendRange(report.warnings, std::exchange(warnings_, {}));
            return report;
        });
    }

    Result<void> spread(std::size_t count, const BoardWork& work,
                        const Progress& progress) override {
        return holding(progress, [&] {
            std::vector<std::size_t> left(count);
            std::iota(left.rbegin(), left.rend(), 0);
            return inRounds([&] { return spreadOnBoards(left, work, progress); },
                            [&] { return count - left.size(); }, progress);
        });
    }

    /// Every matching place in its turn, since any of them may have had our samples.
    Result<std::string> clean(const Progress& progress) override {
        keeper_ = {};
        release();
        Result<std::string> folders = cleanEach(progress);
        release();
        return folders;
    }

private:
    /// Does `work`, and sees to it that the places are released.
    template <typename Work>
    std::invoke_result_t<Work> holding(const Progress& progress, const Work& work) {
        keeper_ = {};
        firstLoss_.reset();
        auto result = work();
        if (!result) {
            release();
            warnings_.clear();
            return result;
        }
        keeper_ = std::jthread([this, cancel = progress.stop](const std::stop_token& resumed) {
            sleepFor(settings_.hold, cancel, resumed);
            if (!resumed.stop_requested()) release();
        });
        return result;
    }

    void release() {
        boards_.clear();
        lease_.reset();
    }

    /// Repeats `round` on the boards that are left for as long as it loses some.
    Result<void> inRounds(const std::function<Result<void>()>& round,
                          const std::function<std::size_t()>& done, const Progress& progress) {
        if (boards_.empty()) LD_TRY(gather(settings_.wait, progress));
        firstLoss_.reset();
        for (int fruitless = 0;;) {
            const std::size_t before = done();
            Result<void> result = round();
            const bool lost = std::ranges::any_of(
                boards_, [](const HeldBoard& board) { return board.failure.has_value(); });
            if (result || !lost || result.error().kind != ErrorKind::Failure) return result;
            const bool advanced = done() > before;
            fruitless = advanced ? 1 : fruitless + 1;
            LD_TRY(dropFailed(progress));
            if (fruitless == maxFruitlessRounds) return *firstLoss_;
            LD_TRY(gather(advanced ? settings_.wait : 0s, progress));
        }
    }

    Result<JobReport> runOnBoards(const Job& job, const Progress& progress) {
        std::vector<JobRunner> runners;
        runners.reserve(boards_.size());
        for (HeldBoard& board : boards_) {
            runners.emplace_back([&board](const Job& part, const Progress& itsProgress) {
                return board.noting(board.device->run(part, itsProgress));
            });
        }
        if (job.facts.hasState) runners.resize(1);
        return runSplit(job, runners, progress);
    }

    /// Takes the indices from the end of `left`, and puts back those that fail.
    Result<void> spreadOnBoards(std::vector<std::size_t>& left, const BoardWork& work,
                                const Progress& progress) {
        std::mutex mutex;
        Result<void> outcome;
        runWorkers(boards_.size(), [&](std::size_t worker) {
            HeldBoard& board = boards_[worker];
            std::unique_lock lock(mutex);
            while (!left.empty() && !progress.stop.stop_requested()) {
                const std::size_t index = left.back();
                left.pop_back();
                lock.unlock();
                const Result<void> result = board.noting(work(*board.device, index));
                lock.lock();
                if (result) continue;
                left.push_back(index);
                outcome = result;
                break;
            }
        });
        LD_TRY(Progress{progress.stop}.report({}));
        return outcome;
    }

    /// Takes what is free, and keeps those that answer and are alike. At least one is left.
    Result<void> gather(std::chrono::seconds wait, const Progress& progress) {
        for (;;) {
            LD_TRY(takePlaces(settings_.maxBoards, wait, progress));
            if (boards_.empty()) {
                return firstLoss_.value_or(
                    fail("no place with {} is left that works", joined(settings_.query.tags)));
            }
            LD_TRY(probeBoards(progress));
            LD_TRY(dropFailed(progress));
            if (!boards_.empty()) break;
        }
        info_->boards = boards_.size();
        return {};
    }

    Result<void> takePlaces(std::size_t limit, std::chrono::seconds wait,
                            const Progress& progress) {
        if (!lease_) lease_ = LD_TRY(Lease::open(settings_.query));
        const std::vector<Place> places = LD_TRY(lease_->take(limit, wait, progress));
        std::erase_if(boards_, [&](const HeldBoard& board) {
            return !isAmong(board.name, places, &Place::name);
        });
        for (const Place& place : places) {
            if (isAmong(place.name, boards_, &HeldBoard::name)) continue;
            HeldBoard& board = boards_.emplace_back(HeldBoard{place.name});
            Result<std::unique_ptr<Device>> opened =
                place.problem.empty() ? settings_.open(place) : fail("{}", place.problem);
            if (opened) {
                board.device = *std::move(opened);
            } else {
                board.failure = Error(opened.error()).as(ErrorKind::Failure);
            }
        }
        return {};
    }

    Result<void> probeBoards(const Progress& progress) {
        std::vector<Result<DeviceInfo>> infos(boards_.size(), DeviceInfo());
        runWorkers(boards_.size(), [&](std::size_t i) {
            if (boards_[i].failure) return;
            infos[i] = boards_[i].noting(
                boards_[i].device->probe(i == 0 ? progress : Progress{progress.stop}));
        });
        std::optional<DeviceInfo> whole;
        for (std::size_t i = 0; i < boards_.size(); ++i) {
            if (boards_[i].failure) continue;
            DeviceInfo info = LD_TRY(infos[i]);
            info.name = boards_[i].name;
            // The program may have been built for what an earlier probe found.
            if (!boards_[i].noting(requireAlike(whole.value_or(info_.value_or(info)), info)))
                continue;
            whole = commonTo(whole.value_or(info), info);
        }
        if (whole) info_ = std::move(whole);
        return {};
    }

    Result<void> dropFailed(const Progress& progress) {
        for (auto board = boards_.begin(); board != boards_.end();) {
            if (!board->failure) {
                ++board;
                continue;
            }
            const std::string name = board->name;
            if (!firstLoss_) firstLoss_ = fail("on {}", name).because(*board->failure);
            warnings_.push_back(warning("{} was left out", name).because(*board->failure));
            board = boards_.erase(board);
            LD_TRY(lease_->drop(name, progress.stop));
        }
        return {};
    }

    Result<std::string> cleanEach(const Progress& progress) {
        std::vector<std::string> folders;
        std::optional<Error> failure;
        for (;;) {
            LD_TRY(takePlaces(1, settings_.wait, progress));
            if (boards_.empty()) break;
            const std::string name = boards_[0].name;
            const Result<std::string> folder =
                boards_[0].failure ? *boards_[0].failure : boards_[0].device->clean(progress);
            if (folder && !folder->empty()) folders.push_back(name + ':' + *folder);
            if (!folder && !failure) failure = fail("on {}", name).because(folder.error());
            boards_.clear();
            LD_TRY(lease_->drop(name, progress.stop));
        }
        if (failure) return *failure;
        return joined(folders);
    }

    FarmSettings settings_;
    std::optional<DeviceInfo> info_;
    std::optional<Error> firstLoss_;  // of this call
    std::vector<Message> warnings_;   // for the next report
    // These go in reverse order: a board is released only once we have left it.
    std::unique_ptr<Lease> lease_;
    std::vector<HeldBoard> boards_;
    std::jthread keeper_;  // releases them between calls
};

}  // namespace

std::unique_ptr<Device> openFarmDevice(FarmSettings settings) {
    return std::make_unique<FarmDevice>(std::move(settings));
}

}  // namespace lowerdeck::farm
