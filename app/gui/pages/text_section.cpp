#include "app/gui/pages/sections.h"
#include "compiler_core/report/text_model_tables.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"

namespace lowerdeck::gui {

const RunResult& currentResult(const Session& session) {
    static const RunResult none;
    const auto index = session.runs.current();
    return index && *index < session.runs.all().size() ? session.runs.all()[*index].result : none;
}

QWidget* makeTextSection(Session& session) {
    auto* table = new views::TableView(views::localized(report::tr("Generated text")));
    table->setObjectName("generatedText");
    const auto fill = [table, &session] {
        table->setTable(report::generatedTable(currentResult(session)));
    };
    QObject::connect(&session.runs, &RunHistory::changed, table, fill);
    QObject::connect(&session.document, &Document::opened, table, fill);
    return table;
}

}  // namespace lowerdeck::gui
