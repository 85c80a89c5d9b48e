#include <gmock/gmock.h>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

#include <set>
#include "tests/app/gui/window_fixture.h"
#include "tests/app/sample.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

class FittingInTheWindow : public WindowTest {
protected:
    void openOnCortexM(const std::string& sample) {
        document.open({.model = {sampleFile(sample)},
                       .recipe = {.target = "cortex-m55",
                                  .precision = schemes::a8w8,
                                  .calibration = DataSource{"random", {}, 4}}});
        settle();
    }

    [[nodiscard]] std::size_t ram() const { return totalsOn({}, document.build()->memory).ram; }
};

TEST_F(FittingInTheWindow, ThePlanFollowsADragWhichIsOneStepToUndo) {
    openOnCortexM("fashion.pt2");
    showTab("Memory");
    const std::size_t free = ram();
    auto& slider = named<QSlider>("ramLimit");
    slider.setSliderDown(true);
    std::set<std::size_t> seen;
    for (int step = 16; step > 8; --step) {
        slider.setSliderPosition(step);
        settle();
        seen.insert(ram());
        EXPECT_EQ(document.build()->misfit.has_value(), ram() > document.recipe().maxRam);
    }
    slider.setSliderDown(false);
    EXPECT_GE(seen.size(), 2);
    EXPECT_THAT(verdict("ram"), Says("too much"));
    document.undoStack().undo();
    settle();
    EXPECT_EQ(ram(), free);
    EXPECT_EQ(slider.value(), slider.maximum());
}

TEST_F(FittingInTheWindow, AnEditedBoardIsSavedAndOneClickMendsItsMisfit) {
    openOnCortexM("shapes/shapes.pt2");
    whenAsked([](QWidget& dialog) {
        type(*dialog.findChild<QLineEdit*>("boardRam"), "100 KiB");
        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    });
    choose("board", "/edit");
    settle();
    EXPECT_THAT(verdict("ram"), Says("of 100 KiB"));
    waitUntil([&] { return named("ramCure").isVisible() && named("ramCure").isEnabled(); });
    EXPECT_THAT(verdict("ram"), Says("use integer I/O"));
    EXPECT_FALSE(document.recipe().integerIo);
    click(named("ramCure"));
    settle();
    EXPECT_THAT(verdict("ram"), Says("free"));
    EXPECT_FALSE(named("ramCure").isVisible());

    must(document.save(folder / "p.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "p.lowerdeck")).recipe.board.value().memory.ram, 102400);
}

}  // namespace
}  // namespace lowerdeck::test
