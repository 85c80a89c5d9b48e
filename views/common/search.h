#pragma once

#include <QSet>

#include "views/common/plan_index.h"

namespace lowerdeck::views {

/// The names of the exported nodes that meet every term of the query. A term is a word to look for,
/// an "exact text" or a /regular expression/, and `key=` in front narrows it to one fact: name, op,
/// module, on, precision, shape, weights, or an attribute. A minus in front excludes. `planIndex`
/// may be null.
QSet<QString> search(const QString& query, const Model& model, const PlanIndex* planIndex);

}  // namespace lowerdeck::views
