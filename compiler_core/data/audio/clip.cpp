#include "compiler_core/data/audio/clip.h"

#include <sndfile.h>
#include <speex/speex_resampler.h>

#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

struct OpenClip {
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file{nullptr, sf_close};
    SF_INFO info{};
};

/// The library only logs that a WAV file holds less than it announces: "data : 900 (should be 5)".
bool isCutShort(SNDFILE* file) {
    static constexpr std::size_t unknownLength =
        0x7fff0000;  // from a recorder that wrote to a pipe
    std::array<char, 4096> log{};
    sf_command(file, SFC_GET_LOG_INFO, log.data(), log.size() - 1);
    return std::ranges::any_of(split(log.data(), '\n'), [](std::string_view line) {
        constexpr std::string_view heading = "data : ";
        return line.starts_with(heading) && contains(line, "should be") &&
               leadingNumber(line.substr(heading.size())) < unknownLength;
    });
}

Result<OpenClip> openClip(const Path& path) {
    constexpr std::int64_t longestSeconds = 3600;
    LD_TRY(requireReadableFile(path));
    OpenClip clip;
    clip.file.reset(sf_open(path.c_str(), SFM_READ, &clip.info));
    if (!clip.file) return fail("it is damaged, or neither WAV nor FLAC");
    if (isCutShort(clip.file.get())) return fail("it is cut short");
    if (clip.info.frames == 0) return fail("it holds no sound");
    if (clip.info.samplerate < 1000 || clip.info.samplerate > 768000)
        return fail("its sample rate is {} Hz", clip.info.samplerate);
    if (clip.info.frames / clip.info.samplerate > longestSeconds)
        return fail("it is longer than {} seconds, or does not say how long it is", longestSeconds);
    return clip;
}

Result<std::vector<float>> readMono(OpenClip& clip, std::int64_t length) {
    constexpr std::int64_t block = 4096;
    const std::int64_t channels = clip.info.channels;
    std::vector<float> mono;
    std::vector<float> frames(block * channels);
    while (std::ssize(mono) < length) {
        const std::int64_t wanted = std::min(block, length - std::ssize(mono));
        if (sf_readf_float(clip.file.get(), frames.data(), wanted) != wanted ||
            sf_error(clip.file.get()) != SF_ERR_NO_ERROR)
            return fail("it is damaged or cut short after {} samples", mono.size());
        for (auto frame = frames.begin(); frame != frames.begin() + wanted * channels;
             frame += channels)
            mono.push_back(std::accumulate(frame, frame + channels, 0.0F) /
                           static_cast<float>(channels));
    }
    if (!std::ranges::all_of(mono, [](float value) { return std::isfinite(value); }))
        return fail("it holds values that are not numbers");
    return mono;
}

}  // namespace

Result<ClipHeader> readClipHeader(const Path& file) {
    const SF_INFO info = LD_TRY(openClip(file)).info;
    return ClipHeader{info.samplerate, info.frames};
}

Result<std::vector<float>> readClip(const Path& file, std::int64_t rate, std::int64_t maxLength) {
    OpenClip clip = LD_TRY(openClip(file));
    const ClipHeader header{clip.info.samplerate, clip.info.frames};
    const std::int64_t length = std::min(header.lengthAt(rate), maxLength);
    if (header.rate == rate) return readMono(clip, length);
    // The filter looks ahead.
    const std::int64_t needed = ClipHeader{rate, length}.lengthAt(header.rate) + header.rate / 4;
    std::vector<float> mono = LD_TRY(readMono(clip, std::min(header.length, needed)));
    mono.resize(needed);
    std::vector<float> resampled(length);
    constexpr int quality = 8;  // of 10: 94% of the band, and 100 dB beyond it
    const std::unique_ptr<SpeexResamplerState, decltype(&speex_resampler_destroy)> resampler(
        speex_resampler_init(1, header.rate, rate, quality, nullptr), speex_resampler_destroy);
    auto taken = static_cast<spx_uint32_t>(needed);
    auto made = static_cast<spx_uint32_t>(length);
    if (!resampler || speex_resampler_skip_zeros(resampler.get()) != 0 ||
        speex_resampler_process_float(resampler.get(), 0, mono.data(), &taken, resampled.data(),
                                      &made) != 0)
        return fail("it cannot be resampled from {} to {} Hz", header.rate, rate);
    return resampled;
}

}  // namespace lowerdeck
