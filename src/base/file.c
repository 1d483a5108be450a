#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool bs_is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool too_large(const char *path, size_t limit, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics, "%s: larger than the limit of %zu MB.", path, limit >> 20);
}

static bool read_from_disk(const char *path, size_t limit, bs_buffer *contents, bs_diagnostics *diagnostics) {
    FILE *file = bs_is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!file)
        return bs_bad_input(diagnostics, "%s: cannot be read: %s.", path, strerror(errno));
    struct stat info;
    bool too_big = fstat(fileno(file), &info) == 0 && (uint64_t)info.st_size > limit;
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

bool bs_tidy_text(const char *path, bs_buffer *text, bs_diagnostics *diagnostics) {
    bs_buffer_extend(text, 0);
    if (memchr(text->data, 0, text->size))
        return bs_bad_input(diagnostics, "%s: not plain text (UTF-16, perhaps). Save it as UTF-8.", path);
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
        char *path = bs_format("%s.blitsmith-%ld-%zu", folder, (long)getpid(), number);
        stream = fopen(path, "wbx");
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
    struct stat info;
    bool exists = stat(file->path, &info) == 0;
    if (bs_is_standard_stream(file->path) || (exists && !S_ISREG(info.st_mode)))
        return true;
    staged->destination = exists ? realpath(file->path, NULL) : bs_format("%s", file->path);
    return staged->destination && write_and_close(create_temporary(staged, number), &file->contents) &&
           (!exists || chmod(staged->temporary, info.st_mode & 0777) == 0);
}

static bool write_unstaged(const bs_file *file) {
    return write_and_close(bs_is_standard_stream(file->path) ? stdout : fopen(file->path, "wb"),
                           &file->contents);
}

static bool cannot_write(const char *path, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics, "%s: cannot be written: %s.", path, strerror(errno));
}

bool bs_check_writable(const char *path, bs_diagnostics *diagnostics) {
    struct stat info;
    bool exists = stat(path, &info) == 0;
    if (bs_is_standard_stream(path))
        return true;
    if (!*path || (exists && S_ISDIR(info.st_mode))) {
        errno = *path ? EISDIR : ENOENT;
        return cannot_write(path, diagnostics);
    }
    if (exists && !S_ISREG(info.st_mode))
        return access(path, W_OK) == 0 || cannot_write(path, diagnostics);
    if (!exists && errno != ENOENT)
        return cannot_write(path, diagnostics);
    char *real = exists ? realpath(path, NULL) : NULL, *folder = bs_path_folder(real ? real : path);
    bool writable = access(folder, W_OK) == 0 || cannot_write(path, diagnostics);
    free(folder);
    free(real);
    return writable;
}

bool bs_stream_open(bs_stream *stream, const char *path, bs_diagnostics *diagnostics) {
    *stream = (bs_stream){bs_is_standard_stream(path) ? stdout : fopen(path, "w"), path};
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
    for (size_t i = 0; i < files->count && !failed; i++)
        if (staged[i].temporary && rename(staged[i].temporary, staged[i].destination) != 0)
            failed = &files->at[i];
    if (failed)
        cannot_write(failed->path, diagnostics);
    for (size_t i = 0; i < files->count; i++) {
        if (failed && staged[i].temporary)
            remove(staged[i].temporary);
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
    struct stat info;
    return lstat(path, &info) == 0;
}

bool bs_is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool bs_is_stream(const char *path) {
    struct stat info;
    if (bs_is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0 || bs_starts_with(path, "/dev/fd/"))
        return true;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

// A system that does not number its files is asked for their whole names instead.
static bool same_entry(const char *first, const char *second) {
    struct stat a, b;
    if (stat(first, &a) != 0 || stat(second, &b) != 0)
        return false;
    if (a.st_ino && b.st_ino)
        return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    char *first_real = realpath(first, NULL), *second_real = realpath(second, NULL);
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
    return unlink(path) == 0;
}
