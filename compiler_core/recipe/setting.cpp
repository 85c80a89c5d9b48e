#include "compiler_core/recipe/setting.h"

namespace lowerdeck {

Flag SettingFlags::text(std::string_view flag) const {
    const std::vector<std::string> texts = all(flag);
    return texts.empty() ? Flag() : texts.back();
}

std::vector<std::string> SettingFlags::all(std::string_view flag) const {
    std::vector<std::string> texts;
    for (const auto& [name, text] : given) {
        if (name == flag) texts.push_back(text);
    }
    return texts;
}

void SettingFlags::add(std::string flag, std::string text) {
    given.emplace_back(std::move(flag), std::move(text));
}

void SettingFlags::addDefault(std::string flag, std::string text) {
    if (!has(flag)) add(std::move(flag), std::move(text));
}

void addWords(std::vector<std::string>& words, const std::string& flag, const std::string& value) {
    if (value.starts_with('-')) {
        words.push_back(flag + '=' + value);
    } else {
        words.insert(words.end(), {flag, value});
    }
}

std::vector<std::string> wordsFor(const Recipe& recipe) {
    std::vector<std::string> words;
    for (const Setting<Recipe>& setting : recipeSettings()) {
        for (const auto& [flag, text] : flagsFor(std::span(&setting, 1), recipe).given) {
            if (setting.options.front().value.empty()) {
                words.push_back(text == "true" ? flag : negationOf(flag));
            } else {
                addWords(words, flag, text);
            }
        }
    }
    return words;
}

}  // namespace lowerdeck
