#include "views/memory/program_tables.h"

#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

Outline::Row rowOf(const Compiled& method, ValueId id) {
    const Node& node = method.graph()[id];
    const QString name = text(displayName(method.graph(), node));
    const QString op = node.origins.empty() ? QString() : text(node.origins.front()->target);
    return {.label = name,
            .detail = shapeText(node.type.shape),
            .tip = dotted({name, op, method.typeOf(id)}),
            .target = method.selectionOf(id)};
}

void addDelegate(Outline& outline, const Compiled& method, const DelegateCall& call,
                 const QString& number) {
    const Partition& partition = method.plan().partitions[call.partition];
    const QString label = method.partitionName(call.partition);
    const std::size_t parent = outline.rows.size();
    outline.rows.push_back(
        {.label = number + text(call.backendId),
         .badge = '#' + QString::number(call.partition + 1),
         .hue = method.hueOf(call.partition),
         .tip = Words::tr("%1, with a payload of %2").arg(label, bytesText(call.payload.size())),
         .target = {.module = label}});
    for (const ValueId id : partition.nodes) {
        if (method.graph()[id].is<ExtraResult>()) continue;
        outline.rows.push_back(rowOf(method, id));
        outline.rows.back().parent = parent;
        outline.rows[parent].target.origins << outline.rows.back().target.origins;
    }
}

QString listOf(const StoredMethod& method, const Operands& values) {
    QStringList parts;
    for (const Operand operand : values) {
        const StoredValue& value = method[operand];
        const bool isPlain = value.tensor && !value.tensor->oddity && !value.tensor->dynamic;
        parts << (isPlain ? typeText(value.tensor->type) : text(toString(value)));
    }
    return parts.join(", ");
}

}  // namespace

Outline instructionsOf(const Compiled& method) {
    Outline outline;
    int index = 0;
    for (const Instruction& instruction : method.plan().method.instructions) {
        const QString number = QString::number(index++) + "  ";
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
            Outline::Row& row = outline.rows.emplace_back(rowOf(method, kernel->node));
            row.label.prepend(number);
            row.badge = Words::tr("CPU");
            row.hue = theme().cpu;
        } else {
            addDelegate(outline, method, std::get<DelegateCall>(instruction.call), number);
        }
    }
    return outline;
}

Table methodsOf(const ProgramContents& contents) {
    Table table{.columns = {{Words::tr("Method")},
                            {Words::tr("Signature or value")},
                            {Words::tr("Instructions"), true},
                            {Words::tr("Arena"), true}},
                .wideColumn = 1};
    for (const StoredMethod& method : contents.methods) {
        const QString outputs = listOf(method, method.outputs);
        table.rows.push_back(
            {{text(method.name)},
             {method.isConstant() ? outputs : listOf(method, method.inputs) + " → " + outputs},
             {QString::number(method.instructions.size()), method.instructions.size()},
             {bytesText(method.arenaBytes), method.arenaBytes}});
    }
    return table;
}

Table sizesOf(const ProgramContents& contents) {
    Table table{.columns = {{Words::tr("Part of the file")},
                            {Words::tr("Bytes"), true},
                            {Words::tr("Share"), true}}};
    const auto add = [&](const QString& title, std::size_t bytes) {
        const double share = static_cast<double>(bytes) / static_cast<double>(contents.fileBytes);
        table.rows.push_back(
            {{title},
             {QLocale().toString(static_cast<qulonglong>(bytes)), bytes, bytesText(bytes)},
             {percentText(100 * share, 1), bytes}});
    };
    // The others are several words, which is how they come to be translated.
    const QHash<QString, QString> words{{"header", Words::tr("Header")},
                                        {"padding", Words::tr("Padding")}};
    std::vector<FilePart> parts = contents.parts;
    std::ranges::sort(parts, std::greater(), &FilePart::bytes);
    for (const FilePart& part : parts) {
        const QString title = words.value(text(part.title), phrase(part.title));
        if (part.bytes > 0) add(title.left(1).toUpper() + title.mid(1), part.bytes);
    }
    add(Words::tr("All"), contents.fileBytes);
    return table;
}

}  // namespace lowerdeck::views
