#include "project/outputs.h"

#include "base/text.h"

enum { LARGEST_SIDE_OUTPUT = 1 << 27, HEADING_LINES = 3 };
enum { WAV_HEADER = 44, WAV_FORMAT_AT = 8, WAV_FORMAT_BYTES = 32, WAV_BYTES_A_SECOND_AT = 28 };

// A side output's place, as it is now.
typedef struct {
    const bs_file *wanted;
    bs_buffer found;
    bool has_main;  // the output that it lies beside is there too
    bs_buffer main; // that, if it has our heading; else empty
} side_output;

bool bs_has_our_heading(const char *text) {
    static const char *const headings[] = {"Compiled by Blitsmith", "Converted by Blitsmith",
                                           "Made by Blitsmith"};
    for (int line = 0; line < HEADING_LINES && *text; line++) {
        const char *words = text + strspn(text, " \t;*/@|");
        for (size_t i = 0; i < BS_COUNT(headings); i++)
            if (words != text && bs_starts_with(words, headings[i]))
                return true;
        text += strcspn(text, "\n");
        text += *text != 0;
    }
    return false;
}

// "name = $00C000" or "name = 12", and the line's end. Gives the next line, or NULL.
static const char *skip_symbol(const char *line) {
    const char *value = line + strcspn(line, " \n");
    if (value == line || !bs_starts_with(value, " = "))
        return NULL;
    value += strlen(" = ");
    bool is_address = *value == '$';
    size_t digits = strspn(value + is_address, is_address ? "0123456789ABCDEF" : "0123456789");
    const char *end = value + is_address + digits;
    return *end == '\n' && digits >= (is_address ? 6 : 1) ? end + 1 : NULL;
}

static bool has_our_line_table(const char *symbols) {
    char *path = bs_path_with_extension(symbols, ".lines");
    bs_buffer text = bs_is_file(path) ? bs_contents_of(path, LARGEST_SIDE_OUTPUT) : (bs_buffer){0};
    bool ours = bs_has_our_heading(bs_buffer_text(&text));
    bs_buffer_free(&text);
    free(path);
    return ours;
}

// A symbol file has no heading, since other programs read it. Ours has nothing but symbols, laid out our way,
// and lies beside its image or our line table, or begins with a name that the new one has.
static bool is_our_symbol_file(const side_output *side) {
    const char *first = bs_buffer_text(&side->found), *line = first;
    while (line && *line)
        line = skip_symbol(line);
    if (!line || line != first + side->found.size)
        return false;
    if (side->has_main || !side->wanted->contents.data) // the new one is not known until after the search
        return true;
    char *name = bs_format("\n%.*s = ", (int)strcspn(first, " "), first);
    const char *wanted = bs_buffer_text(&side->wanted->contents);
    bool shared = bs_starts_with(wanted, name + 1) || strstr(wanted, name);
    free(name);
    return shared || has_our_line_table(side->wanted->path);
}

static bool has_number_near(const char *text, int64_t number) {
    while (*(text += strcspn(text, "0123456789"))) {
        char *end;
        int64_t found = strtoll(text, &end, 10);
        if (found >= number && found <= number + 1)
            return true;
        text = end;
    }
    return false;
}

// Ours is in our format, and the converted score beside it gives its name and its length in hundredths.
static bool is_our_sound(const side_output *side) {
    const bs_buffer *found = &side->found, *wanted = &side->wanted->contents;
    if (!wanted->data || found->size < WAV_HEADER || wanted->size < WAV_HEADER ||
        memcmp(found->data + WAV_FORMAT_AT, wanted->data + WAV_FORMAT_AT, WAV_FORMAT_BYTES) != 0)
        return false;
    uint32_t bytes_a_second =
        bs_take_le(&(bs_reader){.data = found->data + WAV_BYTES_A_SECOND_AT, .left = 4}, 4);
    const char *name = bs_path_name(side->wanted->path), *score = bs_buffer_text(&side->main);
    char *in_quotes = bs_format("\"%s\"", name), *in_apostrophes = bs_format("'%s'", name);
    bool named = strstr(score, in_quotes) || strstr(score, in_apostrophes);
    free(in_quotes);
    free(in_apostrophes);
    return named && bytes_a_second &&
           has_number_near(score, (int64_t)(found->size - WAV_HEADER) * 100 / bytes_a_second);
}

