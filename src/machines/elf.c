#include "machines/elf.h"

#include "base/text.h"

#include <elf.h>

enum { LONGEST_NAME = 200 };

typedef struct {
    const bs_buffer *file;
    bool damaged;
} elf_file;

static uint32_t number_at(elf_file *elf, uint64_t offset, size_t size) {
    uint32_t value = 0;
    elf->damaged |= offset + size > elf->file->size;
    for (size_t i = 0; i < size && !elf->damaged; i++)
        value = value << 8 |
                elf->file->data[offset + (elf->file->data[EI_DATA] == ELFDATA2MSB ? i : size - 1 - i)];
    return value;
}

#define FIELD(elf, at, type, member)                                                                         \
    number_at(elf, (at) + offsetof(type, member), sizeof(((type *)0)->member))

static uint64_t section_at(elf_file *elf, uint32_t index) {
    return FIELD(elf, 0, Elf32_Ehdr, e_shoff) + (uint64_t)index * sizeof(Elf32_Shdr);
}

static void add_label(elf_file *elf, uint64_t at, uint64_t names, bs_symbols *symbols) {
    uint32_t kind = ELF32_ST_TYPE(FIELD(elf, at, Elf32_Sym, st_info)),
             section = FIELD(elf, at, Elf32_Sym, st_shndx), address = FIELD(elf, at, Elf32_Sym, st_value);
    uint64_t name_at = names + FIELD(elf, at, Elf32_Sym, st_name);
    uint32_t initial = number_at(elf, name_at, 1);
    // ARM's $a, $t and $d only say what kind of bytes follow.
    if (!initial || initial == '$' || kind > STT_FUNC || section == SHN_UNDEF || section >= SHN_LORESERVE)
        return;
    if (kind == STT_FUNC && FIELD(elf, 0, Elf32_Ehdr, e_machine) == EM_ARM)
        address &= ~1u; // the mark of Thumb code
    char *name = bs_format("%.*s", LONGEST_NAME, (const char *)elf->file->data + name_at);
    *BS_APPEND(symbols->labels) =
        (bs_label){address, *BS_APPEND(symbols->names) = bs_printable(name), kind == STT_FUNC};
    free(name);
}

bool bs_is_elf(const bs_buffer *file) {
    return file->size >= EI_NIDENT && memcmp(file->data, ELFMAG, SELFMAG) == 0;
}

bool bs_add_elf_labels(const char *path, const bs_buffer *file, bs_symbols *symbols,
                       bs_diagnostics *diagnostics) {
    if (file->data[EI_CLASS] != ELFCLASS32)
        return bs_bad_input(diagnostics, "%s: a 64-bit ELF file is for none of these machines.", path);
    elf_file elf = {file};
    uint32_t sections = FIELD(&elf, 0, Elf32_Ehdr, e_shnum), index = 0;
    while (index < sections && FIELD(&elf, section_at(&elf, index), Elf32_Shdr, sh_type) != SHT_SYMTAB)
        index++;
    if (index < sections) {
        uint64_t table = section_at(&elf, index), at = FIELD(&elf, table, Elf32_Shdr, sh_offset),
                 end = at + FIELD(&elf, table, Elf32_Shdr, sh_size),
                 names = FIELD(&elf, section_at(&elf, FIELD(&elf, table, Elf32_Shdr, sh_link)), Elf32_Shdr,
                               sh_offset);
        for (; at < end && !elf.damaged; at += sizeof(Elf32_Sym))
            add_label(&elf, at, names, symbols);
    }
    return !elf.damaged ||
           bs_bad_input(diagnostics, "%s: the ELF file is cut short or damaged. Link it again.", path);
}
