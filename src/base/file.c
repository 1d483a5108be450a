#include "base/file.h"

#include "base/file_kind.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>

bool bs_is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool too_large(const char *path, size_t limit, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics, "%s: larger than the limit of %zu MB.", path, limit >> 20);
}

static bool read_from_disk(const char *path, size_t limit, bs_buffer *contents, bs_diagnostics *diagnostics) {
    FILE *file = bs_is_standard_stream(path) ? stdin : bs_host_open(path, "rb");
    if (!file)
        return bs_bad_input(diagnostics, "%s: cannot be read: %s.", path, strerror(errno));
    bs_host_facts facts = file == stdin ? (bs_host_facts){0} : bs_host_examine(path, true);
    bool too_big = facts.kind == BS_HOST_FILE && facts.size > limit;
    uint8_t block[1 << 16];
    bs_buffer_extend(contents, 0);
    for (size_t got; !too_big && (got = fread(block, 1, sizeof block, file)) > 0;) {
        bs_buffer_add(contents, block, got);
        too_big = contents->size > limit;
    }
    int error = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    if (error)
        return bs_bad_input(diagnostics, "%s: cannot be read: %s.", path, strerror(error));
    return !too_big || too_large(path, limit, diagnostics);
}

void bs_note_read(bs_diagnostics *diagnostics, const char *path) {
    bs_file_log *log = diagnostics->files;
    if (log && !bs_is_standard_stream(path) && !bs_has_string(&log->read, path))
        bs_strings_add(&log->read, "%s", path);
}

bool bs_read_file(const char *path, size_t limit, bs_buffer *contents, bs_diagnostics *diagnostics) {
    bs_file_log *log = diagnostics->files;
    for (size_t i = log ? log->given.count : 0; i-- > 0;) {
        const bs_file *file = &log->given.at[i];
        if (!bs_same_spelling(file->path, path))
            continue;
        if (file->contents.size > limit)
            return too_large(path, limit, diagnostics);
        bs_buffer_add(contents, file->contents.data, file->contents.size);
        return true;
    }
    bs_note_read(diagnostics, path);
    if (log && log->only_given)
        return bs_bad_input(diagnostics, "%s: cannot be read: %s.", path, strerror(ENOENT));
    size_t start = contents->size;
    bool good = read_from_disk(path, limit, contents, diagnostics);
    if (good && log && bs_is_stream(path)) // it cannot be read twice, and a job may start again
        bs_buffer_add(bs_files_add(&log->given, path), contents->data + start, contents->size - start);
    return good;
}

bs_buffer bs_contents_of(const char *path, size_t limit) {
    bs_buffer contents = {0};
    bs_diagnostics ignored = {0};
    if (!bs_is_file(path) || !read_from_disk(path, limit, &contents, &ignored))
        bs_buffer_free(&contents);
    bs_buffer_extend(&contents, 0);
    bs_diagnostics_free(&ignored);
    return contents;
}

void bs_file_log_free(bs_file_log *log) {
    bs_files_free(&log->given);
    bs_strings_free(&log->read);
    bs_strings_free(&log->written);
}

static bool refuse_binary(const char *path, const bs_buffer *file, bs_diagnostics *diagnostics) {
    const char *kind = bs_kind_of_file(file->data, file->size);
    if (kind && bs_starts_with(kind, "UTF-"))
        return bs_bad_input(diagnostics, "%s: is %s. Save it as UTF-8.", path, kind);
    return bs_bad_input(diagnostics, "%s: is %s, not plain text. Check that it is the right file.", path,
                        kind ? kind : "binary data");
}

