#include <QAbstractButton>
#include <QApplication>
#include <QLabel>

#include "app/gui/recipes/edit_commands.h"
#include "tests/drivers/driver.h"
#include "views/common/languages.h"
#include "views/common/wording.h"

// Deploys the model twice, and saves a picture of each page at two sizes, in each theme and each
// language, into the folder that --screenshot names. It prints the words that are clipped.
namespace lowerdeck::gui {
namespace {

/// Prints the labels and buttons that have less room than their words need.
void reportClipped(const QWidget& window, const std::string& picture) {
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        if (!widget->isVisible() || (label == nullptr && button == nullptr)) continue;
        if (widget->visibleRegion().isEmpty() || (label != nullptr && label->wordWrap())) continue;
        const QString words = label != nullptr ? label->text() : button->text();
        const bool showsWords = !words.isEmpty() && (label != nullptr || button->icon().isNull());
        if (showsWords && !widget->objectName().endsWith("Verdict") &&
            widget->visibleRegion().boundingRect().width() + 2 < widget->minimumSizeHint().width())
            fmt::print("{}: clipped: {}\n", picture, words.toStdString());
    }
}

}  // namespace

Result<void> drive(const Launch& launch, Shell& shell) {
    LD_TRY(open(launch, shell));
    const auto deploy = [](Session& session) { session.deployments.deploy(); };
    LD_TRY(perform(shell, deploy));
    LD_TRY(perform(shell, [&](Session&) {
        shell.findChild<EditCommands*>()->setDimOrder(DimOrder::ChannelsLast);
    }));
    LD_TRY(perform(shell, deploy));
    for (const QSize size : {QSize(1366, 768), QSize(1920, 1080)}) {
        for (const views::Shade shade : {views::Shade::Light, views::Shade::Dark}) {
            for (const views::Language& language : views::languages()) {
                shell.resize(size);
                shell.setAppearance({shade, language.code});
                trigger(shell, "&Reset Layout");
                for (const auto& [name, section] : {std::pair("runs", Section::Runs),
                                                    {"accuracy", Section::Scores},
                                                    {"speed", Section::Summary},
                                                    {"memory", Section::Memory},
                                                    {"problems", Section::Causes}}) {
                    shell.page().workspace().reports().setCurrent(section);
                    const std::string picture = fmt::format(
                        "{}-{}-{}-{}.png", size.width(),
                        shade == views::Shade::Dark ? "dark" : "light", language.code, name);
                    for (int pass = 0; pass < 8; ++pass) QApplication::processEvents();
                    settle(shell.page());
                    LD_TRY(saveScreenshot(shell, launch.screenshot.value_or(".") / picture));
                    if (shell.size() != size)
                        fmt::print("{}: the window is {} wide\n", picture, shell.width());
                    reportClipped(shell, picture);
                }
            }
        }
    }
    return {};
}

}  // namespace lowerdeck::gui
