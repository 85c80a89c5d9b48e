#include <gmock/gmock.h>

#include <QApplication>

#include "views/style/theme.h"

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    lowerdeck::views::applyTheme();
    return RUN_ALL_TESTS();
}
