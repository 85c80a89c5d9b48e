#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// The paths within a folder, in natural order. Links are followed, and hidden things left out.
struct Listing {
    std::vector<std::string> files;       // at any depth
    std::vector<std::string> subfolders;  // directly in the folder
};

Result<Listing> listFolder(const Path& folder);

/// `extensions` are in lower case, and match in any case.
std::vector<std::string> withExtension(std::span<const std::string> files,
                                       std::initializer_list<std::string_view> extensions);

std::vector<std::string> imagesAmong(std::span<const std::string> files);
std::vector<std::string> clipsAmong(std::span<const std::string> files);

/// The folder's own subfolder with any of these names, which are in lower case.
std::optional<std::string> subfolderNamed(const Listing& listing,
                                          std::initializer_list<std::string_view> names);

/// "cat" for "cat/kitten/1.png", and nothing for "1.png".
std::string_view topFolderOf(std::string_view file);

}  // namespace lowerdeck
