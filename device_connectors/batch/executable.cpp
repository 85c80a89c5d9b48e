#include "device_connectors/batch/executable.h"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <set>

namespace lowerdeck::batch {
namespace {

template <typename T>
Result<T> recordAt(const Bytes& file, std::uint64_t offset) {
    if (offset > file.size() || sizeof(T) > file.size() - offset) return fail("it is cut short");
    T record{};
    std::memcpy(&record, file.data() + offset, sizeof record);
    return record;
}

std::string abiOf(unsigned machine) {
    switch (machine) {
        case EM_AARCH64: return "arm64-v8a";
        case EM_ARM: return "armeabi-v7a";
        case EM_X86_64: return "x86_64";
        case EM_386: return "x86";
        case EM_RISCV: return "riscv64";
        default: return fmt::format("ELF machine {}", machine);
    }
}

template <typename Header, typename Section, typename Entry>
Result<Executable> read(const Bytes& file) {
    const Header header = LD_TRY(recordAt<Header>(file, 0));
    const auto sectionAt = [&](std::size_t index) {
        return recordAt<Section>(file, header.e_shoff + index * sizeof(Section));
    };
    Executable executable{.abi = abiOf(header.e_machine)};
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const Section section = LD_TRY(sectionAt(i));
        if ((section.sh_flags & SHF_ALLOC) != 0 && section.sh_type != SHT_NOBITS) {
            executable.loadedBytes = std::clamp<std::size_t>(section.sh_offset + section.sh_size,
                                                             executable.loadedBytes, file.size());
        }
        if (section.sh_type != SHT_DYNAMIC) continue;
        const Section names = LD_TRY(sectionAt(section.sh_link));
        for (std::uint64_t at = 0; at < section.sh_size; at += sizeof(Entry)) {
            const Entry entry = LD_TRY(recordAt<Entry>(file, section.sh_offset + at));
            if (entry.d_tag != DT_NEEDED) continue;
            const std::uint64_t start = names.sh_offset + entry.d_un.d_val;
            if (start >= file.size()) return fail("it is cut short");
            const std::string_view rest = file.text().substr(start);
            executable.libraries.emplace_back(rest.substr(0, rest.find('\0')));
        }
    }
    return executable;
}

bool isWordLetter(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
}

/// Each word that holds `mark` and ends a C string. A linker may have made it the tail of another.
std::set<std::string> wordsAround(std::string_view text, std::string_view mark) {
    std::set<std::string> words;
    for (std::size_t at = text.find(mark); at != std::string_view::npos;
         at = text.find(mark, at + 1)) {
        std::size_t start = at;
        std::size_t end = at + mark.size();
        while (start > 0 && isWordLetter(text[start - 1])) --start;
        while (end < text.size() && (isWordLetter(text[end]) || text[end] == '.')) ++end;
        if (start < at && end < text.size() && text[end] == '\0') {
            words.emplace(text.substr(start, end - start));
        }
    }
    return words;
}

}  // namespace

Result<Executable> readExecutable(const Bytes& file) {
    if (file.size() < EI_NIDENT || !file.text().starts_with(ELFMAG)) {
        return fail("it is not an ELF file");
    }
    return file.text()[EI_CLASS] == ELFCLASS64 ? read<Elf64_Ehdr, Elf64_Shdr, Elf64_Dyn>(file)
                                               : read<Elf32_Ehdr, Elf32_Shdr, Elf32_Dyn>(file);
}

bool isSystemLibrary(std::string_view name) {
    constexpr std::array starts{"libc.",     "libm.",       "libdl.",      "liblog.",
                                "libz.",     "libandroid.", "libpthread.", "libstdc++",
                                "libgcc_s.", "librt.",      "libc++",      "ld-linux"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

bool holdsString(const Bytes& file, std::string_view text) {
    return file.text().find(std::string(text) + '\0') != std::string_view::npos;
}

std::vector<std::string> kernelNamesIn(const Bytes& file) {
    std::set<std::string> names = wordsAround(file.text(), "::");
    std::erase_if(names, [](const std::string& name) {
        return name.ends_with('.') ||
               (name.find('.') == std::string::npos && !name.starts_with("aten::"));
    });
    return {names.begin(), names.end()};
}

std::vector<std::string> backendNamesIn(const Bytes& file) {
    std::set<std::string> names = wordsAround(file.text(), "Backend");
    std::erase_if(names, [](const std::string& name) {
        return !name.ends_with("Backend") || name.find('_') != std::string::npos ||
               std::isupper(static_cast<unsigned char>(name.front())) == 0;
    });
    return {names.begin(), names.end()};
}

}  // namespace lowerdeck::batch
