// translations: all
#include "device_connectors/connector.h"

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {

std::string DeviceSettings::scheme() const {
    return lowered(url.substr(0, url.find("://")));
}

std::string DeviceSettings::address() const {
    const std::size_t at = url.find("://");
    return at == std::string::npos ? std::string() : url.substr(at + 3);
}

std::string DeviceSettings::option(std::string_view key, std::string_view fallback) const {
    const auto found = options.find(std::string(key));
    return found == options.end() || found->second.empty() ? std::string(fallback) : found->second;
}

Path DeviceSettings::path(std::string_view key, const char* variable) const {
    const Path named = option(key, environmentVariable(variable));
    return named.empty() ? named : absolute(named);
}

std::int64_t DeviceSettings::number(std::string_view key, std::int64_t fallback) const {
    return toNumber<std::int64_t>(option(key)).value_or(fallback);
}

std::chrono::milliseconds DeviceSettings::timeoutOr(std::chrono::milliseconds usual) const {
    const std::int64_t seconds = number("timeout");
    return seconds > 0 ? std::chrono::seconds(seconds) : usual;
}

DeviceOption boardOption() {
    return {"board", "Board", "A board's name or file, which gives its chip and memory",
            DeviceOption::Kind::Board};
}

DeviceOption coresOption() {
    return {"cores", "Cores", "Run on these cores alone, such as 4-7 or 0,2",
            DeviceOption::Kind::Cores};
}

DeviceOption threadsOption() {
    return {"threads", "Threads", "For the runtime (default: one a core)",
            DeviceOption::Kind::Number};
}

}  // namespace lowerdeck
