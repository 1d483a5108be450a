// The JSON and XML files that describe art: maps, tilesets and atlases. XML is read into the shape of the
// same editor's JSON, so that one reader serves both forms.
#pragma once

#include "art/picture.h"

#include <jansson.h>

enum { BS_MAX_DOCUMENT_BYTES = 32 << 20 };

typedef struct {
    char *path;
    json_t *root; // an object. From XML, its "type" is the root element's name
    bs_diagnostics *diagnostics;
} bs_document;

// Whether it begins as JSON or XML does.
bool bs_is_document(const bs_buffer *file);

// May change the file's bytes. The document must be freed even after a failure.
bool bs_parse_document(const char *path, bs_buffer *file, bs_document *document, bs_diagnostics *diagnostics);
void bs_document_free(bs_document *document);

// The path of a file that the document names, newly allocated.
char *bs_linked_path(const bs_document *from, const char *name);

// `what` is its role, for a message: "tileset".
bool bs_read_linked_document(const bs_document *from, const char *what, const char *name,
                             bs_document *linked);
bool bs_read_linked_picture(const bs_document *from, const char *name, bs_picture *picture);

// Reports bad input after the document's path, and yields false. Users' text is made printable.
bool bs_refuse(const bs_document *document, const char *format, ...) BS_PRINTF(2, 3);

// A getter gives `absent` for a missing or null key, and takes a value written as a string. It reports a
// bad value and gives `absent` for that too, so that one bs_is_sound can follow many of them.
double bs_get_real(const bs_document *document, const json_t *object, const char *key, double absent);
int bs_get_int(const bs_document *document, const json_t *object, const char *key, int least, int most,
               int absent);
bool bs_get_flag(const bs_document *document, const json_t *object, const char *key, bool absent);

// "#rrggbb" or "#aarrggbb", with or without the "#". Gives it with alpha.
uint32_t bs_get_colour(const bs_document *document, const json_t *object, const char *key, uint32_t absent);

// A position or a length in pixels, rounded to the nearest. 0 if absent.
int bs_get_pixels(const bs_document *document, const json_t *object, const char *key);
int bs_whole_pixels(const bs_document *document, double pixels);

// "" if absent.
const char *bs_get_text(const json_t *object, const char *key);

static inline bool bs_is_sound(const bs_document *document) {
    return document->diagnostics->status == BS_OK;
}

// Goes through the array under `key`, if there is one, until something is reported.
#define BS_EACH_IN(document, item, object, key)                                                              \
    for (size_t item##_index = 0;                                                                            \
         bs_is_sound(document) && ((item) = json_array_get(json_object_get(object, key), item##_index));     \
         item##_index++)
