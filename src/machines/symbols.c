#include "machines/symbols.h"

#include "base/file.h"
#include "base/text.h"
#include "machines/elf.h"

#include <stdio.h>

enum { FARTHEST = 0xFFFF };

// Of several at one address the last is shown, so a function goes there.
static int compare_labels(const void *first, const void *second) {
    const bs_label *a = first, *b = second;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return a->is_function != b->is_function ? a->is_function - b->is_function : strcmp(a->name, b->name);
}

// As cc65 names the places within a function: L0123.
static bool is_numbered(const char *name) {
    return name[0] == 'L' && strlen(name) == 5 && strspn(name + 1, "0123456789ABCDEF") == 4;
}

static void read_line(char *line, bs_symbols *symbols) {
    const char *first = bs_next_word(&line, " \t"), *second = bs_next_word(&line, " \t"),
               *third = bs_next_word(&line, " \t");
    if (!third)
        return;
    bool ld65 = strcmp(first, "al") == 0 && *third == '.';
    const char *name = ld65 ? third + 1 : first;
    // ld65 also lists its own values, and cheap local labels that say little.
    bool is_ours = strcmp(second, "=") == 0 && *third == '$';
    if ((!ld65 && !is_ours) || strpbrk(name, "@-") || is_numbered(name) || bs_starts_with(name, "__"))
        return;
    char *printable = bs_printable(name);
    *BS_APPEND(symbols->names) = printable;
    *BS_APPEND(symbols->labels) =
        (bs_label){.address = (uint32_t)strtoull(ld65 ? second : third + 1, NULL, 16), .name = printable};
}

// ld65 lists a label again if it is exported.
static void drop_repeats(bs_symbols *symbols) {
    size_t kept = 0;
    BS_EACH(const bs_label, label, symbols->labels)
        if (!kept || compare_labels(label, &symbols->labels.at[kept - 1]) != 0)
            symbols->labels.at[kept++] = *label;
    symbols->labels.count = kept;
}

bool bs_read_symbols(const char *path, bs_symbols *symbols, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bool good = bs_read_file(path, BS_MAX_SOURCE_BYTES, &text, diagnostics), is_elf = bs_is_elf(&text);
    good = good && (is_elf ? bs_add_elf_labels(path, &text, symbols, diagnostics)
                           : bs_tidy_text(path, &text, diagnostics));
    for (char *rest = (char *)text.data, *line; good && !is_elf && (line = bs_next_line(&rest));)
        read_line(line, symbols);
    if (symbols->labels.at)
        qsort(symbols->labels.at, symbols->labels.count, sizeof(bs_label), compare_labels);
    drop_repeats(symbols);
    bs_buffer_free(&text);
    return good;
}

static void mark_as_constant(bs_symbols *symbols, const bs_label *constant) {
    const bs_label *last = bs_label_over(symbols, constant->address, &(uint32_t){0});
    for (size_t end = last ? (size_t)(last - symbols->labels.at) + 1 : 0; end; end--) {
        bs_label *label = &symbols->labels.at[end - 1];
        if (label->address != constant->address)
            break;
        label->is_constant |= strcmp(label->name, constant->name) == 0;
    }
}

void bs_take_constants(bs_symbols *symbols) {
    BS_EACH(char *, row, symbols->source.constants) {
        int length = (int)strcspn(*row, " ");
        bs_label constant = {.address = (uint32_t)strtoull(*row + length, NULL, 16),
                             .name = bs_strings_add(&symbols->names, "%.*s", length, *row),
                             .is_constant = true};
        *BS_APPEND(symbols->constants) = constant;
        mark_as_constant(symbols, &constant);
    }
    size_t kept = 0;
    BS_EACH(const bs_label, label, symbols->labels)
        if (!label->is_constant)
            symbols->labels.at[kept++] = *label;
    symbols->labels.count = kept;
}

void bs_symbols_free(bs_symbols *symbols) {
    free(symbols->constants.at);
    free(symbols->labels.at);
    bs_strings_free(&symbols->names);
    bs_line_table_free(&symbols->source);
    *symbols = (bs_symbols){0};
}

const bs_label *bs_label_over(const bs_symbols *symbols, uint32_t address, uint32_t *end) {
    size_t after = 0;
    for (size_t last = symbols->labels.count; after < last;) {
        size_t middle = (after + last) / 2;
        if (symbols->labels.at[middle].address <= address)
            after = middle + 1;
        else
            last = middle;
    }
    *end = after < symbols->labels.count ? symbols->labels.at[after].address : UINT32_MAX;
    const bs_label *label = after ? &symbols->labels.at[after - 1] : NULL;
    if (!label || address - label->address > FARTHEST)
        return NULL;
    *end = label->address + BS_MIN(*end - label->address, FARTHEST + 1);
    return label;
}

const char *bs_name_place(const bs_symbols *symbols, uint32_t address, char place[BS_PLACE_SIZE]) {
    const bs_label *label = bs_label_over(symbols, address, &(uint32_t){0});
    place[0] = 0;
    if (label)
        snprintf(place, BS_PLACE_SIZE, address == label->address ? "%.60s" : "%.60s+%u", label->name,
                 address - label->address);
    return place;
}

const bs_label *bs_find_label(const bs_symbols *symbols, const char *name) {
    BS_EACH(const bs_label, label, symbols->labels)
        if (strcmp(label->name, name) == 0)
            return label;
    BS_EACH(const bs_label, constant, symbols->constants)
        if (strcmp(constant->name, name) == 0)
            return constant;
    return NULL;
}
