#include "device_connectors/farm/lease.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::farm {
namespace {

using namespace std::chrono_literals;

const char* resourceClassOf(const PlaceQuery& query) {
    return query.serial ? "NetworkSerialPort" : "NetworkService";
}

Bytes lineOf(const Json& request) {
    return Bytes::own(jsonText(request) + '\n');
}

Error explain(const std::string& problem, const std::string& detail, const PlaceQuery& query) {
    if (problem == "unreachable")
        return fail("cannot reach labgrid's coordinator at {}", query.coordinator);
    if (problem == "no-labgrid") {
        return fail("'{}' lacks labgrid 25 or later ({}); name another in the option 'python'",
                    query.python, detail)
            .as(ErrorKind::MissingTool);
    }
    if (problem == "no-place" && detail.empty())
        return fail("no place at {} has {}", query.coordinator, joined(query.tags));
    if (problem == "no-place") {
        return fail("no place at {} has {}; the tags there are {}", query.coordinator,
                    joined(query.tags), detail);
    }
    if (problem == "none-online") {
        return fail("none of {} offers a {} now; check their exporters, and the option 'via'",
                    detail, resourceClassOf(query));
    }
    return fail("labgrid failed at {}: {}", query.coordinator, detail);
}

Result<Place> placeOf(const Json& json) {
    Place place;
    std::string host;
    std::string user;
    std::int64_t port = 22;
    LD_TRY(readMember(json, "name", place.name));
    LD_TRY(readMember(json, "problem", place.problem));
    LD_TRY(readMember(json, "terminal", place.address));
    LD_TRY(readMember(json, "speed", place.baud));
    LD_TRY(readMember(json, "address", host));
    LD_TRY(readMember(json, "username", user));
    LD_TRY(readMember(json, "port", port));
    if (host.empty()) return place;
    if (contains(host, ":")) host = '[' + host + ']';
    place.address = fmt::format("{}{}{}:{}", user, user.empty() ? "" : "@", host, port);
    return place;
}

}  // namespace

Result<Path> labgridPython(const Path& named) {
    if (!named.empty()) return named;
    const std::optional<Path> client = findProgram("labgrid-client");
    if (!client) {
        return fail(
                   "a farm needs labgrid; put labgrid-client on the PATH, or name its Python in "
                   "LOWERDECK_LABGRID_PYTHON")
            .as(ErrorKind::MissingTool);
    }
    std::string line;
    std::getline(std::ifstream(*client), line);
    if (line.starts_with("#!/") && contains(line, "python") && findProgram(line.substr(2)))
        return Path(line.substr(2));
    // pip starts a script through the shell if its path is long or has a blank.
    std::error_code seenOnUse;
    return canonical(*client, seenOnUse).replace_filename("python3");
}

Result<std::unique_ptr<Lease>> Lease::open(const PlaceQuery& query) {
    PlaceQuery resolved = query;
    resolved.python = LD_TRY(labgridPython(query.python));
    const Path script = LD_TRY(findResource("python/labgrid_agent.py"));
    Command command{.program = resolved.python,
                    .arguments = {"-B", script, query.coordinator, resourceClassOf(query)},
                    .title = "labgrid"};
    appendRange(command.arguments, query.tags);
    return std::make_unique<Lease>(std::move(resolved), LD_TRY(ChildProcess::start(command)));
}

Lease::Lease(PlaceQuery query, ChildProcess agent)
    : query_(std::move(query)), agent_(std::move(agent)) {}

/// If the coordinator is out of reach, the agent goes on trying without us.
Lease::~Lease() {
    agent_.send(lineOf({{"end", true}}));
    for (;;) {
        const Result<Json> message = receive(10s, {});
        if (!message || message->contains("released")) break;
    }
}

Result<Json> Lease::receive(std::chrono::seconds timeout, const std::stop_token& stop) {
    while (!line_.ends_with('\n')) line_ += LD_TRY(agent_.receive(1, timeout, stop)).text();
    return parseJson(std::exchange(line_, {}));
}

Result<Json> Lease::answer(const std::stop_token& stop) {
    Result<Json> message = receive(120s, stop);
    if (!message) {
        const std::string said = lastLogLines(agent_.takeErrors());
        if (said.empty() || message.error().kind == ErrorKind::Cancelled) return message;
        return explain({}, said, query_);
    }
    std::string problem;
    std::string detail;
    LD_TRY(readMember(*message, "problem", problem));
    LD_TRY(readMember(*message, "detail", detail));
    if (problem.empty()) return message;
    return explain(problem, withoutControlCodes(detail), query_);
}

Result<std::vector<Place>> Lease::take(std::size_t limit, std::chrono::seconds wait,
                                       const Progress& progress) {
    LD_TRY(progress.report("Reserving boards"));
    agent_.send(lineOf({{"take", limit}, {"wait", wait > 0s}}));
    const auto start = std::chrono::steady_clock::now();
    for (;;) {
        const Json message = LD_TRY(answer(progress.stop));
        if (const Json* held = memberOf(message, "places")) {
            std::vector<Place> places;
            for (const Json& each : *held) places.push_back(LD_TRY(placeOf(each)));
            return places;
        }
        LD_TRY(progress.report("Waiting for a free board"));
        const auto waited = std::chrono::steady_clock::now() - start;
        if (std::chrono::floor<std::chrono::seconds>(waited) >= wait) {
            return fail("no place with {} came free in {} s; the option 'wait' allows longer",
                        joined(query_.tags), wait.count());
        }
    }
}

Result<void> Lease::drop(const std::string& name, const std::stop_token& stop) {
    agent_.send(lineOf({{"drop", name}}));
    LD_TRY(answer(stop));
    return {};
}

}  // namespace lowerdeck::farm
