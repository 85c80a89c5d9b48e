#pragma once

#include <QColor>
#include <QFont>
#include <array>
#include <cstdint>

namespace lowerdeck::views {

/// Every colour in the window.
struct Theme {
    QColor surface{0xffffff};  // panels and cards
    QColor chrome{0xf4f5f7};   // bars and the gaps between panels
    QColor canvas{0xfafbfc};   // behind the graph
    QColor hover{0xe9ecf1};
    QColor line{0xe0e3e9};
    QColor border{0xc5cbd6};
    QColor edge{0x8590a2};
    QColor muted{0x5f6b7e};
    QColor ink{0x1a2230};
    QColor accent{0x3b4fd8};
    QColor accentWash{0xe7eafc};
    QColor good{0x00795a};
    QColor danger{0xb3261e};
    QColor caution{0x8a5a00};

    // After Okabe and Ito's set for colour-blind readers. Orange always means the CPU.
    QColor cpu{0xe69f00};
    QColor onCpu{0x1a2230};  // text on that
    std::array<QColor, 3> heats{QColor(0xfffbe6), QColor(0xfdc863), QColor(0xee6f57)};
    /// Two shades for each family of back ends, which its partitions take in turn.
    std::array<std::array<QColor, 2>, 4> families{{{QColor(0x0072b2), QColor(0x56b4e9)},
                                                   {QColor(0x009e73), QColor(0x6fae3c)},
                                                   {QColor(0x7a4fc0), QColor(0xa98be0)},
                                                   {QColor(0xb8367d), QColor(0xcc79a7)}}};

    /// By `Family`. None is orange.
    std::array<QColor, 9> operators{QColor(0x6b7688), QColor(0x3566c9), QColor(0x1390ad),
                                    QColor(0x7a4fc0), QColor(0x2f8f4e), QColor(0xb8367d),
                                    QColor(0xb5483f), QColor(0x7d7a1e), QColor(0x8590a2)};

    [[nodiscard]] QColor partition(std::size_t family, std::size_t index) const {
        return families[family % families.size()][index % 2];
    }
    /// A pale ground of that hue; `strength` runs from 0 to 1.
    [[nodiscard]] QColor wash(const QColor& color, float strength) const;
    /// Further from the ground as `share` goes from 0 to 1. Lightness changes all the way, so
    /// the order shows without the hues, and `ink` can be read on all of it.
    [[nodiscard]] QColor heat(double share) const;
    /// That hue, strong enough for small text on its wash.
    [[nodiscard]] QColor inkOf(const QColor& color) const;
};

enum class Shade : std::uint8_t { Light, Dark };

const Theme& theme();

enum class TextStyle : std::uint8_t { Body, Strong, Title, Small, SmallStrong, Tiny, Code };

QFont font(TextStyle style);

/// Gives the running QApplication its style, palette and font. Labels can then take a "role"
/// property: "title", "heading", "caption", "muted" or "code".
/// Widgets that exist keep some of their colours.
void applyTheme(Shade shade = Shade::Light);

}  // namespace lowerdeck::views
