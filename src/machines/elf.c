#include "machines/elf.h"

#include "base/text.h"

enum { LONGEST_NAME = 200 };

// From the System V ABI's "Object Files": as much of each record as is read here.
#define MAGIC "\177ELF"
enum { CLASS_AT = 4, BYTE_ORDER_AT = 5, IDENTITY_BYTES = 16, CLASS_32 = 1, HIGH_BYTE_FIRST = 2 };
enum { MACHINE_ARM = 40, SYMBOL_TABLE = 2, FUNCTION = 2, NO_SECTION = 0, FIRST_SPECIAL_SECTION = 0xFF00 };

typedef struct {
    uint8_t identity[IDENTITY_BYTES];
    uint16_t type, machine;
    uint32_t version, entry, programs_at, sections_at, flags;
    uint16_t own_size, program_size, program_count, section_size, section_count;
} file_header;

typedef struct {
    uint32_t name, type, flags, address, offset, size, link, info, alignment, entry_size;
} section_header;

typedef struct {
    uint32_t name, value, size;
    uint8_t info, other; // the kind is the low half of `info`
    uint16_t section;
} symbol_entry;

typedef struct {
    const bs_buffer *file;
    bool damaged;
} elf_file;

static uint32_t number_at(elf_file *elf, uint64_t offset, size_t size) {
    uint32_t value = 0;
    elf->damaged |= offset + size > elf->file->size;
    for (size_t i = 0; i < size && !elf->damaged; i++)
        value =
            value << 8 |
            elf->file->data[offset + (elf->file->data[BYTE_ORDER_AT] == HIGH_BYTE_FIRST ? i : size - 1 - i)];
    return value;
}

#define FIELD(elf, at, type, member)                                                                         \
    number_at(elf, (at) + offsetof(type, member), sizeof(((type *)0)->member))

static uint64_t section_at(elf_file *elf, uint32_t index) {
    return FIELD(elf, 0, file_header, sections_at) + (uint64_t)index * sizeof(section_header);
}

static void add_label(elf_file *elf, uint64_t at, uint64_t names, bs_symbols *symbols) {
    uint32_t kind = FIELD(elf, at, symbol_entry, info) & 0xF, section = FIELD(elf, at, symbol_entry, section),
             address = FIELD(elf, at, symbol_entry, value);
    uint64_t name_at = names + FIELD(elf, at, symbol_entry, name);
    uint32_t initial = number_at(elf, name_at, 1);
    // ARM's $a, $t and $d only say what kind of bytes follow.
    if (!initial || initial == '$' || kind > FUNCTION || section == NO_SECTION ||
        section >= FIRST_SPECIAL_SECTION)
        return;
    if (kind == FUNCTION && FIELD(elf, 0, file_header, machine) == MACHINE_ARM)
        address &= ~1u; // the mark of Thumb code
    char *name = bs_format("%.*s", LONGEST_NAME, (const char *)elf->file->data + name_at);
    char *printable = bs_printable(name);
    *BS_APPEND(symbols->names) = printable;
    *BS_APPEND(symbols->labels) = (bs_label){.address = address,
                                             .name = printable,
                                             .is_function = kind == FUNCTION,
                                             .size = FIELD(elf, at, symbol_entry, size)};
    free(name);
}

bool bs_is_elf(const bs_buffer *file) {
    return file->size >= IDENTITY_BYTES && memcmp(file->data, MAGIC, strlen(MAGIC)) == 0;
}

bool bs_add_elf_labels(const char *path, const bs_buffer *file, bs_symbols *symbols,
                       bs_diagnostics *diagnostics) {
    if (file->data[CLASS_AT] != CLASS_32)
        return bs_bad_input(diagnostics, "%s: a 64-bit ELF file is for none of these machines.", path);
    elf_file elf = {file};
    uint32_t sections = FIELD(&elf, 0, file_header, section_count), index = 0;
    while (index < sections && FIELD(&elf, section_at(&elf, index), section_header, type) != SYMBOL_TABLE)
        index++;
    if (index < sections) {
        uint64_t table = section_at(&elf, index), at = FIELD(&elf, table, section_header, offset),
                 end = at + FIELD(&elf, table, section_header, size),
                 names = FIELD(&elf, section_at(&elf, FIELD(&elf, table, section_header, link)),
                               section_header, offset);
        for (; at < end && !elf.damaged; at += sizeof(symbol_entry))
            add_label(&elf, at, names, symbols);
    }
    return !elf.damaged ||
           bs_bad_input(diagnostics, "%s: the ELF file is cut short or damaged. Link it again.", path);
}
