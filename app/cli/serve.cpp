#include "app/cli/serve.h"

#include <fcntl.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "app/cli/command_table.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/import/import.h"

namespace lowerdeck::cli {
namespace {

/// The last few models, for as long as their files stay as they are.
class RecentBuilders {
public:
    std::shared_ptr<Builder> of(const ModelSource& source) {
        constexpr std::size_t kept = 4;
        const Path folder = std::filesystem::current_path();
        for (const Entry& entry : entries_) {
            if (entry.builder->source() == source && entry.folder == folder &&
                std::ranges::all_of(entry.files, isAsItWas))
                return entry.builder;
        }
        auto builder = std::make_shared<Builder>(source, resolveModel);
        if (isAmong(source.location, codeRunBy(source)))
            return builder;  // what it reads is unknown
        std::vector<Path> files = weightFilesOf(source.location);
        files.insert(files.end(), {source.location, source.weights});
        if (entries_.size() == kept) entries_.pop_back();
        entries_.push_front({builder, folder, transformed<Stamp>(files, stampOf)});
        return builder;
    }

private:
    using Stamp = std::pair<Path, std::filesystem::file_time_type>;
    struct Entry {
        std::shared_ptr<Builder> builder;
        Path folder;
        std::vector<Stamp> files;
    };

    static Stamp stampOf(const Path& file) {
        std::error_code isNoFile;
        return {file, std::filesystem::last_write_time(file, isNoFile)};
    }
    static bool isAsItWas(const Stamp& stamp) { return stampOf(stamp.first) == stamp; }

    std::deque<Entry> entries_;
};

/// Reads standard input on a thread of its own, so that a request can be cancelled while it runs.
class Requests {
public:
    struct Request {
        Json json;
        std::stop_source stop;
    };

    void read() {
        std::stop_source last;
        for (std::string line; std::getline(std::cin, line);) {
            const Result<Json> parsed = parseJson(line);
            Json json = parsed ? *parsed : Json();
            if (json.contains("cancel")) {
                last.request_stop();
                continue;
            }
            last = {};
            push(Request{std::move(json), last});
        }
        last.request_stop();
        push({});
    }

    /// Nothing once the client has gone.
    std::optional<Request> next(const std::stop_token& quit) {
        std::unique_lock lock(mutex_);
        if (!arrived_.wait(lock, quit, [&] { return !waiting_.empty(); })) return {};
        std::optional<Request> request = std::move(waiting_.front());
        waiting_.pop_front();
        return request;
    }

private:
    void push(std::optional<Request> request) {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(std::move(request));
        arrived_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<std::optional<Request>> waiting_;
};

Result<void> describe(const std::string& name, Console& console) {
    const CommandTable table = commandTable();
    const auto entry = std::ranges::find(table, name, &CommandEntry::name);
    if (entry == table.end()) return wrongCall("there is no command '{}'", name);
    const std::unique_ptr<Command> command = entry->create(console);
    Json options = Json::array();
    for (const Option& option : command->options.list()) {
        options.push_back(
            {{"names", option.names},
             {"help", option.help},
             {"switch", !option.value},
             {"repeats", option.repeats},
             {"data", option.value && option.value->role == OptionValue::Role::DataSet}});
    }
    console.client(jsonText({{"event", "result"}, {"result", {{"options", options}}}}));
    return {};
}

Result<void> answer(const Json& request, Console& console) try {
    if (request.contains("describe")) return describe(request["describe"], console);
    const std::vector<std::string> words = request.at("words");
    const bool isEndless = isAmong<std::string>("--watch", words);
    if (words.empty() || isEndless ||
        isAmong<std::string>(words[0], {"serve", "report", "install"}))
        return wrongCall("that needs a process of its own");
    if (request.contains("folder"))
        std::filesystem::current_path(request["folder"].get<std::string>());
    return runCommandLine(words, console);
} catch (const std::exception& error) {
    return wrongCall("the request is malformed ({})", error.what());
}

struct Serve : Command {
    using Command::Command;

    Result<void> run() override {
        // Whatever a library prints must not end up among the replies.
        std::FILE* replies = ::fdopen(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
        if (replies == nullptr) return fail("cannot write to standard output: {}", systemReason());
        ::dup2(STDERR_FILENO, STDOUT_FILENO);
        const auto send = [replies](std::string_view line) {
            fmt::print(replies, "{}\n", line);
            std::fflush(replies);
        };
        const auto requests = std::make_shared<Requests>();
        std::thread([requests] { requests->read(); }).detach();
        RecentBuilders builders;
        const std::stop_token quit = console.progress().stop;
        while (const std::optional<Requests::Request> request = requests->next(quit)) {
            const std::stop_callback onQuit(quit, [&] { request->stop.request_stop(); });
            Console own(request->stop.get_token());
            own.client = send;
            own.builders = std::bind_front(&RecentBuilders::of, &builders);
            const Result<void> done = answer(request->json, own);
            send(jsonText({{"event", "done"}, {"error", done ? Json() : errorJson(done.error())}}));
        }
        return {};
    }
};

}  // namespace

CommandEntry serveCommand() {
    return {"serve", "Run commands for another program, as the Python package does", create<Serve>};
}

}  // namespace lowerdeck::cli
