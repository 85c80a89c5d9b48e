#pragma once

#include "device_connectors/batch/android_settings.h"

namespace lowerdeck::batch {

std::unique_ptr<Device> openAndroidDevice(AndroidSettings settings);

}  // namespace lowerdeck::batch
