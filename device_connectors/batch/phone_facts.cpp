#include "device_connectors/batch/phone_facts.h"

#include "compiler_core/base/text.h"
#include "device_connectors/batch/phone_folder.h"
#include "device_connectors/batch/watch.h"
#include "device_connectors/boards/console.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck::batch {

Result<PhoneFacts> askPhone(Transport& transport, const DevicePath& folder,
                            std::chrono::milliseconds timeout, const std::stop_token& stop) {
    Command command = shellScript(
        R"sh(for name in product.model soc.model soc.manufacturer product.cpu.abilist; do
  echo "$name=$(getprop "ro.$name")"
done
echo "machine=$(uname -m)"
set -- "$1" /sys/devices/system/cpu/cpu[0-9]*; [ -e "$2" ] && echo "cores=$(($# - 1))"
while read -r name size unit; do [ "$name" = MemAvailable: ] && echo "memory=$size"; done </proc/meminfo
place=$1; while [ -n "$place" ] && [ ! -d "$place" ]; do place=${place%/*}; done
echo "space=$(stat -f -c '%a %S' "$place/")")sh",
        {folder});
    command.timeout = timeout;
    const std::string answer = withoutControlCodes(LD_TRY(transport.run(command, stop)).output);
    std::map<std::string_view, std::string> values;
    for (const std::string_view line : split(answer, '\n')) {
        const std::size_t equals = line.find('=');
        if (equals != std::string_view::npos)
            values[line.substr(0, equals)] = trimmed(line.substr(equals + 1));
    }
    if (!values.contains("space"))
        return fail("the phone's shell did not answer as Android's does");
    PhoneFacts facts{.model = values["product.model"],
                     .chip = values["soc.model"],
                     .chipMaker = values["soc.manufacturer"],
                     .cores = static_cast<int>(leadingNumber(values["cores"]).value_or(0)),
                     .availableMemory = leadingNumber(values["memory"]).value_or(0) * 1024,
                     .freeSpace = freeBytesIn(values["space"]).value_or(0)};
    for (const std::string_view abi : split(values["product.cpu.abilist"], ',')) {
        if (!abi.empty()) facts.abis.emplace_back(abi);
    }
    if (facts.abis.empty() && values["machine"] == "aarch64")
        facts.abis = {"arm64-v8a", "armeabi-v7a"};
    return facts;
}

}  // namespace lowerdeck::batch
