#pragma once

#include <QImage>
#include <QWidget>
#include <map>

#include "views/scoring/gallery_cards.h"

class QLabel;
class QListWidget;

namespace lowerdeck::views {

using RowPictures = std::map<std::size_t, QImage>;

/// Samples as cards. Their words and masks show at once, and their pictures when they are given.
class Gallery : public QWidget {
public:
    static constexpr int pictureSide = 72;
    static constexpr int largePictureSide = 116;

    Gallery();

    void setPage(GalleryPage page);
    [[nodiscard]] std::vector<std::size_t> rows() const;
    void setPictures(const RowPictures& pictures);
    /// Says why there are no pictures.
    void setTrouble(const QString& why);

private:
    GalleryPage page_;
    QLabel* caption_;
    QListWidget* cards_;
};

}  // namespace lowerdeck::views
