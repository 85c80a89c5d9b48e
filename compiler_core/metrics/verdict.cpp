#include "compiler_core/metrics/verdict.h"

#include <array>
#include <cmath>

namespace lowerdeck {

const PartError* Verdict::worst() const {
    return parts.empty() ? nullptr : &*std::ranges::min_element(parts, {}, &PartError::scoreDb);
}

const PartError* Verdict::noisiest() const {
    const auto snrOf = [](const PartError& part) { return part.difference.snrDb(); };
    return parts.empty() ? nullptr : &*std::ranges::min_element(parts, {}, snrOf);
}

double Verdict::scoreDb() const {
    return parts.empty() ? highestSnrDb : worst()->scoreDb;
}

Verdict::Status Verdict::status() const {
    if (whyUnknown) return Status::Unknown;
    if (scoreDb() >= requiredDb) return Status::Right;
    return scoreDb() < ruinedDb ? Status::Ruined : Status::Loss;
}

double Verdict::noise() const {
    // Beyond this an output is lost, and more noise must not drown every other cause.
    constexpr double lostDb = -10;
    double sum = 0;
    for (const PartError& part : parts) sum += noiseAt(std::max(part.scoreDb, lostDb));
    return sum;
}

std::string_view toString(Verdict::Status status) {
    return std::array{"right", "loss", "ruined", "unknown"}.at(static_cast<std::size_t>(status));
}

Message describeWorst(const Verdict& verdict) {
    const PartError& part = *verdict.worst();
    const auto oneDecimal = [](double number) { return fmt::format("{:.1f}", number); };
    if (part.difference.notFinite > 0)
        return note("{} values of {} are not finite", part.difference.notFinite, part.name);
    if (part.changedPercent > 0 && part.scoreDb < part.snrDb)
        return note("{}% of the decisions in {} change", oneDecimal(*part.changedPercent),
                    part.name);
    if (part.name == "boxes")
        return note("the boxes are at {} dB against float", oneDecimal(part.scoreDb));
    return note("{} is at {} dB against float", part.name, oneDecimal(part.scoreDb));
}

double noiseAt(double snrDb) {
    return snrDb >= highestSnrDb ? 0 : std::pow(10, -snrDb / 10);
}

}  // namespace lowerdeck
