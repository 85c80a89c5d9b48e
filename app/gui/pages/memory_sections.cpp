#include <QSplitter>

#include "app/gui/common/controls.h"
#include "app/gui/pages/sections.h"
#include "app/gui/pages/when_shown.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/report/program_tables.h"
#include "compiler_core/targets/families.h"
#include "views/common/wording.h"
#include "views/memory/memory_panel.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

class MemorySection final : public WhenShown<views::MemoryPanel> {
public:
    MemorySection(Document& shown, const PlanCache& index)
        : WhenShown(shown, {&Document::opened, &Document::buildChanged, &Document::vendorChanged}),
          index_(index) {
        connect(&document, &Document::settingsChanged, this, [this] {
            if (document.program() != nullptr) refresh();
        });
        connectLimits();
    }

protected:
    void fill() override {
        if (const BuildPtr& build = document.build()) {
            setMemory(views::memoryOf(*index_.get()), build->memory, document.recipe());
            const Result<ProgramContents> contents =
                readProgram(Bytes::join(build->program.pieces));
            setProgram(contents ? &*contents : nullptr);
        } else if (const OpenedProgram* program = document.program()) {
            setMemory(views::memoryOf(*program->method),
                      accountOf(*program->contents, *program->method), document.recipe());
            setProgram(program->contents.get());
        } else {
            clear();
        }
    }

private:
    /// A whole drag is one step to undo.
    void connectLimits() {
        const auto setter = [this](std::optional<std::uint64_t> Recipe::*limit,
                                   const QString& title) {
            return [this, limit, title](std::optional<std::uint64_t> bytes) {
                Recipe recipe = document.recipe();
                recipe.*limit = bytes;
                if (drag_ == Drag::Pressed) {
                    document.undoStack().beginMacro(title);
                    drag_ = Drag::Moved;
                }
                document.setRecipe(std::move(recipe), title);
            };
        };
        connect(this, &views::MemoryPanel::ramLimitChosen, this,
                setter(&Recipe::maxRam, tr("Limit the RAM")));
        connect(this, &views::MemoryPanel::flashLimitChosen, this,
                setter(&Recipe::maxFlash, tr("Limit the Flash")));
        connect(this, &views::MemoryPanel::dragChanged, this, [this](bool dragging) {
            if (std::exchange(drag_, dragging ? Drag::Pressed : Drag::None) == Drag::Moved)
                document.undoStack().endMacro();
        });
    }

    const PlanCache& index_;
    enum class Drag : std::uint8_t { None, Pressed, Moved } drag_ = Drag::None;  // of a limit
};

}  // namespace

QWidget* makeMemorySection(Session& session, const PlanCache& index) {
    return new MemorySection(session.document, index);
}

QWidget* makeContentsSection(Session& session) {
    auto* methods = withName(new views::TableView(views::Words::tr("Methods")), "methods");
    auto* sizes = withName(new views::TableView(views::Words::tr("Sizes")), "sizes");
    const auto fill = [methods, sizes, &document = session.document] {
        if (document.program() == nullptr) return;
        methods->setTable(report::methodTable(*document.program()->contents));
        sizes->setTable(report::sizeTable(*document.program()->contents));
    };
    QObject::connect(&session.document, &Document::opened, methods, fill);
    fill();
    return views::sideBySide({sizes, methods}, {3700, 6300});
}

}  // namespace lowerdeck::gui
