// Line tables from the cross tools. Each has decoded its own debugging format already, into lines of text.
#include "asm/lines.h"

#include "base/text.h"

#include <ctype.h>

enum { LARGEST_DUMP = 256 << 20, MOST_IDS = 1 << 23, ADDRESSES = 1 << 24, LOWEST_CODE = 0x200 };

// ---- objdump ----
//
// A heading "PATH:" names a source, and a row is "NAME LINE ADDRESS [VIEW] [x]", where NAME lacks the folder
// and x marks a statement. A row's code reaches to the next row's address. "-" for a line ends a sequence.

typedef struct {
    bs_strings paths; // of the headings, the latest last
    bs_line pending;  // its size is not known yet
    const char *pending_path;
    bool in_sequence, is_discarded;
} dwarf_reader;

static const char *path_named(const dwarf_reader *reader, const char *name) {
    for (size_t i = reader->paths.count; i > 0; i--)
        if (strcmp(bs_path_name(reader->paths.at[i - 1]), bs_path_name(name)) == 0)
            return reader->paths.at[i - 1];
    return NULL;
}

static char *cut_last_word(char *row) {
    size_t end = strlen(row);
    while (end && row[end - 1] == ' ')
        row[--end] = 0;
    char *blank = strrchr(row, ' ');
    if (!blank)
        return NULL;
    *blank = 0;
    return blank + 1;
}

// Names may have blanks, so a row is read from its end. The view is there only if it is not 0.
static bool parse_row(char *row, bs_line *line) {
    char *address = cut_last_word(row);
    line->is_statement = address && strcmp(address, "x") == 0;
    if (line->is_statement)
        address = cut_last_word(row);
    char *number = cut_last_word(row);
    if (!address || !number)
        return false;
    if (!bs_starts_with(address, "0") && bs_starts_with(number, "0")) {
        address = number;
        number = cut_last_word(row);
    }
    if (!number || !isdigit((unsigned char)*address) || (*number != '-' && !isdigit((unsigned char)*number)))
        return false;
    line->address = (uint32_t)strtoull(address, NULL, 16);
    line->line = *number == '-' ? -1 : (int)(strtoull(number, NULL, 10) & INT32_MAX);
    for (size_t end = strlen(row); end && row[end - 1] == ' '; end--)
        row[end - 1] = 0;
    return true;
}

static void read_dwarf_row(dwarf_reader *reader, char *row, bs_line_table *table) {
    bs_line line = {0};
    if (!parse_row(row, &line))
        return;
    bs_line *pending = &reader->pending;
    if (!reader->in_sequence) {
        reader->is_discarded = !line.address; // the linker leaves there the lines of what it dropped
    } else if (!reader->is_discarded && reader->pending_path && pending->line &&
               line.address >= pending->address) {
        pending->size = line.address - pending->address;
        if (pending->size || pending->is_statement)
            bs_add_line(table, reader->pending_path, *pending);
    }
    reader->in_sequence = line.line >= 0;
    reader->pending = line;
    reader->pending_path = path_named(reader, row);
}

static void import_dwarf(char *rest, bs_line_table *table) {
    dwarf_reader reader = {0};
    for (char *row; (row = bs_next_line(&rest));) {
        char *colon = strrchr(row, ':');
        if (!colon || (colon[1] && strcmp(colon, ":[++]") != 0)) {
            read_dwarf_row(&reader, row, table);
            continue;
        }
        *colon = 0;
        const char *path = row + (bs_starts_with(row, "CU: ") ? strlen("CU: ") : 0),
                   *known = path_named(&reader, path);
        if ((!known || strcmp(known, path) != 0) && bs_is_file(path))
            bs_strings_add(&reader.paths, "%s", path);
    }
    bs_strings_free(&reader.paths);
}

// ---- ld65 ----
//
// A record is a kind, a tab and "key=value" fields. A line has spans, and a span is a part of a segment.

enum { OF_ASSEMBLY, OF_C, OF_MACRO }; // the type of a line

typedef struct {
    const char *name; // of a file, if it is there
    uint32_t start;   // of a segment, or of a span within its own
    uint32_t size, segment;
    bool is_data;     // of a span, or of a segment that the image leaves out
    bool is_writable; // of a segment
} record;

typedef BS_VECTOR(record) records;

typedef struct {
    records files, segments, spans;
    BS_VECTOR(char *) lines;
    uint8_t *is_of_c; // a bit for each address
} ld65_reader;

// `key` is like ",size=". Gives 0 if the record has none.
static uint32_t field(const char *fields, const char *key) {
    const char *at = strstr(fields, key);
    return at ? (uint32_t)strtoull(at + strlen(key), NULL, 0) : 0;
}

