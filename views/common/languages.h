#pragma once

#include <QString>
#include <span>

#include "compiler_core/base/result.h"

namespace lowerdeck::views {

struct Language {
    const char* code;   // "zh_CN"
    const char* title;  // in its own words
};

/// English first.
std::span<const Language> languages();
/// The code of the one that suits the desktop.
QString systemLanguage();

/// For all words and numbers from now on. Widgets that exist keep theirs.
Result<void> applyLanguage(const QString& code);

}  // namespace lowerdeck::views
