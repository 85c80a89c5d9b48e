#include "device_connectors/device.h"

#include "device_connectors/local_device.h"

namespace lowerdeck {

Result<std::unique_ptr<Device>> openDevice(std::string_view name) {
    if (!name.empty() && name != "local") {
        return fail("there is no device named '{}'; the only one is 'local'", name)
            .as(ErrorKind::WrongCall);
    }
    return openLocalDevice(LD_TRY(findLocalRunner()));
}

}  // namespace lowerdeck
