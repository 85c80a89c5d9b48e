#pragma once

#include <memory>
#include <optional>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/progress.h"

namespace lowerdeck::farm {

/// Which places of which farm.
struct PlaceQuery {
    std::string coordinator;        // "lab:20408"
    std::vector<std::string> tags;  // "board=rpi5"
    bool serial = false;            // they are reached by their serial port, and not by ssh
    Path python;                    // that has labgrid; if empty, that of labgrid-client
};

/// A place that we hold.
struct Place {
    std::string name;
    std::string address;    // "user@host:port", or a terminal that leads to its serial port
    std::int64_t baud = 0;  // of that port
    std::string problem;    // in place of an address
};

/// The Python that runs labgrid-client, unless one is named.
Result<Path> labgridPython(const Path& named);

/// Places that labgrid's own client library holds for us, in a process that releases them when this
/// object goes, or when Lowerdeck is killed. After a failure it is of no more use.
class Lease {
public:
    static Result<std::unique_ptr<Lease>> open(const PlaceQuery& query);
    Lease(PlaceQuery query, ChildProcess agent);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    /// Adds the free places, up to `limit` in all unless that is 0, and returns all that it holds.
    /// With none, it queues for as long as `wait`. It is empty if there is none left to wait for,
    /// or if `wait` is 0.
    Result<std::vector<Place>> take(std::size_t limit, std::chrono::seconds wait,
                                    const Progress& progress);
    /// Releases it, and never takes it again.
    Result<void> drop(const std::string& name, const std::stop_token& stop);

private:
    Result<Json> receive(std::chrono::seconds timeout, const std::stop_token& stop);
    Result<Json> answer(const std::stop_token& stop);

    PlaceQuery query_;
    ChildProcess agent_;
    std::string line_;  // what has come of the next one
};

}  // namespace lowerdeck::farm
