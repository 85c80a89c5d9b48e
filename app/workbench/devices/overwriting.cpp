#include "app/workbench/devices/overwriting.h"

#include "device_connectors/bare_metal/connectors.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck {
namespace {

bool overwrites(const DeviceSettings& settings) {
    const Result<const Connector*> connector = connectorOf(settings);
    return connector && isAmong(overwriteOption, (*connector)->options, &DeviceOption::name);
}

}  // namespace

bool awaitsAgreement(const DeviceSettings& settings) {
    const Result<DeviceSettings> good = checked(settings);
    return good && overwrites(*good) && !good->isOn(overwriteOption) &&
           good->option("simulator").empty();
}

Result<DeviceSettings> withOverwritingAgreed(DeviceSettings settings) {
    if (!overwrites(settings))
        return wrongCall("{} needs no agreement to overwrite a firmware", settings.title());
    if (settings.name.empty())
        return wrongCall("a URL keeps no settings; save it with `devices add` first");
    settings.options[overwriteOption] = "true";
    return settings;
}

}  // namespace lowerdeck