static void keep_record(records *kept, const char *fields, record found) {
    uint32_t id = field(fields, "\tid=");
    while (kept->count <= id && id < MOST_IDS)
        (void)BS_APPEND(*kept);
    if (id < kept->count)
        kept->at[id] = found;
}

static void read_record(ld65_reader *reader, char *row, bs_line_table *table) {
    char *quote = strchr(row, '"'), *last_quote = strrchr(row, '"');
    if (bs_starts_with(row, "line\t")) {
        *BS_APPEND(reader->lines) = row;
    } else if (bs_starts_with(row, "seg\t")) {
        keep_record(&reader->segments, row,
                    (record){.start = field(row, ",start="),
                             .is_data = !strstr(row, ",oname="),
                             .is_writable = !strstr(row, ",type=ro")});
    } else if (bs_starts_with(row, "span\t")) {
        keep_record(&reader->spans, row,
                    (record){.start = field(row, ",start="),
                             .size = field(row, ",size="),
                             .segment = field(row, ",seg="),
                             .is_data = strstr(row, ",type=")});
    } else if (bs_starts_with(row, "sym\t") && quote != last_quote && strstr(row, ",type=equ")) {
        char *constant = bs_format("%.*s %X", (int)(last_quote - quote - 1), quote + 1, field(row, ",val="));
        if (field(row, ",val=") >= LOWEST_CODE && table->constants.count < BS_MOST_CONSTANTS)
            bs_add_once(&table->constants, constant);
        free(constant);
    } else if (bs_starts_with(row, "file\t") && quote != last_quote) {
        *last_quote = 0;
        keep_record(&reader->files, row, (record){.name = bs_is_file(quote + 1) ? quote + 1 : NULL});
    }
}

// The assembly that a line of C became is left out in its favour.
static void add_span(ld65_reader *reader, const char *fields, const record *span, bs_line_table *table) {
    uint32_t type = field(fields, ",type="), address = reader->segments.at[span->segment].start + span->start;
    const record *segment = &reader->segments.at[span->segment];
    bool is_data = span->is_data || segment->is_data;
    if (is_data && !segment->is_writable) // tables are long, and only a variable's size is of use
        return;
    if (address >= ADDRESSES || span->size > ADDRESSES - address)
        return;
    if (type != OF_C && reader->is_of_c[address / 8] >> address % 8 & 1)
        return;
    for (uint32_t at = address; type == OF_C && at < address + span->size; at++)
        reader->is_of_c[at / 8] |= (uint8_t)(1 << at % 8);
    bs_add_line(table, reader->files.at[field(fields, ",file=")].name,
                (bs_line){.address = address,
                          .size = type == OF_MACRO ? 0 : span->size,
                          .line = (int)(field(fields, ",line=") & INT32_MAX),
                          .is_statement = !is_data});
}

static void add_spans(ld65_reader *reader, const char *fields, bs_line_table *table) {
    uint32_t file = field(fields, ",file=");
    char *list = strstr(fields, ",span=");
    if (!list || file >= reader->files.count || !reader->files.at[file].name)
        return;
    list = strchr(list, '=');
    do {
        uint64_t id = strtoull(list + 1, &list, 10);
        const record *span = id < reader->spans.count ? &reader->spans.at[id] : NULL;
        if (span && span->segment < reader->segments.count)
            add_span(reader, fields, span, table);
    } while (*list == '+');
}

static void import_ld65(char *rest, bs_line_table *table) {
    ld65_reader reader = {.is_of_c = bs_alloc(ADDRESSES / 8, 1)};
    for (char *row; (row = bs_next_line(&rest));)
        read_record(&reader, row, table);
    for (int wants_c = 1; wants_c >= 0; wants_c--)
        BS_EACH(char *, fields, reader.lines)
            if ((field(*fields, ",type=") == OF_C) == wants_c)
                add_spans(&reader, *fields, table);
    free(reader.files.at);
    free(reader.segments.at);
    free(reader.spans.at);
    free(reader.lines.at);
    free(reader.is_of_c);
}

bool bs_import_lines(const char *path, bs_line_table *table, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bool good =
        bs_read_file(path, LARGEST_DUMP, &text, diagnostics) && bs_tidy_text(path, &text, diagnostics);
    if (good && bs_starts_with(bs_buffer_text(&text), "version\tmajor=2,"))
        import_ld65((char *)text.data, table);
    else if (good && strstr(bs_buffer_text(&text), "elf32-"))
        import_dwarf((char *)text.data, table);
    else if (good)
        good = bs_bad_input(diagnostics,
                            "%s: is neither what `objdump --dwarf=decodedline --wide` prints, nor what `ld65 "
                            "--dbgfile` writes.",
                            path);
    bs_buffer_free(&text);
    bs_finish_lines(table);
    return good;
}
