#include "app/options/options.h"

#include <algorithm>

#include "compiler_core/recipe/value_text.h"

namespace lowerdeck {
namespace {

template <typename Number>
Option::Store numberStore(const std::string& flag, Number lowest, Number highest,
                          std::function<void(Number)> store) {
    return [=, store = std::move(store)](const std::string& text) -> Result<void> {
        const std::optional<Number> number = parsed<Number>(text);
        if (!number || *number < lowest || *number > highest)
            return wrongValue(flag, fmt::format("a number from {} to {}", lowest, highest), text);
        store(*number);
        return {};
    };
}

void addToGuard(OverwriteGuard& guard, const std::string& label, const OptionValue& value,
                const std::string& text) {
    using enum OptionValue::Role;
    const std::size_t equals = text.find('=');
    const std::string assigned = text.substr(equals + 1);  // all of it, if there is no '='
    switch (value.role) {
        case Text: break;
        case Input: guard.addInput(label, text); break;
        case DataSet: guard.addDataSet(label, text); break;
        case Recipe: guard.addRecipeFile(label, text); break;
        case EditedRecipe: guard.addRecipeFile(label, text, FileContent::Recipe); break;
        case Board: guard.addBoard(label, text); break;
        case Device:
            guard.addDevice(label, text);
            guard.addDevice(label, assigned);
            break;
        case DeviceOption: guard.addDeviceOption(label, text.substr(0, equals), assigned); break;
        case Words: guard.addFilesNamedIn(label, text); break;
        case Output: guard.addOutput(label, text, value.content); break;
        case OutputFolder: guard.addOutputFolder(label, text, value.entries); break;
    }
}

}  // namespace

bool Option::hasName(std::string_view name) const {
    return isAmong(name, split(names, ','));
}

std::string Option::label() const {
    const std::string positive = names.substr(0, names.find(",!"));
    return positive.substr(positive.rfind(',') + 1);
}

Result<void> Option::take(const std::string& text) {
    if (!repeats) given.clear();
    if (value || text == "true") given.push_back(text);
    return store ? store(text) : Result<void>();
}

Option& Options::add(Option option) {
    for (const std::string_view name : split(option.names, ','))
        std::erase_if(list_, [&](const Option& earlier) { return earlier.hasName(name); });
    if (option.group.empty()) option.group = group_;
    return list_.emplace_back(std::move(option));
}

Option& Options::add(std::string names, OptionValue value, Option::Store store, std::string help) {
    return add({std::move(names), std::move(value), std::move(store), std::move(help)});
}

Option& Options::add(std::string names, OptionValue value, std::vector<std::string>& texts,
                     std::string help) {
    const auto append = [&texts](const std::string& given) { texts.push_back(given); };
    Option& option = add(std::move(names), std::move(value), infallible(append), std::move(help));
    option.repeats = true;
    return option;
}

Option& Options::add(std::string names, std::optional<OptionValue> value, std::string help) {
    return add({std::move(names), std::move(value), {}, std::move(help)});
}

Option& Options::addSwitch(std::string names, bool& on, std::string help) {
    const auto store = [&on](const std::string& given) { on = given == "true"; };
    return add({std::move(names), std::nullopt, infallible(store), std::move(help)});
}

Option& Options::addChoice(std::string names, std::vector<std::string> choices,
                           std::function<void(std::size_t index)> store, std::string help) {
    Option& option = add(std::move(names), values::text("NAME"), Option::Store(),
                         fmt::format("{}: {}", std::move(help), joined(choices, " | ")));
    option.store = [flag = option.label(), choices = std::move(choices),
                    store = std::move(store)](const std::string& text) -> Result<void> {
        const auto found = std::ranges::find(choices, lowered(text));
        if (found == choices.end()) return wrongValue(flag, joined(choices, " or "), text);
        store(found - choices.begin());
        return {};
    };
    return option;
}

Option& Options::addInteger(std::string names, int lowest, int highest,
                            std::function<void(int)> store, std::string help) {
    Option::Store checked = numberStore(names, lowest, highest, std::move(store));
    return add(std::move(names), values::text("N"), std::move(checked), std::move(help));
}

Option& Options::addReal(std::string names, double lowest, double highest,
                         std::function<void(double)> store, std::string help) {
    Option::Store checked = numberStore(names, lowest, highest, std::move(store));
    return add(std::move(names), values::text("N"), std::move(checked), std::move(help));
}

Option* Options::find(std::string_view name) {
    const auto found =
        std::ranges::find_if(list_, [&](const Option& option) { return option.hasName(name); });
    return found == list_.end() ? nullptr : &*found;
}

bool Options::has(std::string_view name) const {
    return std::ranges::any_of(
        list_, [&](const Option& option) { return !option.given.empty() && option.hasName(name); });
}

Flag Options::text(std::string_view name) const {
    const std::vector<std::string> texts = all(name);
    return texts.empty() ? Flag() : texts.back();
}

std::vector<std::string> Options::all(std::string_view name) const {
    std::vector<std::string> texts;
    for (const Option& option : list_) {
        if (!option.given.empty() && option.hasName(name)) texts = option.given;
    }
    std::erase(texts, "");
    return texts;
}

OverwriteGuard Options::guard() const {
    OverwriteGuard guard;
    for (const Option& option : list_) {
        if (!option.value) continue;
        for (const std::string& given : option.given)
            addToGuard(guard, option.label(), *option.value, given);
    }
    return guard;
}

}  // namespace lowerdeck
