#include "art/vector/svg/renderer.h"

#include <cairo-script.h>
#include <librsvg/rsvg.h>

typedef struct {
    bool (*write)(void *context, const void *script, size_t size);
    void *context;
} sink;

static bool explain(bs_svg_document *document, GError *error) {
    if (!error)
        return true;
    g_strlcpy(document->error, error->message, sizeof document->error);
    g_error_free(error);
    return false;
}

static bool open_document(bs_svg_document *document, const void *text, size_t size) {
    // Each of these would turn strokes into pixels.
    static const guint8 plain[] = "* { filter: none !important; mask: none !important; "
                                  "mix-blend-mode: normal !important; paint-order: normal !important }";
    GError *error = NULL;
    RsvgHandle *handle = document->handle = rsvg_handle_new_from_data(text, size, &error);
    if (!handle || !rsvg_handle_set_stylesheet(handle, plain, sizeof plain - 1, &error))
        return explain(document, error);
    gboolean has_box;
    RsvgRectangle box = {0};
    rsvg_handle_set_dpi(handle, 96);
    rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
    if (!has_box)
        rsvg_handle_get_intrinsic_size_in_pixels(handle, &box.width, &box.height);
    *document = (bs_svg_document){box.x, box.y, box.width, box.height, .handle = handle};
    return true;
}

static bool measure(bs_svg_document *document) {
    GError *error = NULL;
    RsvgRectangle ink = {0}, shapes = {0};
    rsvg_handle_get_geometry_for_layer(document->handle, NULL, &(RsvgRectangle){.width = 1, .height = 1},
                                       &ink, &shapes, &error);
    document->left = shapes.x;
    document->top = shapes.y;
    document->width = shapes.width;
    document->height = shapes.height;
    return explain(document, error);
}

static cairo_status_t pass_on(void *context, const unsigned char *script, unsigned size) {
    const sink *to = context;
    return to->write(to->context, script, size) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static bool render(bs_svg_document *document, const char *id,
                   bool (*write)(void *context, const void *script, size_t size), void *context) {
    double scale = BS_SVG_DEVICE_SIZE / MAX(document->width, document->height);
    RsvgRectangle page = {0, 0, document->width * scale, document->height * scale};
    sink to = {write, context};
    cairo_device_t *script = cairo_script_create_for_stream(pass_on, &to);
    cairo_surface_t *surface =
        cairo_script_surface_create(script, CAIRO_CONTENT_COLOR_ALPHA, page.width + 1, page.height + 1);
    cairo_t *cairo = cairo_create(surface);
    // Cairo 1.16 aborts on writing a clip that begins left of -9999, as one round a scrap beside the page
    // may.
    cairo_rectangle(cairo, -9000, -1e6, 2e6, 2e6);
    cairo_clip(cairo);
    GError *error = NULL;
    char *fragment = id ? g_strconcat("#", id, NULL) : NULL;
    rsvg_handle_render_layer(document->handle, cairo, fragment, &page, &error);
    g_free(fragment);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    cairo_device_destroy(script);
    return explain(document, error);
}

static void close_document(bs_svg_document *document) {
    if (document->handle)
        g_object_unref(document->handle);
    document->handle = NULL;
}

const bs_svg_renderer bs_svg_renderer_module = {
    .open = open_document, .measure = measure, .render = render, .close = close_document};
