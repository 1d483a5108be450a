#include "asm/lines.h"

#include "base/text.h"
#include "base/tree.h"

enum { VERSION = 1, LARGEST_TABLE = 128 << 20, MOST_FILES = 10000 };

static uint32_t file_number(bs_line_table *table, const char *path) {
    size_t count = table->lines.count;
    if (count && strcmp(table->files.at[table->lines.at[count - 1].file], path) == 0)
        return table->lines.at[count - 1].file;
    uint32_t number = 0;
    while (number < table->files.count && strcmp(table->files.at[number], path) != 0)
        number++;
    if (number == table->files.count)
        bs_strings_add(&table->files, "%s", path);
    return number;
}

void bs_add_line(bs_line_table *table, const char *path, bs_line line) {
    line.file = file_number(table, path);
    // The line of a macro's body that has just been added does not part the two halves of the macro's use.
    size_t count = table->lines.count;
    if (count > 1 && !table->lines.at[count - 1].size)
        count--;
    bs_line *last = count ? &table->lines.at[count - 1] : NULL;
    if (last && last->size && line.size && last->file == line.file && last->line == line.line &&
        last->address + last->size == line.address && (last->is_statement || !line.is_statement))
        last->size += line.size;
    else
        *BS_APPEND(table->lines) = line;
}

static int compare_lines(const void *first, const void *second) {
    const bs_line *a = first, *b = second;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return a->line != b->line ? a->line - b->line : a->is_statement - b->is_statement;
}

// An editor knows its files by their plainest names. It takes over the path.
static char *without_dots(char *path) {
    char *plain = bs_format("%s", path);
    for (char *dot; (dot = strstr(plain, "/./"));)
        memmove(dot, dot + 2, strlen(dot + 2) + 1);
    for (char *dots; (dots = strstr(plain, "/../")) && dots > plain;) {
        char *parent = dots - 1;
        while (parent > plain && *parent != '/')
            parent--;
        memmove(parent, dots + 3, strlen(dots + 3) + 1);
    }
    bool same = bs_same_file(path, plain); // it is not if the path goes through a link
    free(same ? path : plain);
    return same ? plain : path;
}

void bs_finish_lines(bs_line_table *table) {
    if (table->lines.at)
        qsort(table->lines.at, table->lines.count, sizeof(bs_line), compare_lines);
    BS_EACH(char *, path, table->files) {
        if (!bs_is_file(*path))
            continue;
        char *whole = bs_absolute_path(*path);
        free(*path);
        *path = without_dots(whole);
    }
}

void bs_line_table_free(bs_line_table *table) {
    free(table->lines.at);
    bs_strings_free(&table->files);
    bs_strings_free(&table->constants);
    *table = (bs_line_table){0};
}

void bs_write_lines(const bs_line_table *table, bs_buffer *out) {
    bs_buffer_printf(out, "blitsmith lines %d\n; Made by Blitsmith: address, bytes, file and line.\n",
                     VERSION);
    BS_EACH(char *, path, table->files) {
        char *printable = bs_printable(*path);
        bs_buffer_printf(out, "file %s\n", printable);
        free(printable);
    }
    BS_EACH(char *, name, table->constants)
        bs_buffer_printf(out, "constant %s\n", *name);
    BS_EACH(const bs_line, line, table->lines)
        bs_buffer_printf(out, "$%X %u %u %d%s\n", line->address, line->size, line->file + 1, line->line,
                         line->is_statement ? "" : " -");
}

static bool read_row(char *text, bs_line_table *table) {
    if (bs_starts_with(text, "file ")) {
        bs_strings_add(&table->files, "%s", text + strlen("file "));
        return table->files.count <= MOST_FILES;
    }
    if (bs_starts_with(text, "constant ")) {
        bs_strings_add(&table->constants, "%s", text + strlen("constant "));
        return table->constants.count <= BS_MOST_CONSTANTS;
    }
    int64_t numbers[4];
    for (size_t i = 0; i < BS_COUNT(numbers); i++) {
        const char *word = bs_next_word(&text, " \t");
        if (!word || !bs_parse_number(word, &numbers[i]) || numbers[i] < 0 || numbers[i] > UINT32_MAX)
            return false;
    }
    const char *sign = bs_next_word(&text, " \t");
    if (numbers[2] < 1 || numbers[2] > (int64_t)table->files.count || numbers[3] > INT32_MAX ||
        (sign && strcmp(sign, "-") != 0))
        return false;
    *BS_APPEND(table->lines) = (bs_line){.address = (uint32_t)numbers[0],
                                         .size = (uint32_t)numbers[1],
                                         .file = (uint32_t)numbers[2] - 1,
                                         .line = (int)numbers[3],
                                         .is_statement = !sign};
    return true;
}

static bool read_heading(const char *path, const char *text, bs_diagnostics *diagnostics) {
    int64_t version;
    if (!text || !bs_starts_with(text, "blitsmith lines ") ||
        !bs_parse_number(text + strlen("blitsmith lines "), &version))
        return bs_bad_input(diagnostics,
                            "%s:1: a line table begins \"blitsmith lines %d\". Build it again, or remove it.",
                            path, VERSION);
    return version == VERSION ||
           bs_bad_input(diagnostics,
                        "%s:1: this Blitsmith reads only version %d of line tables. Build it again.", path,
                        VERSION);
}

// A project may have been moved with its table. Its sources are then looked for beside that, and a folder up.
static void find_moved_sources(const char *path, bs_line_table *table) {
    char *folder = bs_folder_of(path);
    BS_EACH(char *, source, table->files)
        for (int up = 0; up < 2 && !bs_is_file(*source); up++) {
            char *near = bs_format("%s%s%s", folder, up ? "../" : "", bs_path_name(*source));
            bool found = bs_is_file(near);
            free(found ? *source : near);
            *source = found ? near : *source;
        }
    free(folder);
}

bool bs_read_lines(const char *path, bs_line_table *table, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bool good =
        bs_read_file(path, LARGEST_TABLE, &text, diagnostics) && bs_tidy_text(path, &text, diagnostics);
    char *rest = (char *)text.data;
    good = good && read_heading(path, bs_next_line(&rest), diagnostics);
    int number = 1;
    for (char *row; good && (row = bs_next_line(&rest));) {
        number++;
        good = !*row || *row == ';' || read_row(row, table) ||
               bs_bad_input(diagnostics, "%s:%d: the line table is damaged. Build it again, or remove it.",
                            path, number);
    }
    bs_buffer_free(&text);
    find_moved_sources(path, table);
    bs_finish_lines(table);
    return good;
}

size_t bs_first_line_from(const bs_line_table *table, uint32_t address) {
    size_t first = 0;
    for (size_t end = table->lines.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (table->lines.at[middle].address < address)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const bs_line *bs_line_at(const bs_line_table *table, uint32_t address) {
    size_t after = bs_first_line_from(table, address + 1);
    while (after && !table->lines.at[after - 1].size)
        after--;
    const bs_line *line = after ? &table->lines.at[after - 1] : NULL;
    return line && address - line->address < line->size ? line : NULL;
}
