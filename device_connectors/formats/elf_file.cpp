#include "device_connectors/formats/elf_file.h"

#include <gelf.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

std::string abiName(unsigned machine) {
    switch (machine) {
        case EM_AARCH64: return "arm64-v8a";
        case EM_ARM: return "armeabi-v7a";
        case EM_X86_64: return "x86_64";
        case EM_386: return "x86";
        case EM_RISCV: return "riscv64";
        default: return fmt::format("ELF machine {}", machine);
    }
}

Result<Bytes> fileRange(const Bytes& file, std::uint64_t offset, std::uint64_t size) {
    if (offset > file.size() || size > file.size() - offset) return fail("it is cut short");
    return file.slice(offset, size);
}

void readLibraries(Elf* elf, Elf_Data* table, std::size_t strings, ElfFile& file) {
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(table, i, &entry) != nullptr; ++i) {
        if (entry.d_tag != DT_NEEDED) continue;
        if (const char* name = elf_strptr(elf, strings, entry.d_un.d_val))
            file.libraries.emplace_back(name);
    }
}

/// Global symbols follow local ones, and so win.
void readSymbols(Elf* elf, Elf_Data* table, std::size_t strings, ElfFile& file) {
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
        const char* name = elf_strptr(elf, strings, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF || name == nullptr) continue;
        const std::uint32_t thumbBit = GELF_ST_TYPE(symbol.st_info) == STT_FUNC ? 1 : 0;
        file.symbols[name] = {static_cast<std::uint32_t>(symbol.st_value) & ~thumbBit,
                              static_cast<std::uint32_t>(symbol.st_size)};
    }
}

Result<void> readImage(Elf* elf, const GElf_Ehdr& header, const std::vector<GElf_Shdr>& sections,
                       ElfFile& file) {
    file.entry = header.e_entry & ~1U;
    for (int i = 0; i < header.e_phnum; ++i) {
        GElf_Phdr segment;
        if (gelf_getphdr(elf, i, &segment) == nullptr) return fail("it is cut short");
        if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
        const Bytes content = LD_TRY(fileRange(file.content, segment.p_offset, segment.p_filesz));
        file.image.push_back({static_cast<std::uint32_t>(segment.p_paddr), content});
        for (const GElf_Shdr& section : sections) {
            const bool inPlace = segment.p_paddr == segment.p_vaddr &&
                                 section.sh_addr - segment.p_vaddr < segment.p_filesz;
            if (!inPlace || (section.sh_flags & SHF_WRITE) == 0) continue;
            const Bytes values =
                LD_TRY(fileRange(file.content, section.sh_offset, section.sh_size));
            file.variables.push_back({static_cast<std::uint32_t>(section.sh_addr), values});
        }
    }
    return {};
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

Result<ElfFile> ElfFile::parse(const Bytes& content) {
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(
        elf_memory(reinterpret_cast<char*>(const_cast<std::byte*>(content.data())), content.size()),
        elf_end);
    GElf_Ehdr header;
    if (gelf_getehdr(elf.get(), &header) == nullptr) return fail("it is not an ELF file");
    // libelf takes a file whose table of sections is cut off for one that has none.
    LD_TRY(fileRange(content, header.e_shoff, header.e_shnum * header.e_shentsize));
    const bool isArm = header.e_machine == EM_ARM && header.e_ident[EI_DATA] == ELFDATA2LSB;
    ElfFile file{.content = content, .abi = abiName(header.e_machine)};
    std::vector<GElf_Shdr> loaded;
    std::size_t end = 0;
    for (Elf_Scn* next = nullptr; (next = elf_nextscn(elf.get(), next)) != nullptr;) {
        GElf_Shdr section{};
        gelf_getshdr(next, &section);
        if (section.sh_type == SHT_DYNAMIC)
            readLibraries(elf.get(), elf_getdata(next, nullptr), section.sh_link, file);
        if (section.sh_type == SHT_SYMTAB && isArm)
            readSymbols(elf.get(), elf_getdata(next, nullptr), section.sh_link, file);
        if ((section.sh_flags & SHF_ALLOC) == 0 || section.sh_type == SHT_NOBITS) continue;
        end = std::clamp<std::size_t>(section.sh_offset + section.sh_size, end, content.size());
        if (section.sh_type == SHT_PROGBITS) loaded.push_back(section);
    }
    file.loaded = end > 0 ? content.slice(0, end) : content;
    if (isArm) LD_TRY(readImage(elf.get(), header, loaded, file));
    return file;
}

Result<ElfFile> ElfFile::read(const Path& path) {
    return LD_TRY_IN(fail("cannot use '{}'", path), parse(LD_TRY(readFile(path))));
}

Result<ElfFile> ElfFile::readFirmware(const Path& path) {
    Result<ElfFile> elf = parse(LD_TRY(readFile(path)));
    if (elf && elf->abi != abiName(EM_ARM))
        elf = fail("it is not for a 32-bit little-endian Arm core");
    if (elf && elf->image.empty()) elf = fail("it holds nothing to load");
    return elf ? elf : fail("cannot read the firmware '{}'", path).because(elf.error());
}

std::optional<std::uint32_t> ElfFile::addressOf(std::string_view symbol) const {
    const auto found = symbols.find(symbol);
    return found != symbols.end() ? std::optional(found->second.address) : std::nullopt;
}

std::string ElfFile::describe(std::uint32_t address) const {
    for (const auto& [name, symbol] : symbols) {
        if (address >= symbol.address && address - symbol.address < symbol.size) {
            return fmt::format("{} ({:#x})", name, address);
        }
    }
    return fmt::format("{:#x}", address);
}

std::vector<std::string> ElfFile::kernelNames() const {
    std::set<std::string> names;
    for (std::string name : wordsAround(loaded.text(), "::")) {
        // The bytes before a string may happen to be letters.
        for (const char* space : {"aten::", "cortex_m::", "dim_order_ops::", "executorch_prim::",
                                  "quantized_decomposed::"}) {
            if (contains(name, space)) names.insert(name.substr(name.find(space)));
        }
        names.insert(std::move(name));
    }
    std::erase_if(names, [](const std::string& name) {
        return name.ends_with('.') || (!contains(name, ".") && !name.starts_with("aten::"));
    });
    return {names.begin(), names.end()};
}

std::vector<std::string> ElfFile::backendNames() const {
    std::set<std::string> names = wordsAround(loaded.text(), "Backend");
    std::erase_if(names, [](const std::string& name) {
        return !name.ends_with("Backend") || contains(name, "_") ||
               std::isupper(static_cast<unsigned char>(name.front())) == 0;
    });
    return {names.begin(), names.end()};
}

bool isSystemLibrary(std::string_view name) {
    constexpr std::array starts{"libc.",     "libm.",       "libdl.",      "liblog.",
                                "libz.",     "libandroid.", "libpthread.", "libstdc++",
                                "libgcc_s.", "librt.",      "libc++",      "ld-linux"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

bool holdsString(const Bytes& file, std::string_view text) {
    return contains(file.text(), std::string(text) + '\0');
}

}  // namespace lowerdeck
