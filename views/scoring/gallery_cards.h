#pragma once

#include <QStringList>
#include <vector>

#include "compiler_core/metrics/pairing.h"
#include "views/scoring/box_overlay.h"

// Which samples a gallery shows, and what it says about each.

namespace lowerdeck::views {

struct GalleryCard {
    std::size_t row = 0;  // among the answers
    QStringList lines;
    QString tip;
    int effect = 0;  // 1 for better than the baseline, -1 for worse
    /// Each is laid over a copy of the picture.
    struct Overlay {
        QString title;
        SmallMask mask;
        BoxOverlay boxes;
    };
    std::vector<Overlay> overlays;
    bool isLarge = false;  // as boxes need
};

struct GalleryPage {
    /// A gallery reads every picture that it shows.
    static constexpr std::size_t maxCards = 200;

    QString caption;
    std::vector<GalleryCard> cards;
};

/// A run, and the baseline that it is paired with, if any.
struct Review {
    Accuracy accuracy;
    std::optional<Answers> answers;  // none for a run from before they were kept
    std::optional<Pairing> pairing;
    QString run;       // "Run 3"
    QString baseline;  // "Float"

    [[nodiscard]] const Answers* baselineAnswers() const {
        return pairing ? &pairing->baseline : nullptr;
    }
};

/// All three need the review's answers.
GalleryPage changedPage(const Review& review);
/// Wrong answers; or without labels, the samples that are furthest from float.
GalleryPage worstPage(const Review& review);
/// The samples behind one cell of the confusion matrix.
GalleryPage cellPage(const Review& review, std::int32_t label, std::int32_t answer);

}  // namespace lowerdeck::views
