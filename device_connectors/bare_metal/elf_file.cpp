#include "device_connectors/bare_metal/elf_file.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace lowerdeck::bare_metal {
namespace {

Result<Bytes> partOf(const Bytes& file, std::uint64_t offset, std::uint64_t size) {
    if (offset + size > file.size()) return fail("it is cut short");
    return file.slice(offset, size);
}

template <typename Entry>
Result<std::vector<Entry>> tableOf(const Bytes& file, std::uint64_t offset, std::uint64_t count) {
    const Bytes stored = LD_TRY(partOf(file, offset, count * sizeof(Entry)));
    std::vector<Entry> entries(count);
    if (count > 0) std::memcpy(entries.data(), stored.data(), stored.size());
    return entries;
}

Result<void> readSymbols(const Bytes& file, const Elf32_Shdr& table, const Elf32_Shdr& strings,
                         ElfFile& elf) {
    const Bytes names = LD_TRY(partOf(file, strings.sh_offset, strings.sh_size));
    for (const Elf32_Sym& symbol :
         LD_TRY(tableOf<Elf32_Sym>(file, table.sh_offset, table.sh_size / sizeof(Elf32_Sym)))) {
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_name >= names.size()) continue;
        const std::string_view rest = names.text().substr(symbol.st_name);
        const std::uint32_t thumbBit = ELF32_ST_TYPE(symbol.st_info) == STT_FUNC ? 1 : 0;
        // Global symbols follow local ones, and so win.
        elf.symbols[std::string(rest.substr(0, rest.find('\0')))] = {symbol.st_value & ~thumbBit,
                                                                     symbol.st_size};
    }
    return {};
}

bool isLoadedInPlace(const Elf32_Shdr& section, const std::vector<Elf32_Phdr>& segments) {
    return std::ranges::any_of(segments, [&](const Elf32_Phdr& segment) {
        return segment.p_type == PT_LOAD && segment.p_paddr == segment.p_vaddr &&
               section.sh_addr >= segment.p_vaddr &&
               section.sh_addr - segment.p_vaddr < segment.p_filesz;
    });
}

Result<ElfFile> parse(const Bytes& file) {
    if (!file.text().starts_with(ELFMAG)) return fail("it is not an ELF file");
    const Elf32_Ehdr header = LD_TRY(tableOf<Elf32_Ehdr>(file, 0, 1)).front();
    if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
        header.e_machine != EM_ARM) {
        return fail("it is not for a 32-bit little-endian Arm core");
    }
    ElfFile elf{.entry = header.e_entry & ~1U};
    const auto segments = LD_TRY(tableOf<Elf32_Phdr>(file, header.e_phoff, header.e_phnum));
    for (const Elf32_Phdr& segment : segments) {
        if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
        const Bytes content = LD_TRY(partOf(file, segment.p_offset, segment.p_filesz));
        elf.image.push_back({segment.p_paddr, content});
    }
    if (elf.image.empty()) return fail("it holds nothing to load");
    const auto sections = LD_TRY(tableOf<Elf32_Shdr>(file, header.e_shoff, header.e_shnum));
    for (const Elf32_Shdr& section : sections) {
        if (section.sh_type == SHT_SYMTAB && section.sh_link < sections.size()) {
            LD_TRY(readSymbols(file, section, sections[section.sh_link], elf));
        }
        constexpr unsigned variable = SHF_ALLOC | SHF_WRITE;
        if (section.sh_type == SHT_PROGBITS && (section.sh_flags & variable) == variable &&
            isLoadedInPlace(section, segments)) {
            const Bytes content = LD_TRY(partOf(file, section.sh_offset, section.sh_size));
            elf.variables.push_back({section.sh_addr, content});
        }
    }
    return elf;
}

}  // namespace

Result<ElfFile> ElfFile::read(const Path& path) {
    Result<ElfFile> elf = parse(LD_TRY(readFile(path)));
    if (!elf) return fail("cannot read the firmware '{}'", path).because(elf.error());
    return elf;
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
    constexpr std::string_view letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    std::set<std::string> names;
    for (const Placed& part : image) {
        const std::string_view text = part.bytes.text();
        for (std::size_t at = text.find("::", 1); at != std::string_view::npos;
             at = text.find("::", at + 2)) {
            const std::size_t start = text.find_last_not_of(letters, at - 1) + 1;
            const std::size_t end = text.find_first_not_of(letters, at + 2);
            if (start == at || end == std::string_view::npos || text[end] != '\0') continue;
            std::string_view name = text.substr(start, end - start);
            // The bytes before a string may happen to be letters.
            for (const std::string_view space : {"aten::", "cortex_m::", "dim_order_ops::",
                                                 "executorch_prim::", "quantized_decomposed::"}) {
                if (const std::size_t known = name.find(space); known != std::string_view::npos)
                    name.remove_prefix(known);
            }
            if (name.find('.') != std::string_view::npos) names.emplace(name);
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace lowerdeck::bare_metal
