// translations: all
#include "device_connectors/batch/connectors.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/sdks/qairt_version.h"
#include "device_connectors/batch/android.h"

namespace lowerdeck::batch {
namespace {

using State = Finding::State;

Result<std::unique_ptr<Device>> openPhone(const DeviceSettings& settings) {
    return openAndroidDevice(LD_TRY(AndroidSettings::of(settings)));
}

/// One that is not ready is listed too: its probe says what to do.
Result<std::vector<DeviceSettings>> discoverPhones(const DeviceSettings& like,
                                                   const Progress& progress) {
    std::vector<DeviceSettings> phones;
    if (!findAdb()) return phones;
    const AndroidSettings settings = LD_TRY(AndroidSettings::of(like));
    const std::vector<AdbEntry> entries = LD_TRY(listAdbDevices(settings.server, progress.stop));
    for (const AdbEntry& entry : entries) {
        const bool hasTwin = std::ranges::count(entries, entry.model, &AdbEntry::model) > 1;
        phones.push_back({hasTwin ? "" : entry.model, "adb://" + entry.serial, like.options});
    }
    return phones;
}

void checkPhones(const Path& adb, const AndroidSettings& settings, const Progress& progress,
                 std::vector<Finding>& findings) {
    const Result<std::vector<AdbEntry>> phones = listAdbDevices(settings.server, progress.stop);
    if (!phones) {
        findings.push_back({"adb", State::Broken, phones.error().message(),
                            "run `adb kill-server`, and check ANDROID_ADB_SERVER_PORT"});
        return;
    }
    findings.push_back({"adb", State::Fine, adb});
    for (const AdbEntry& phone : *phones) {
        const Result<void> usable = requireUsable(phone);
        findings.push_back({"adb://" + phone.serial, usable ? State::Fine : State::Broken,
                            usable ? phone.model : phone.state,
                            usable ? "" : usable.error().message()});
    }
}

Finding checkRunners(const AndroidSettings& settings) {
    const char* subject = "Android runner";
    const Result<std::vector<Kit>> kits = settings.readKits();
    if (settings.buildFolder.empty())
        return {subject, State::Absent, "none is named", kits.error().message()};
    if (!kits) {
        return {
            subject, State::Broken, kits.error().message(),
            "set LOWERDECK_ANDROID_BUILD to a build for Android; see docs/reference/devices.md"};
    }
    std::vector<std::string> names;
    for (const Kit& kit : *kits)
        names.push_back(fmt::format("{} ({})", kit.abilities.name, kit.abi));
    return {subject, State::Fine, joined(names)};
}

Finding checkSdk(const QnnSdk& sdk) {
    const char* subject = "QNN libraries for Android";
    const char* remedy = "set QNN_SDK_ROOT to Qualcomm's full QAIRT SDK";
    if (sdk.root.empty()) return {subject, State::Absent, "only a phone's HTP needs them", remedy};
    if (const Result<void> present = requireReadableFile(sdk.backendLibrary()); !present) {
        return {subject, State::Absent, present.error().message(), remedy};
    }
    const auto version = qnn::qairtVersionOfFile(sdk.backendLibrary());
    return {subject, State::Fine, version ? "QAIRT " + toString(*version) : sdk.root.native()};
}

std::vector<Finding> checkAndroid(const Progress& progress) {
    const Result<Path> adb = findAdb();
    if (!adb)
        return {{"adb", State::Absent, "only Android devices need it", adb.error().message()}};
    const AndroidSettings settings = *AndroidSettings::of({});
    std::vector<Finding> findings;
    checkPhones(*adb, settings, progress, findings);
    findings.push_back(checkRunners(settings));
    findings.push_back(checkSdk(settings.sdk));
    return findings;
}

}  // namespace

Connector adbConnector() {
    return {.scheme = "adb",
            .title = "Android over adb",
            .example = "adb://SERIAL",
            .options = AndroidSettings::options(),
            .open = openPhone,
            .discover = discoverPhones,
            .check = checkAndroid};
}

}  // namespace lowerdeck::batch
