// Whole files in and out. The path "-" is standard input or output.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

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

// What a job reads. Every reader is handed the job's diagnostics, so they carry this to bs_read_file, and a
// file that another names (a map's tileset) needs no further plumbing.
typedef struct bs_inputs {
    bs_files given;  // served from memory, in place of files of those names
    bs_strings read; // every other path that was asked for, whether it could be read or not
} bs_inputs;

void bs_inputs_free(bs_inputs *inputs);

// Returns the new file's contents, to be filled before the next one is added.
bs_buffer *bs_files_add(bs_files *files, const char *path);

// Writes every file beside its place and only then renames them, so a failure leaves the old ones.
bool bs_files_write(const bs_files *files, bs_diagnostics *diagnostics);

// Refuses to go on if writing the files would replace one of the inputs.
bool bs_files_spare(const bs_files *files, const bs_strings *inputs, bs_diagnostics *diagnostics);
void bs_files_free(bs_files *files);

// Finds out early whether a file's folder can be written, so that a long run is not lost.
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
bool bs_is_file(const char *path);
bool bs_same_file(const char *first, const char *second);
const char *bs_path_name(const char *path);

// The dot and what follows it, or the empty string at the path's end.
const char *bs_path_extension(const char *path);
char *bs_path_with_extension(const char *path, const char *extension);
