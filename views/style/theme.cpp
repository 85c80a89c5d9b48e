#include "views/style/theme.h"

#include <QApplication>
#include <QPalette>
#include <atomic>

#include "views/style/flat_style.h"

namespace lowerdeck::views {
namespace {

constexpr const char* styleSheet = R"(
QMainWindow::separator { background: @line; width: 1px; height: 1px; }
QSplitter::handle { background: @line; }
QMenuBar { background: @chrome; padding: 2px 6px 0; }
QMenuBar::item { padding: 3px 8px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: @hover; }
QMenu { background: @surface; border: 1px solid @border; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 14px; border-radius: 4px; }
QMenu::item:selected { background: @wash; color: @ink; }
QMenu::item:disabled { color: @edge; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }
QToolBar { background: @chrome; border: 0; border-bottom: 1px solid @line; }
QStatusBar { background: @chrome; border-top: 1px solid @line; color: @muted; }
QStatusBar::item { border: 0; }
QToolTip { background: @ink; color: @surface; border: 0; padding: 5px 7px; }
QTabWidget::pane { border: 0; border-top: 1px solid @line; top: -1px; }
QTabWidget::tab-bar { left: 4px; }
QTabBar::tab { padding: 8px 3px 7px; margin: 0 8px; color: @muted; font-weight: 500;
               border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @ink; }
QTabBar::tab:selected { color: @ink; border-bottom-color: @accent; }
lowerdeck--views--TableView::item { padding: 0 5px; border: 0; background: transparent; }
lowerdeck--views--TableView::item:selected { background: @wash; color: @ink; }
#documents::tab { padding: 3px 2px 3px 10px; margin: 2px 2px 0; border: 1px solid transparent;
                  border-radius: 5px; font-weight: 400; min-width: 64px; max-width: 190px; }
#documents::tab:selected { background: @surface; border: 1px solid @line; }
#graphBar { background: @surface; border-bottom: 1px solid @line; }
QToolButton[role=segment]::menu-indicator { width: 0; }
QToolButton[role=segment]:disabled { color: @border; }
#zoomBar, #legend, #preview { background: @surface; border: 1px solid @line; border-radius: 6px; }
QHeaderView { background: @surface; }
QHeaderView::section { background: @surface; color: @muted; font-size: 11px; font-weight: 500;
                       border: 0; border-bottom: 1px solid @line; padding: 5px 8px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @edge; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QProgressBar { background: @line; border: 0; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QPushButton[role=primary] { background: @accent; color: @surface; font-weight: 600; border: 0;
                            border-radius: 6px; padding: 0 14px; min-height: 28px; }
QPushButton[role=primary]:hover, QPushButton[role=primary]:focus { background: @pressed; }
QPushButton[role=primary]:disabled { background: @border; }
QToolButton[role=segment] { color: @muted; font-size: 11px; font-weight: 500; border: 0;
                            border-radius: 5px; padding: 3px 5px; }
QToolButton[role=segment]:hover, QToolButton[role=segment]:focus { background: @hover; }
QToolButton[role=segment]:checked { background: @wash; color: @accent; }
QToolButton[role=link] { color: @accent; border: 0; padding: 0; }
QToolButton[role=link]:hover, QToolButton[role=link]:focus { text-decoration: underline; }
QToolButton[role=cure] { background: @accent; color: @surface; font-size: 11px; font-weight: 600;
                         border: 0; border-radius: 4px; margin: 2px 6px; padding: 1px 8px; }
QPushButton[role=section] { color: @muted; font-weight: 500; border: 0; border-radius: 5px;
                            padding: 4px 8px; text-align: left; }
QPushButton[role=section]:hover, QPushButton[role=section]:focus { background: @hover; }
QPushButton[role=section]:checked { background: @wash; color: @accent; }
#sections { border-right: 1px solid @line; }
QAbstractSpinBox { background: @surface; border: 1px solid @border; border-radius: 6px;
                   padding: 4px 6px; }
QAbstractSpinBox:focus { border-color: @accent; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { width: 0; border: 0; }
QHeaderView::up-arrow, QHeaderView::down-arrow { subcontrol-origin: padding; width: 7px;
                                                 subcontrol-position: top center; }
QLabel[role=title] { font-size: 15px; font-weight: 600; }
QLabel[role=heading] { font-size: 12px; font-weight: 600; }
QLabel[role=caption] { color: @muted; font-size: 11px; }
QLabel[role=muted] { color: @muted; }
QLabel[role=code] { background: @chrome; border-radius: 4px; padding: 6px;
                    font-family: "DejaVu Sans Mono", monospace; font-size: 11px; }
)";

QColor mix(const QColor& from, const QColor& to, float share) {
    const auto blend = [&](float first, float second) { return first + (second - first) * share; };
    return QColor::fromRgbF(blend(from.redF(), to.redF()), blend(from.greenF(), to.greenF()),
                            blend(from.blueF(), to.blueF()));
}

std::atomic<Shade> currentShade = Shade::Light;

Theme darkTheme() {
    return {.surface = 0x1d222b,
            .chrome = 0x161a21,
            .canvas = 0x12151b,
            .hover = 0x2a313d,
            .line = 0x2f3642,
            .border = 0x485264,
            .edge = 0x7f8a9d,
            .muted = 0xa0abbd,
            .ink = 0xe8ecf3,
            .accent = 0x93a4ff,
            .accentWash = 0x2d3560,
            .good = 0x4cc9a0,
            .danger = 0xff8f85,
            .caution = 0xf0b84a,
            .heats = {QColor(0x24222e), QColor(0x6b2f62), QColor(0xb8432a)},
            .families = {{{QColor(0x2f9be0), QColor(0x7fcdf5)},
                          {QColor(0x1fb98c), QColor(0x8cc95a)},
                          {QColor(0x9b78e0), QColor(0xc2aaf0)},
                          {QColor(0xdb5fa3), QColor(0xe39ac3)}}}};
}

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.surface, colors.surface);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colors.ink);
        palette.setColor(QPalette::Disabled, role, colors.edge);
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.chrome);
    palette.setColor(QPalette::Highlight, colors.accentWash);
    palette.setColor(QPalette::PlaceholderText, colors.edge);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

}  // namespace