bool bs_tidy_text(const char *path, bs_buffer *text, bs_diagnostics *diagnostics) {
    bs_buffer_extend(text, 0);
    if (memchr(text->data, 0, text->size))
        return refuse_binary(path, text, diagnostics);
    uint8_t *to = text->data;
    for (const uint8_t *from = to + (strncmp((char *)to, "\xEF\xBB\xBF", 3) ? 0 : 3); *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = 0;
    text->size = (size_t)(to - text->data);
    return true;
}

bool bs_read_text(const char *path, bs_buffer *text, bs_diagnostics *diagnostics) {
    return bs_read_file(path, BS_MAX_SOURCE_BYTES, text, diagnostics) &&
           bs_tidy_text(path, text, diagnostics);
}

bs_buffer *bs_files_add(bs_files *files, const char *path) {
    bs_file *file = BS_APPEND(*files);
    file->path = bs_format("%s", path);
    return &file->contents;
}

static bool write_and_close(FILE *stream, const bs_buffer *contents) {
    if (!stream)
        return false;
    bool written = fwrite(bs_buffer_text(contents), 1, contents->size, stream) == contents->size;
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && written;
}

typedef struct {
    char *temporary, *destination;
} staged_file;

// Other threads and programs may be writing in the folder, so the name is the first that can be made anew.
static FILE *create_temporary(staged_file *staged, size_t first_number) {
    char *folder = bs_folder_of(staged->destination);
    FILE *stream = NULL;
    for (size_t number = first_number;; number++) {
        char *path = bs_format("%s.blitsmith-%zu", folder, number);
        stream = bs_host_open(path, "wbx");
        if (stream) {
            staged->temporary = path;
            break;
        }
        bool taken = errno == EEXIST;
        free(path);
        if (!taken)
            break;
    }
    free(folder);
    return stream;
}

// Pipes and devices cannot be replaced by a rename; they are left unstaged and written directly.
static bool stage(const bs_file *file, size_t number, staged_file *staged) {
    bs_host_facts old = bs_host_examine(file->path, true);
    bool exists = old.kind != BS_HOST_NOTHING;
    if (bs_is_standard_stream(file->path) || (exists && old.kind != BS_HOST_FILE))
        return true;
    staged->destination = exists ? bs_host_real_path(file->path) : bs_format("%s", file->path);
    return staged->destination && write_and_close(create_temporary(staged, number), &file->contents) &&
           (!exists || bs_host_set_permissions(staged->temporary, old.permissions));
}

static bool write_unstaged(const bs_file *file) {
    return write_and_close(bs_is_standard_stream(file->path) ? stdout : bs_host_open(file->path, "wb"),
                           &file->contents);
}

static bool cannot_write(const char *path, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics, "%s: cannot be written: %s.", path, strerror(errno));
}

bool bs_check_writable(const char *path, bs_diagnostics *diagnostics) {
    if (bs_is_standard_stream(path))
        return true;
    bs_host_kind kind = bs_host_examine(path, true).kind;
    if (kind == BS_HOST_FOLDER)
        errno = EISDIR;
    if (!*path || kind == BS_HOST_FOLDER || (kind == BS_HOST_NOTHING && errno != ENOENT))
        return cannot_write(path, diagnostics);
    if (kind == BS_HOST_OTHER)
        return bs_host_may_write(path) || cannot_write(path, diagnostics);
    char *real = bs_host_real_path(path), *folder = bs_path_folder(real ? real : path);
    bool writable = bs_host_may_write(folder) || cannot_write(path, diagnostics);
    free(folder);
    free(real);
    return writable;
}

bool bs_stream_open(bs_stream *stream, const char *path, bs_diagnostics *diagnostics) {
    *stream = (bs_stream){bs_is_standard_stream(path) ? stdout : bs_host_open(path, "wb"), path};
    return stream->file || cannot_write(path, diagnostics);
}

void bs_stream_line(bs_stream *stream, const char *line) {
    fprintf(stream->file, "%s\n", line);
}

bool bs_stream_close(bs_stream *stream, bs_diagnostics *diagnostics) {
    FILE *file = stream->file;
    stream->file = NULL;
    bool failed = file && ferror(file);
    return !file || (write_and_close(file, &(bs_buffer){0}) && !failed) ||
           cannot_write(stream->path, diagnostics);
}

