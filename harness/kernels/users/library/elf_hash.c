#include "harness/kernels/users/library/elf_hash.h"

#include <link.h>
#include <string.h>
#include <xxhash.h>

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Shdr) elf_section;
typedef ElfW(Sym) elf_symbol;

static bool lies_within(size_t start, size_t length, size_t size) {
    return start <= size && length <= size - start;
}

static elf_section section_at(const char *file, const elf_header *header, size_t index) {
    elf_section section;
    memcpy(&section, file + header->e_shoff + index * sizeof section, sizeof section);
    return section;
}

// The loader never reads the section table, so a library that loads may have none, or a bad one.
static bool has_sections(const char *file, size_t size, const elf_header *header) {
    if (header->e_shnum == 0 ||
        !lies_within(header->e_shoff, header->e_shnum * sizeof(elf_section), size)) {
        return false;
    }
    for (size_t i = 0; i < header->e_shnum; i++) {
        elf_section section = section_at(file, header, i);
        if (section.sh_link >= header->e_shnum ||
            (section.sh_type != SHT_NOBITS &&
             !lies_within(section.sh_offset, section.sh_size, size))) {
            return false;
        }
    }
    return true;
}

// By their names, and not by where those lie among the paths in the string table.
static uint64_t hash_symbols(const char *file, elf_section symbols, elf_section names,
                             uint64_t hash) {
    elf_symbol symbol;
    for (size_t at = 0; at + sizeof symbol <= symbols.sh_size; at += sizeof symbol) {
        memcpy(&symbol, file + symbols.sh_offset + at, sizeof symbol);
        if (names.sh_type == SHT_STRTAB && symbol.st_name < names.sh_size) {
            const char *name = file + names.sh_offset + symbol.st_name;
            hash = XXH3_64bits_withSeed(name, strnlen(name, names.sh_size - symbol.st_name), hash);
        }
        symbol.st_name = 0;
        hash = XXH3_64bits_withSeed(&symbol, sizeof symbol, hash);
    }
    return hash;
}

uint64_t elf_hash(const char *file, size_t size, uint64_t seed) {
    elf_header header = {};
    memcpy(&header, file, size < sizeof header ? 0 : sizeof header);
    if (!has_sections(file, size, &header)) {
        return XXH3_64bits_withSeed(file, size, seed);
    }
    uint64_t hash = seed;
    for (size_t i = 0; i < header.e_shnum; i++) {
        elf_section section = section_at(file, &header, i);
        switch ((section.sh_flags & SHF_ALLOC) != 0 ? section.sh_type : SHT_NULL) {
        case SHT_NULL:
        case SHT_NOBITS:
        case SHT_NOTE:
        case SHT_DYNAMIC:
        case SHT_STRTAB:
        case SHT_GNU_verdef:
        case SHT_GNU_verneed:
        case SHT_GNU_versym:
            break;
        case SHT_DYNSYM:
            hash = hash_symbols(file, section, section_at(file, &header, section.sh_link), hash);
            break;
        default:
            hash = XXH3_64bits_withSeed(file + section.sh_offset, section.sh_size, hash);
        }
    }
    return hash;
}