QColor Theme::wash(const QColor& color, float strength) const {
    return mix(surface, color, strength);
}

QColor Theme::inkOf(const QColor& color) const {
    return mix(color, ink, 0.42F);
}

QColor Theme::heat(double share) const {
    const auto place = static_cast<float>(2 * std::clamp(share, 0.0, 1.0));
    return place < 1 ? mix(heats[0], heats[1], place) : mix(heats[1], heats[2], place - 1);
}

const Theme& theme() {
    static const Theme light;
    static const Theme dark = darkTheme();
    return currentShade == Shade::Light ? light : dark;
}

QFont font(TextStyle style) {
    QFont result;
    result.setFamilies({style == TextStyle::Code ? "DejaVu Sans Mono" : "Inter"});
    result.setStyleHint(style == TextStyle::Code ? QFont::Monospace : QFont::SansSerif);
    // Unhinted advances keep text the same width at every zoom of the graph.
    result.setHintingPreference(QFont::PreferVerticalHinting);
    result.setStyleStrategy(QFont::NoSubpixelAntialias);
    const auto set = [&](int pixels, QFont::Weight weight) {
        result.setPixelSize(pixels);
        result.setWeight(weight);
    };
    switch (style) {
        case TextStyle::Body: set(12, QFont::Normal); break;
        case TextStyle::Strong: set(12, QFont::DemiBold); break;
        case TextStyle::Title: set(15, QFont::DemiBold); break;
        case TextStyle::Small: set(11, QFont::Normal); break;
        case TextStyle::SmallStrong: set(10, QFont::DemiBold); break;
        case TextStyle::Tiny: set(10, QFont::Normal); break;
        case TextStyle::Code: set(11, QFont::Normal); break;
    }
    return result;
}

void applyTheme(Shade shade) {
    currentShade = shade;
    const Theme& colors = theme();
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(paletteOf(colors));
    QApplication::setFont(font(TextStyle::Body));

    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@surface", colors.surface}, {"@chrome", colors.chrome},
        {"@hover", colors.hover},     {"@line", colors.line},
        {"@border", colors.border},   {"@edge", colors.edge},
        {"@muted", colors.muted},     {"@ink", colors.ink},
        {"@accent", colors.accent},   {"@pressed", colors.inkOf(colors.accent)},
        {"@wash", colors.accentWash}};
    QString sheet = styleSheet;
    for (const auto& [name, color] : names) sheet.replace(name, color.name());
    qApp->setStyleSheet(sheet);
}

}  // namespace lowerdeck::views
