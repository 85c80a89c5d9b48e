#pragma once

#include <QColor>
#include <QIcon>
#include <cstdint>

namespace lowerdeck::views {

enum class Icon : std::uint8_t {
    Bars,
    Check,
    ChevronDown,
    ChevronRight,
    Clock,
    Close,
    Data,
    Error,
    Fit,
    Logo,
    Minus,
    Note,
    Open,
    Play,
    Plus,
    Ready,
    Redo,
    Ring,
    Save,
    Scatter,
    Search,
    Sliders,
    Star,
    Undo,
    Warning,
};

/// A line drawing that is sharp at any size. Without a colour it takes that of muted text.
QIcon icon(Icon which, const QColor& color = {});

}  // namespace lowerdeck::views