bool bs_files_are_distinct(const bs_files *files, bs_diagnostics *diagnostics) {
    for (size_t i = 0; i < files->count; i++)
        for (size_t j = 0; j < i; j++)
            if (bs_same_place(files->at[i].path, files->at[j].path))
                return bs_bad_usage(diagnostics, "%s: two outputs would go there. Give each its own file.",
                                    files->at[i].path);
    return true;
}

bool bs_files_write(const bs_files *files, bs_diagnostics *diagnostics) {
    if (!bs_files_are_distinct(files, diagnostics))
        return false;
    staged_file *staged = bs_alloc(files->count, sizeof *staged);
    const bs_file *failed = NULL;
    for (size_t i = 0; i < files->count && !failed; i++)
        if (!stage(&files->at[i], i, &staged[i]))
            failed = &files->at[i];
    for (size_t i = 0; i < files->count && !failed; i++)
        if (!staged[i].temporary && !write_unstaged(&files->at[i]))
            failed = &files->at[i];
    for (size_t i = 0; i < files->count && !failed; i++) {
        if (staged[i].temporary && !bs_host_rename(staged[i].temporary, staged[i].destination)) {
            failed = &files->at[i];
        } else { // the name is free, and may at once be another thread's
            free(staged[i].temporary);
            staged[i].temporary = NULL;
        }
    }
    if (failed)
        cannot_write(failed->path, diagnostics);
    for (size_t i = 0; i < files->count; i++) {
        if (failed && staged[i].temporary)
            bs_host_remove(staged[i].temporary);
        if (!failed && diagnostics->files)
            bs_strings_add(&diagnostics->files->written, "%s", files->at[i].path);
        free(staged[i].temporary);
        free(staged[i].destination);
    }
    free(staged);
    return !failed;
}

bool bs_files_spare(const bs_files *files, const bs_strings *inputs, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_file, file, *files)
        BS_EACH(char *, input, *inputs)
            if (bs_same_file(file->path, *input))
                return bs_bad_usage(
                    diagnostics, "%s: is an input, and would be overwritten. Name another output.", *input);
    return true;
}

void bs_files_free(bs_files *files) {
    BS_EACH(bs_file, file, *files) {
        free(file->path);
        bs_buffer_free(&file->contents);
    }
    free(files->at);
    *files = (bs_files){0};
}

bool bs_exists(const char *path) {
    return bs_host_examine(path, false).kind != BS_HOST_NOTHING;
}

bool bs_is_file(const char *path) {
    return bs_host_examine(path, true).kind == BS_HOST_FILE;
}

bool bs_is_stream(const char *path) {
    return bs_is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0 ||
           bs_starts_with(path, "/dev/fd/") || bs_host_examine(path, true).kind == BS_HOST_OTHER;
}

// A system that does not number its files is asked for their whole names instead.
static bool same_entry(const char *first, const char *second) {
    bs_host_facts a = bs_host_examine(first, true), b = bs_host_examine(second, true);
    if (a.number && b.number)
        return a.device == b.device && a.number == b.number;
    if (a.kind == BS_HOST_NOTHING || b.kind == BS_HOST_NOTHING)
        return false;
    char *first_real = bs_host_real_path(first), *second_real = bs_host_real_path(second);
    bool same = first_real && second_real && strcmp(first_real, second_real) == 0;
    free(first_real);
    free(second_real);
    return same;
}

bool bs_same_file(const char *first, const char *second) {
    return bs_is_file(first) && same_entry(first, second);
}

bool bs_same_place(const char *first, const char *second) {
    if (strcmp(first, second) == 0 || bs_same_file(first, second))
        return true;
    if (strcmp(bs_path_name(first), bs_path_name(second)) != 0)
        return false;
    char *first_folder = bs_path_folder(first), *second_folder = bs_path_folder(second);
    bool same = same_entry(first_folder, second_folder);
    free(first_folder);
    free(second_folder);
    return same;
}

bool bs_remove_file(const char *path) {
    return bs_host_remove(path);
}
