#pragma once

#include <span>

#include "device_connectors/connector.h"

// The table of the kinds of device.

namespace lowerdeck {

std::span<const Connector> connectors();
Result<const Connector*> connectorOf(const DeviceSettings& settings);
/// The settings as a connector takes them. Fails on an option that is unknown or ill-formed.
Result<DeviceSettings> checked(DeviceSettings settings);

/// The device has its title as its name, its board file's chip and targets where it cannot tell,
/// and the "threads" and "timeout" options applied to each job.
Result<std::unique_ptr<Device>> openDeviceWith(const DeviceSettings& settings);
/// A saved device's name, a URL, or "local" or nothing for this computer.
Result<std::unique_ptr<Device>> openDevice(std::string_view nameOrUrl);

/// Applies what all kinds of device share: the name, the board file, and the options on jobs.
Result<std::unique_ptr<Device>> configuredDevice(std::unique_ptr<Device> device,
                                                 const DeviceSettings& settings);

}  // namespace lowerdeck
