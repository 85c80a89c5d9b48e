#include "tests/device_connectors/batch/rigs/loopback_phone.h"

#include <elf.h>

#include <cstdlib>
#include <fstream>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/places.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;

/// One for all tests, since a new server takes a second to make its key.
struct Running {
    TemporaryFolder home;
    Path adb = findProgram("adb").value_or("adb is not installed");
    ChildProcess process = must(ChildProcess::start(
        {python(),
         {sourceDir() / "tests/device_connectors/batch/rigs/phone.py", home.path(), adb}}));
    std::string serverPort;
    std::string serial;

    Running() {
        const Result<Bytes> ports = process.receive(11, std::chrono::seconds(60));
        if (!ports) throw std::runtime_error("the phone did not start: " + process.takeErrors());
        serverPort = std::to_string(std::stoi(std::string(ports->text().substr(0, 5))));
        serial = "127.0.0.1:" + std::to_string(std::stoi(std::string(ports->text().substr(6))));
    }
};

Running& running() {
    static Running phone;
    return phone;
}

void put(const Path& file, std::string_view content) {
    create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
}

}  // namespace

LoopbackPhone::LoopbackPhone(const std::string& name) : work_(folder_ / name) {
    // A client starts a server only for "localhost". These two stay, for whatever comes later.
    ::setenv("ANDROID_ADB_SERVER_ADDRESS", "127.0.0.1", 1);
    ::setenv("ANDROID_ADB_SERVER_PORT", serverPort().c_str(), 1);
    for (const char* variable :
         {"ADB_SERVER_SOCKET", "ANDROID_SERIAL", "LOWERDECK_ANDROID_BUILD"}) {
        ::unsetenv(variable);
    }
    ::setenv("LOWERDECK_ADB", running().adb.c_str(), 1);
    for (const char* file :
         {"fault", "runner-fault", "logging", "calls", "services", "htp", "emulator"}) {
        unset(file);
    }
    create_directories(buildFolder());
    create_directories(storage());
    setChip("SM8650");
}

LoopbackPhone::~LoopbackPhone() {
    ::setenv("LOWERDECK_ADB", "/nonexistent/adb", 1);
}

Path LoopbackPhone::home() {
    return running().home.path();
}

std::string LoopbackPhone::serial() {
    return running().serial;
}

std::string LoopbackPhone::serverPort() {
    return running().serverPort;
}

void LoopbackPhone::set(const std::string& file, const std::string& content) const {
    put(home_ / file, content);
}

void LoopbackPhone::unset(const std::string& file) const {
    remove(home_ / file);
}

std::string LoopbackPhone::take(const std::string& file) const {
    const Result<Bytes> content = readFile(home_ / file);
    unset(file);
    return content ? std::string(content->text()) : std::string();
}

void LoopbackPhone::setChip(const std::string& chip, const std::string& maker) const {
    set("properties", fmt::format("ro.product.model=Loopback Phone\nro.product.cpu.abilist=x86_64\n"
                                  "ro.soc.model={}\nro.soc.manufacturer={}\n",
                                  chip, maker));
}

void LoopbackPhone::addRunner(const std::string& name) const {
    Path place = buildFolder() / (name == "early_executor_runner" ? "executor_runner" : name);
    if (name == "qnn_executor_runner")
        place = buildFolder() / "examples/qualcomm/executor_runner" / name;
    create_directories(place.parent_path());
    copy_file(name == "lowerdeck-runner" ? binaryDir() / "bin" / name : standIn(name), place,
              fs::copy_options::overwrite_existing);
}

void LoopbackPhone::addSdk(const std::string& version) const {
    const std::string content = fmt::format("v{}.0.260929181845", version);
    for (const char* name :
         {"Htp", "System", "HtpPrepare", "ModelDlc", "HtpV73Stub", "HtpV75Stub"}) {
        put(sdk() / fmt::format("lib/aarch64-android/libQnn{}.so", name), content);
    }
    for (const int htp : {73, 75}) {
        put(sdk() / fmt::format("lib/hexagon-v{0}/unsigned/libQnnHtpV{0}Skel.so", htp), content);
    }
}

DeviceSettings LoopbackPhone::settings() const {
    return {.url = "adb://" + serial(),
            .options = {{"build-folder", buildFolder()},
                        {"qnn-sdk", sdk()},
                        {"folder", storage() / "lowerdeck"}}};
}

Path standIn(const std::string& name) {
    return binaryDir() / "tests/stand_ins" / name;
}

Bytes armExecutable(const std::vector<std::string>& strings) {
    const Elf32_Ehdr header{
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_machine = EM_ARM};
    std::string file(reinterpret_cast<const char*>(&header), sizeof header);
    for (const std::string& text : strings) file += text + '\0';
    return Bytes::own(std::move(file));
}

}  // namespace lowerdeck::test