// Version 0.1.0 put its heading only in the first of a Merlin program's files.
static bool is_our_later_bank(const side_output *side) {
    const char *text = bs_buffer_text(&side->found);
    return side->main.size && strstr(bs_path_name(side->wanted->path), "-bank") &&
           strstr(text, "        mx %00\n\n") && strstr(text, " ent\n");
}

static bool is_ours(const side_output *side) {
    const bs_buffer *found = &side->found, *wanted = &side->wanted->contents;
    const char *extension = bs_path_extension(side->wanted->path);
    if (found->size == wanted->size && wanted->data && memcmp(found->data, wanted->data, found->size) == 0)
        return true;
    if (strcmp(extension, ".sym") == 0)
        return is_our_symbol_file(side);
    if (strcmp(extension, ".wav") == 0)
        return is_our_sound(side);
    return bs_has_our_heading(bs_buffer_text(found)) || is_our_later_bank(side);
}

static bool may_replace(const bs_file *file, const char *main, bs_diagnostics *diagnostics) {
    if (!bs_exists(file->path))
        return true;
    side_output side = {
        .wanted = file, .has_main = bs_is_file(main), .main = bs_contents_of(main, LARGEST_SIDE_OUTPUT)};
    if (!bs_has_our_heading(bs_buffer_text(&side.main)))
        bs_buffer_free(&side.main);
    bs_diagnostics unreadable = {0};
    bool ours = bs_is_file(file->path) &&
                bs_read_file(file->path, LARGEST_SIDE_OUTPUT, &side.found, &unreadable) &&
                (!side.found.size || is_ours(&side));
    bs_diagnostics_free(&unreadable);
    bs_buffer_free(&side.found);
    bs_buffer_free(&side.main);
    return ours ||
           bs_bad_input(diagnostics,
                        "%s: Blitsmith did not write this file, and would replace it with one that goes "
                        "with %s. Move it, or name another output.",
                        file->path, main);
}

static bool is_side_output(const bs_file *file, const bs_settings *settings) {
    return !bs_has_string(&settings->values, file->path);
}

bool bs_check_outputs(const bs_files *files, const bs_settings *settings, const bs_strings *inputs,
                      bs_diagnostics *diagnostics) {
    const char *main = bs_setting(settings, "output");
    bool good = bs_files_are_distinct(files, diagnostics) && bs_files_spare(files, inputs, diagnostics) &&
                (!diagnostics->files || bs_files_spare(files, &diagnostics->files->read, diagnostics));
    BS_EACH(const bs_file, file, *files)
        good = good && bs_check_writable(file->path, diagnostics) &&
               (!is_side_output(file, settings) || may_replace(file, main ? main : "", diagnostics));
    return good;
}

bool bs_write_outputs(const bs_files *files, const bs_settings *settings, bs_diagnostics *diagnostics) {
    const char *main = bs_setting(settings, "output");
    bool to_stream = main && bs_is_stream(main);
    bs_files wanted = {0}; // borrows the paths and contents
    BS_EACH(const bs_file, file, *files) {
        const char *extension = bs_path_extension(file->path);
        bool only_describes = strcmp(extension, ".h") == 0 || strcmp(extension, ".sym") == 0 ||
                              strcmp(extension, ".lines") == 0;
        if (!to_stream || !only_describes || !is_side_output(file, settings))
            *BS_APPEND(wanted) = *file;
    }
    bool good = bs_check_outputs(&wanted, settings, &(bs_strings){0}, diagnostics) &&
                bs_files_write(&wanted, diagnostics);
    free(wanted.at);
    return good;
}
