#pragma once

#include "compiler_core/report/table.h"

namespace lowerdeck::report {

struct HtmlPage {
    Text title;
    std::vector<Section> sections;
    struct Picture {
        Text title;
        std::string svg;               // an element
        std::size_t after = SIZE_MAX;  // so many sections
    };
    std::vector<Picture> pictures;
    Text footer;
    std::string ink = "#000";  // CSS colours
    std::string paper = "#fff";
    std::string line = "#ccc";
};

/// One file that has no scripts and loads nothing. All but the pictures is escaped.
std::string toHtml(const HtmlPage& page, const Language& language = {});

}  // namespace lowerdeck::report
