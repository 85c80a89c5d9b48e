#pragma once

#include <QSlider>
#include <cstdint>
#include <optional>

namespace lowerdeck::views {

/// Chooses a number of bytes on a logarithmic scale, or at its right end none.
class LimitSlider : public QSlider {
    Q_OBJECT

public:
    LimitSlider(const char* name, const QString& title);

    /// It does nothing during a drag.
    void setLimit(std::optional<std::uint64_t> bytes);
    [[nodiscard]] std::optional<std::uint64_t> limit() const;
};

}  // namespace lowerdeck::views
