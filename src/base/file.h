// Whole files in and out. The path "-" is standard input or output.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/path.h"

#include <stdio.h>

enum { BS_MAX_SOURCE_BYTES = 16 << 20 };

bool bs_read_file(const char *path, size_t limit, bs_buffer *contents, bs_diagnostics *diagnostics);

// Reads UTF-8 text, and gives it without a byte-order mark and with every line ending in "\n".
bool bs_read_text(const char *path, bs_buffer *text, bs_diagnostics *diagnostics);
bool bs_tidy_text(const char *path, bs_buffer *text, bs_diagnostics *diagnostics);

typedef struct {
    char *path;
    bs_buffer contents;
} bs_file;

typedef BS_VECTOR(bs_file) bs_files;

// A job's dealings with files. Every reader and writer is handed the job's diagnostics, so they carry this to
// bs_read_file and bs_files_write, and a file that another names (a map's tileset) needs no further plumbing.
typedef struct bs_file_log {
    bs_files given;  // served from memory, in place of files of those names
    bs_strings read; // every other path that was asked for, whether it could be read or not
    bs_strings written;
    bool only_given; // any other path is missing, so that a fuzzer reads nothing from the disk
} bs_file_log;

// Does nothing if the job keeps no log.
void bs_note_read(bs_diagnostics *diagnostics, const char *path);
void bs_file_log_free(bs_file_log *log);

// Returns the new file's contents, to be filled before the next one is added.
bs_buffer *bs_files_add(bs_files *files, const char *path);

// Writes every file beside its place and only then renames them, so a failure leaves the old ones.
bool bs_files_write(const bs_files *files, bs_diagnostics *diagnostics);

bool bs_files_are_distinct(const bs_files *files, bs_diagnostics *diagnostics);

// Refuses to go on if writing the files would replace one of the inputs.
bool bs_files_spare(const bs_files *files, const bs_strings *inputs, bs_diagnostics *diagnostics);
void bs_files_free(bs_files *files);

// Finds out early whether a file can be written, so that a long run is not lost.
bool bs_check_writable(const char *path, bs_diagnostics *diagnostics);

// Lines written as they come, for output too long to keep.
typedef struct {
    FILE *file;
    const char *path;
} bs_stream;

bool bs_stream_open(bs_stream *stream, const char *path, bs_diagnostics *diagnostics);
void bs_stream_line(bs_stream *stream, const char *line);
bool bs_stream_close(bs_stream *stream, bs_diagnostics *diagnostics);

bool bs_is_standard_stream(const char *path);

// Anything at all: a folder, or a link that leads nowhere, too.
bool bs_exists(const char *path);
bool bs_is_file(const char *path);

// Standard output, a pipe or a device: it is written in place, and nothing belongs beside it.
bool bs_is_stream(const char *path);

// Two names of one file that exists; and of one that exists or would.
bool bs_same_file(const char *first, const char *second);
bool bs_same_place(const char *first, const char *second);

// Whether it went. Only for what Blitsmith wrote, or what a user or a guest program named.
bool bs_remove_file(const char *path);

// Empty if the file cannot be read, or is over the limit. No job's log is told.
bs_buffer bs_contents_of(const char *path, size_t limit);
