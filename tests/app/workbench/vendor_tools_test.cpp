#include "app/workbench/tools/vendor_tools.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/formats/zip_writer.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// pip sees no index here, only the wheels that the test makes.
class VendorTools : public testing::Test {
protected:
    void SetUp() override {
        ::setenv("PIP_NO_INDEX", "1", 1);
        std::string address = "file://";  // pip would split a path at its blanks
        for (const char letter : folder.path().native()) {
            address += letter == ' ' ? "%20" : std::string(1, letter);
        }
        ::setenv("PIP_FIND_LINKS", address.c_str(), 1);
    }

    void TearDown() override {
        ::unsetenv("PIP_NO_INDEX");
        ::unsetenv("PIP_FIND_LINKS");
    }

    void publish(const std::string& version, const std::string& python = ">=3") {
        const auto text = [](std::string words) {
            return memorySource(Bytes::own(std::move(words)));
        };
        const std::string info = fmt::format("gadget-{}.dist-info/", version);
        const std::vector<ZipMember> members{
            {fmt::format("gadget{}.txt", version), text("x")},
            {info + "METADATA", text("Metadata-Version: 2.1\nName: gadget\nVersion: " + version +
                                     "\nRequires-Python: " + python)},
            {info + "WHEEL", text("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")},
            {info + "RECORD", text(info + "RECORD,,\n")}};
        AtomicFile wheel =
            must(AtomicFile::create(folder / fmt::format("gadget-{}-py3-none-any.whl", version)));
        must(writeZip(wheel, members));
        must(wheel.commit());
    }

    VendorTool pinned(const std::string& version) {
        must(writeFileAtomically(folder / "gadget.pip",
                                 "# The Gadget\n\ngadget==" + version + "  # why\n"));
        return must(vendorToolsIn(folder.path(), folder / "tools")).at(0);
    }

    TemporaryFolder folder;
};

TEST_F(VendorTools, HandTheirListsOptionsToPip) {
    publish("1", ">=99");
    EXPECT_THAT(errorOf(installTool(pinned("1"), Licence::NotAsked)), HasSubstr("pip ended"));
    const VendorTool anyPython = pinned("1\n--ignore-requires-python");
    EXPECT_THAT(anyPython.requirements, ElementsAre("gadget==1"));
    must(installTool(anyPython, Licence::NotAsked));
    EXPECT_TRUE(anyPython.installed());
}

TEST_F(VendorTools, ReplaceAnOlderVersionAllAtOnceOrNotAtAll) {
    publish("1");
    const VendorTool first = pinned("1");
    EXPECT_EQ(first.title, "The Gadget");
    EXPECT_THAT(first.requirements, ElementsAre("gadget==1"));
    EXPECT_FALSE(first.installed());
    must(installTool(first, Licence::NotAsked));
    EXPECT_EQ(must(Toolbox{.installed = folder / "tools"}.find("gadget", "")), first.folder);

    const VendorTool second = pinned("2");
    EXPECT_FALSE(second.installed());
    EXPECT_THAT(errorOf(installTool(second, Licence::NotAsked)),
                HasSubstr("cannot install The Gadget: pip ended with code 1"));
    publish("2");
    std::stop_source stop;
    const Progress cancelling{stop.get_token(), [&](auto...) { stop.request_stop(); }};
    EXPECT_EQ(installTool(second, Licence::NotAsked, cancelling).error().kind,
              ErrorKind::Cancelled);
    EXPECT_TRUE(first.installed());
    EXPECT_TRUE(fs::exists(first.folder / "gadget1.txt"));
    EXPECT_THAT(folderEntries(folder / "tools"),
                ElementsAre(folder / "tools/.locks", first.folder));

    must(installTool(second, Licence::NotAsked));
    EXPECT_TRUE(second.installed());
    EXPECT_TRUE(fs::exists(second.folder / "gadget2.txt"));
    EXPECT_FALSE(fs::exists(second.folder / "gadget1.txt"));
}

TEST_F(VendorTools, WaitForTheirLicenceToBeAccepted) {
    publish("1");
    must(writeFileAtomically(folder / "gadget.notice", "Read this.\n"));
    const VendorTool tool = pinned("1");
    EXPECT_EQ(tool.notice, "Read this.");
    EXPECT_THAT(errorOf(installTool(tool, Licence::NotAsked)), HasSubstr("has not been accepted"));
    EXPECT_FALSE(fs::exists(tool.folder));
    must(installTool(tool, Licence::Accepted));
    EXPECT_TRUE(tool.installed());
}

TEST_F(VendorTools, AreFoundFromTheErrorThatMissesThem) {
    const Error missing = Toolbox{.installed = folder.path()}.find("vela", "Vela").error();
    EXPECT_EQ(toolWantedBy(fail("it failed").because(missing)).value().name, "vela");
    EXPECT_FALSE(toolWantedBy(fail("get it from its maker").as(ErrorKind::MissingTool)));
}

}  // namespace
}  // namespace lowerdeck::test
