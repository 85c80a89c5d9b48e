#include "compiler_core/import/pt2/graph_reader.h"

#include <charconv>

#include "compiler_core/base/text.h"

namespace lowerdeck::importing {
namespace {

std::string_view textAt(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_string()) return {};
    return found->get_ref<const std::string&>();
}

/// Older files do not name nodes, but a node's one result bears its name.
std::string_view nameOf(const Json& node) {
    if (const std::string_view name = textAt(node, "name"); !name.empty()) return name;
    for (const Json& output : node.at("outputs")) {
        if (output.contains("as_tensor")) return textAt(output["as_tensor"], "name");
        if (output.contains("as_tensors")) return textAt(output["as_tensors"].at(0), "name");
    }
    return textAt(node, "target");
}

/// From "key,path,class;key,path,class", outermost first. A module's name may hold commas and
/// semicolons itself. Its key is a number, or ends in its path.
void readModule(std::string_view stack, Origin& origin) {
    const std::size_t comma = stack.rfind(',');
    if (comma == std::string_view::npos) return;
    origin.moduleClass = split(stack.substr(comma + 1), '.').back();
    const std::string_view before = stack.substr(0, comma);
    std::size_t start = 0;  // of the last key
    for (std::size_t at = 0; (at = before.find(';', at)) != std::string_view::npos;) {
        const std::string_view rest = before.substr(++at);
        if (rest.starts_with("L__") || toNumber<std::uint64_t>(rest.substr(0, rest.find(','))))
            start = at;
    }
    const std::vector<std::string_view> fields = split(before.substr(start), ',');
    if (fields.size() < 2) return;
    const bool keyHoldsPath = fields[0].starts_with("L__") && fields.size() % 2 == 0;
    std::size_t first = toNumber<std::uint64_t>(fields[0]) ? 1 : fields.size() - 1;
    if (keyHoldsPath) first = fields.size() / 2;
    for (std::size_t i = 0; i < first; ++i) start += fields[i].size() + 1;
    origin.module = before.substr(start);
}

/// From a Python traceback. PyTorch's own and generated frames count only where there are no
/// others.
void readSource(std::string_view trace, Origin& origin) {
    constexpr std::string_view opening = "File \"";
    constexpr std::string_view middle = "\", line ";
    const std::vector<std::string_view> lines = split(trace, '\n');
    bool usersOwn = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        const std::size_t end = line.find(middle);
        if (!line.starts_with(opening) || end == std::string_view::npos) continue;
        const std::string_view file = line.substr(opening.size(), end - opening.size());
        const bool library = file.starts_with('<') ||
                             file.find("-packages/torch/") != std::string_view::npos ||
                             file.find("-packages\\torch\\") != std::string_view::npos;
        if (library && usersOwn) continue;
        usersOwn = !library;
        origin.file = file;
        std::from_chars(line.data() + end + middle.size(), line.data() + line.size(), origin.line);
        const std::string_view code = i + 1 < lines.size() ? trimmed(lines[i + 1]) : "";
        origin.code = code.starts_with(opening) ? "" : code;
    }
}

}  // namespace

Origin originOf(const Json& node) {
    constexpr std::string_view prefix = "torch.ops.";
    std::string_view target = textAt(node, "target");
    if (target.starts_with(prefix)) target.remove_prefix(prefix.size());
    const std::vector<std::string_view> parts = split(target, '.');
    std::string_view kind = parts[std::min<std::size_t>(1, parts.size() - 1)];
    if (kind.ends_with('_') && !kind.ends_with("__")) kind.remove_suffix(1);

    Origin origin{.name = std::string(nameOf(node)),
                  .kind = std::string(kind),
                  .target = std::string(target)};
    readModule(textAt(node.at("metadata"), "nn_module_stack"), origin);
    readSource(textAt(node.at("metadata"), "stack_trace"), origin);
    return origin;
}

}  // namespace lowerdeck::importing
