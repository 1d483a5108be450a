// The editor looks for every include from the folder of the main source, and knows no other folders and no
// --define. So each file is put where the name that included it points, and the defines become EQUs.
#include "targets/easy68k/hand_in.h"

#include "asm/easy68k/dialect.h"
#include "asm/srecord.h"
#include "base/text.h"

enum { LARGEST_FILE = 64 << 20 };

static void add_text(const bs_buffer *text, bs_buffer *out) {
    static const char mark[] = "\xEF\xBB\xBF"; // which the editor would take for a label
    size_t start = bs_starts_with(bs_buffer_text(text), mark) ? strlen(mark) : 0;
    for (size_t i = start; i < text->size; i++) {
        if (text->data[i] == '\n' && (i == start || text->data[i - 1] != '\r'))
            bs_buffer_add(out, "\r", 1);
        bs_buffer_add(out, &text->data[i], 1);
    }
}

static void add_file(const char *path, bool is_text, bs_buffer *out) {
    bs_buffer contents = bs_contents_of(path, LARGEST_FILE);
    if (is_text)
        add_text(&contents, out);
    else
        bs_buffer_add(out, bs_buffer_text(&contents), contents.size);
    bs_buffer_free(&contents);
}

static void add_defines(const bs_strings *defines, bs_buffer *out) {
    BS_EACH(char *, define, *defines) {
        int length = (int)strcspn(*define, "=");
        int64_t value = 1;
        if ((*define)[length])
            bs_parse_number(*define + length + 1, &value);
        bs_buffer_printf(out, "%.*s EQU %d\r\n", length, *define, (int)value);
    }
}

// NULL if the name leads out of the folder. Newly allocated.
static char *place_of(const char *name) {
    char *place = bs_format("%s", name);
    for (char *letter = place; *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
    bs_strings parts = {0};
    bs_add_path_parts(&parts, place);
    bool leaves = bs_is_absolute(place) || bs_has_string(&parts, "..");
    bs_buffer plain = {0};
    for (size_t i = 0; i < parts.count && !leaves; i++)
        bs_buffer_printf(&plain, "%s%s", i ? "/" : "", parts.at[i]);
    bs_strings_free(&parts);
    free(place);
    return (char *)plain.data;
}

static bool add_include(const bs_included_file *included, bs_files *files, bs_diagnostics *diagnostics) {
    char *place = place_of(included->name);
    bs_buffer contents = {0};
    add_file(included->path, included->is_text, &contents);
    const bs_file *earlier = NULL;
    BS_EACH(const bs_file, file, *files)
        if (place && bs_equal_ignoring_case(file->path, place))
            earlier = file;
    bool clashes = earlier && (earlier->contents.size != contents.size ||
                               memcmp(bs_buffer_text(&earlier->contents), bs_buffer_text(&contents),
                                      contents.size) != 0);
    bool good = place && !clashes;
    if (!good)
        bs_warn(diagnostics, "%s: there is no folder to hand in, since \"%s\" %s.", included->path,
                included->name,
                place ? "names two files. Rename one"
                      : "lies outside the main source's folder. Move it there");
    else if (!earlier)
        bs_buffer_add(bs_files_add(files, place), bs_buffer_text(&contents), contents.size);
    bs_buffer_free(&contents);
    free(place);
    return good;
}

// The editor names both after the source.
static void add_products(const char *source, const bs_assembly *assembly, bs_files *files) {
    char *image = bs_path_with_extension(source, ".S68");
    char *listing = bs_path_with_extension(source, ".L68");
    bs_buffer text = {0};
    bs_write_srecords(assembly, &text);
    add_text(&text, bs_files_add(files, image));
    bs_buffer_free(&text);
    bs_write_listing(assembly, &text);
    add_text(&text, bs_files_add(files, listing));
    bs_buffer_free(&text);
    free(image);
    free(listing);
}

// The manifest's flags are words for `blitsmith asm`.
static void add_values(const bs_strings *given, const bs_strings *flags, const char *option,
                       bs_strings *values) {
    size_t length = strlen(option);
    BS_EACH(char *, value, *given)
        bs_strings_add(values, "%s", *value);
    for (size_t i = 0; i < flags->count; i++)
        if (strcmp(flags->at[i], option) == 0 && i + 1 < flags->count)
            bs_strings_add(values, "%s", flags->at[i + 1]);
        else if (bs_starts_with(flags->at[i], option) && flags->at[i][length] == '=')
            bs_strings_add(values, "%s", flags->at[i] + length + 1);
}

void bs_easy_gather(const bs_game *game, bs_files *files, bs_diagnostics *diagnostics) {
    bs_strings folders = {0};
    bs_strings defines = {0};
    add_values(&game->includes, &game->flags, "--include", &folders);
    add_values(&game->defines, &game->flags, "--define", &defines);
    bs_source source = {
        .path = game->sources.at[0], .folders = &folders, .defines = &defines, .keeps_lines = true};
    bs_assembly assembly;
    bs_diagnostics again = {0}; // the build has shown its warnings already
    bool good = bs_assemble(&bs_easy68k_dialect, &source, &assembly, &again);
    if (good) {
        bs_buffer *main = bs_files_add(files, bs_path_name(source.path));
        add_defines(&defines, main);
        add_file(source.path, true, main);
        add_products(bs_path_name(source.path), &assembly, files);
    } else {
        bs_warn(diagnostics, "there is no folder to hand in: %s", again.error);
    }
    BS_EACH(const bs_included_file, included, assembly.included)
        good = good && add_include(included, files, diagnostics);
    if (!good)
        bs_files_free(files);
    bs_diagnostics_free(&again);
    bs_assembly_free(&assembly);
    bs_strings_free(&folders);
    bs_strings_free(&defines);
}
