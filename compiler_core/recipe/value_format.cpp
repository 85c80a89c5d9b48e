#include "compiler_core/recipe/value_format.h"

namespace lowerdeck::formats {

Format<bool> toggle() {
    return plain<bool>("", "", [](std::string_view text) { return text == "true"; });
}

Format<std::string> text(std::string name) {
    return plain<std::string>(std::move(name), "a value", [](std::string_view text) {
        return text.empty() ? Flag() : Flag(text);
    });
}

Format<std::string> path(std::string name) {
    Format<std::string> format = text(std::move(name));
    format.parse = [](std::string_view text) { return Flag(text); };
    format.read = [](const Json& object, const std::string& key, const Path& folder,
                     std::string& file) -> Result<void> {
        LD_TRY(readMember(object, key, file));
        if (!file.empty()) file = resolvedPath(file, folder);
        return {};
    };
    format.write = [](const std::string& file, const Path& folder) {
        return file.empty() ? Json() : Json(storedPath(file, folder));
    };
    return format;
}

std::optional<std::vector<double>> parsedReals(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t slash = part.find('/');
        const std::optional<double> above = parsed<double>(part.substr(0, slash));
        const std::optional<double> below =
            slash == std::string_view::npos ? 1.0 : parsed<double>(part.substr(slash + 1));
        if (!above || !below || !std::isfinite(*above / *below)) return std::nullopt;
        numbers.push_back(*above / *below);
    }
    return numbers;
}

std::optional<Shape> parsedSizes(std::string_view text) {
    Shape sizes;
    const char separator = text.find('x') == std::string::npos ? ',' : 'x';
    for (const std::string_view part : split(text, separator)) {
        if (sizes.emplace_back(parsed<std::int64_t>(part).value_or(0)) < 1) return std::nullopt;
    }
    return sizes;
}

Format<std::int64_t> count() {
    return number<std::int64_t>("N", "a whole number from 1 up",
                                [](std::int64_t count) { return count >= 1; });
}

}  // namespace lowerdeck::formats
