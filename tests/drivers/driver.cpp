#include "tests/drivers/driver.h"

#include <QApplication>
#include <clocale>

#include "app/gui/common/preferences.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

Result<void> run(int argc, char** argv) {
    const Launch launch = LD_TRY(parseLaunch({argv, static_cast<std::size_t>(argc)}));
    int ownName = 1;
    const QApplication application(ownName, argv);
    std::setlocale(LC_NUMERIC, "C");
    ignorePreferences();
    const Appearance appearance{launch.shade.value_or(views::Shade::Light),
                                views::text(launch.language.value_or("en"))};
    LD_TRY(apply(appearance));
    Shell shell(appearance, smallScreen);
    shell.show();
    return drive(launch, shell);
}

}  // namespace

Result<void> open(const Launch& launch, Shell& shell) {
    return perform(shell, [&](Session& session) {
        session.document.open(launch.project, {}, Consent::Given);
    });
}

void trigger(Shell& shell, const char* title) {
    const QList<QAction*> actions = shell.page().workspace().graph().findChildren<QAction*>() +
                                    shell.page().findChildren<QAction*>();
    const auto found = std::ranges::find(actions, views::phrase(title), &QAction::text);
    if (found == actions.end()) throw std::runtime_error(std::string("no action reads ") + title);
    (*found)->trigger();
    settle(shell.page());
}

}  // namespace lowerdeck::gui

int main(int argc, char** argv) {
    const lowerdeck::Result<void> done = lowerdeck::gui::run(argc, argv);
    if (!done) fmt::print(stderr, "{}\n", done.error().message());
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
