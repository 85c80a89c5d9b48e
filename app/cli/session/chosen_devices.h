#pragma once

#include "app/cli/session/invocation.h"

// The devices that a call names.

namespace lowerdeck::cli {

/// Each of the call's options goes to the devices that have it, or to all if none has.
void layOptionsOver(const Invocation& call, std::vector<DeviceSettings>& all);

/// With the call's options laid over them. One that none has is an error.
Result<std::vector<DeviceSettings>> settingsOf(const Invocation& call,
                                               const std::vector<std::string>& names);

/// One for each result: a device for each --device, or with --split one made of them all. Null
/// stands for the simulation in LibTorch. Nothing is connected yet.
Result<std::vector<std::shared_ptr<Device>>> openDevices(const Invocation& call);

/// What each of those was called.
std::vector<std::string> deviceNames(const Invocation& call);

}  // namespace lowerdeck::cli
