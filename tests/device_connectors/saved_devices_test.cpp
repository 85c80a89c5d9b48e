#include "device_connectors/registry/saved_devices.h"

#include "tests/device_connectors/suite/device_suite.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SavedDevices : public testing::Test {
protected:
    ~SavedDevices() override { std::filesystem::remove(file); }

    void write(const std::string& text) const {
        create_directories(file.parent_path());
        must(writeFileAtomically(file, text));
    }

    const Path file = must(devicesFile());
    const DeviceSettings pi{awkwardName, "ssh://pi@bench", {{"cores", "2-3"}}};
};

TEST_F(SavedDevices, AreAddedReplacedInPlaceAndRemoved) {
    const DeviceSettings second{"second", "local://"};
    must(saveDevice(pi));
    must(saveDevice(second));
    EXPECT_EQ(must(findDevice(awkwardName)), pi);
    const DeviceSettings renamed{"renamed", "ssh://other"};
    must(saveDevice(renamed, awkwardName));
    EXPECT_THAT(must(savedDevices()), ElementsAre(renamed, second));
    EXPECT_THAT(errorOf(findDevice("secnod")), HasSubstr("did you mean 'second'?"));
    must(removeDevice("renamed"));
    EXPECT_THAT(must(savedDevices()), ElementsAre(second));
}

TEST_F(SavedDevices, RefuseBadSettingsAndLoseNothing) {
    must(saveDevice(pi));
    const std::vector<std::pair<DeviceSettings, std::string>> cases{
        {pi, "already"},
        {{"local", "ssh://a"}, "already"},
        {{" ", "ssh://a"}, "needs a name"},
        {{"ssh://a", "ssh://a"}, "cannot be a URL"},
        {{"b", "telnet://a"}, "is no device's URL"},
        {{"b", "ssh://"}, "should read ssh://host"},
        {{"b", "ssh://a", {{"core", "1"}}}, "did you mean 'cores'?"},
        {{"b", "ssh://a", {{"password", "x"}}}, "no option 'password'"},
        {{"b", "ssh://a", {{"threads", "-1"}}}, "needs a whole number"},
        {{"b", "ssh://a", {{"cores", "big"}}}, "no list of cores"},
        {{"b", "ssh://a", {{"board", "raspberry-pi-9"}}}, "raspberry-pi-9"},
        {{"b", "ssh://a", {{"ssh-config", "/no/such"}}}, "does not exist"}};
    for (const auto& [settings, reason] : cases) {
        EXPECT_THAT(errorOf(saveDevice(settings)), HasSubstr(reason));
    }
    EXPECT_THAT(must(savedDevices()), ElementsAre(pi));
}

TEST_F(SavedDevices, OfFormatOneOpen) {
    write(std::string(must(readFile(sourceDir() / "tests/fixtures/devices_v1.json")).text()));
    EXPECT_THAT(
        must(savedDevices()),
        ElementsAre(DeviceSettings{
            "bench-pi", "ssh://pi@bench", {{"board", "raspberry-pi-5"}, {"threads", "2"}}}));
}

TEST_F(SavedDevices, InAFileThatCannotBeReadAreNotOverwritten) {
    const std::string future = R"({"format": "lowerdeck-devices", "version": 99})";
    write(future);
    EXPECT_THAT(errorOf(saveDevice(pi)), HasSubstr("devices.json"));
    EXPECT_EQ(must(readFile(file)).text(), future);
    EXPECT_TRUE(openDevice("local"));
}

}  // namespace
}  // namespace lowerdeck::test
