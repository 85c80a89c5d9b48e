#include <algorithm>

#include "compiler_core/recipe/value_format.h"

namespace lowerdeck {
namespace {

using formats::Format;
using Reals = std::vector<double>;

Format<double> factorFormat() {
    return formats::plain<double>("S", "a number other than 0", [](std::string_view text) {
        const Reals numbers = formats::parsedReals(text).value_or(Reals{0});
        return numbers.size() == 1 && numbers[0] != 0 ? std::optional(numbers[0]) : std::nullopt;
    });
}

Format<Reals> meansFormat() {
    return formats::plain<Reals>("M[,M...]", "numbers with commas between them",
                                 formats::parsedReals);
}

Format<Reals> divisorsFormat() {
    return formats::plain<Reals>(
        "D[,D...]", "numbers other than 0, with commas between them", [](std::string_view text) {
            const std::optional<Reals> numbers = formats::parsedReals(text);
            return numbers && !isAmong(0.0, *numbers) ? numbers : std::nullopt;
        });
}

Format<Shape> imageSizeFormat() {
    return formats::plain<Shape>("N|H,W", "one positive size, or height and width",
                                 [](std::string_view text) {
                                     const std::optional<Shape> sizes = formats::parsedSizes(text);
                                     return sizes && sizes->size() <= 2 ? sizes : std::nullopt;
                                 });
}

Format<std::uint64_t> seedFormat() {
    return {"N",
            "a whole number from 0 up",
            parsed<std::uint64_t>,
            [](std::uint64_t seed) { return std::to_string(seed); },
            [](const Json& object, const std::string& key, const Path&,
               std::uint64_t& seed) -> Result<void> {
                if (!object[key].is_number_unsigned())
                    return fail("\"{}\" must be a whole number from 0 up", key);
                seed = object[key].get<std::uint64_t>();
                return {};
            },
            [](std::uint64_t seed, const Path&) { return Json(seed); }};
}

/// The flag is named as the key is.
template <auto... Members, typename T>
Setting<DataSource> dataRow(const std::string& key, const Format<T>& format, std::string help) {
    return formats::single<DataSource, Members...>(key, "--" + key, format, std::move(help));
}

}  // namespace

std::span<const Setting<DataSource>> dataSettings() {
    using formats::choice, formats::orNone, formats::path;
    constexpr auto steps = &DataSource::preprocessing;
    using enum Interpolation;
    using enum DataLayout;
    static const std::vector<Setting<DataSource>> table{
        dataRow<steps, &Preprocessing::scale>("scale", factorFormat(),
                                              "Values become (x * S - mean) / std; 1/255 is fine"),
        dataRow<steps, &Preprocessing::mean>("mean", meansFormat(), "One, or one a channel"),
        dataRow<steps, &Preprocessing::std>("std", divisorsFormat(), "One, or one a channel"),
        dataRow<steps, &Preprocessing::resize>("resize", imageSizeFormat(),
                                               "Resize image files: the shorter side, or both"),
        dataRow<steps, &Preprocessing::crop>("crop", imageSizeFormat(), "Then crop their centre"),
        dataRow<steps, &Preprocessing::interpolation>(
            "interpolation", orNone(choice<Interpolation>("NAME", {Bilinear, Bicubic, Nearest})),
            "How to resize"),
        dataRow<&DataSource::layout>("layout", choice<DataLayout>("NAME", {Auto, Nchw, Nhwc}),
                                     "Of stored images"),
        dataRow<&DataSource::limit>("limit", orNone(formats::count()), "Use at most N samples"),
        dataRow<&DataSource::seed>("seed", orNone(seedFormat()),
                                   "Seed random data, or draw the N samples at random"),
        dataRow<&DataSource::labels>("labels", path("FILE"),
                                     "The samples' labels, as a CSV or .npy file"),
        dataRow<&DataSource::masks>("masks", path("FOLDER"), "A PNG mask for each image"),
        dataRow<&DataSource::classes>("classes", path("FILE"),
                                      "The model's class names, one a line"),
    };
    return table;
}

}  // namespace lowerdeck
