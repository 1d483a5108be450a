// librsvg, behind a module: it brings a dozen large libraries that nothing else needs.
// It draws to a cairo script, in which every shape is a plain path in device coordinates.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BS_SVG_MODULE "blitsmith-svg.so"
#define BS_SVG_SYMBOL "bs_svg_renderer_module"

enum { BS_SVG_DEVICE_SIZE = 8192 }; // the longer side of the page

typedef struct {
    double left, top, width, height; // the viewBox; no size if the file gives none
    char error[200];
    void *handle;
} bs_svg_document;

typedef struct {
    // The text has no address, so librsvg follows no reference to another file.
    bool (*open)(bs_svg_document *document, const void *text, size_t size);
    // Sets the page to the bounds of the art's own geometry.
    bool (*measure)(bs_svg_document *document);
    // Draws one element where it stands, or all if `id` is NULL. `write` returns false to stop.
    bool (*render)(bs_svg_document *document, const char *id,
                   bool (*write)(void *context, const void *script, size_t size), void *context);
    void (*close)(bs_svg_document *document);
} bs_svg_renderer;
