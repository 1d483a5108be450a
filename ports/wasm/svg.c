// The SVG module. The host has resvg turn the file into plain paths, and writes those as cairo would.
#include "art/vector/script.h"
#include "art/vector/svg/renderer.h"
#include "ask.h"
#include "base/system.h"

#define LOADING_POLL_SECONDS 0.005

static bool fail(bs_svg_document *document) {
    snprintf(document->error, sizeof document->error, "%s", bs_js_complaint());
    return false;
}

static void set_page(bs_svg_document *document, json_t *page) {
    document->left = json_number_value(json_object_get(page, "left"));
    document->top = json_number_value(json_object_get(page, "top"));
    document->width = json_number_value(json_object_get(page, "width"));
    document->height = json_number_value(json_object_get(page, "height"));
    json_decref(page);
}

static bool open_document(bs_svg_document *document, const void *text, size_t size) {
    json_t *page;
    while (json_is_null(
        page = bs_js(MAIN_THREAD, "openSvg", "[o]", bs_js_bytes(text, size)))) // resvg is loading
        bs_sleep(LOADING_POLL_SECONDS);
    if (!page)
        return fail(document);
    document->handle = json_incref(json_object_get(page, "number"));
    set_page(document, page);
    return true;
}

static bool measure(bs_svg_document *document) {
    json_t *bounds = bs_js(MAIN_THREAD, "measureSvg", "[O]", (json_t *)document->handle);
    if (!bounds)
        return fail(document);
    set_page(document, bounds);
    return true;
}

static bool render(bs_svg_document *document, const char *id,
                   bool (*write)(void *context, const void *script, size_t size), void *context) {
    char *script = bs_js_text(bs_js(MAIN_THREAD, "drawSvg", "[Os?{si sf sf}]", (json_t *)document->handle, id,
                                    "size", BS_SVG_DEVICE_SIZE, "cos", BS_TURN_COS, "sin", BS_TURN_SIN));
    bool good = script ? write(context, script, strlen(script)) : fail(document);
    free(script);
    return good;
}

static void close_document(bs_svg_document *document) {
    if (document->handle)
        json_decref(bs_js(MAIN_THREAD, "closeSvg", "[o]", (json_t *)document->handle));
    document->handle = NULL;
}

const bs_svg_renderer bs_svg_renderer_module = {
    .open = open_document, .measure = measure, .render = render, .close = close_document};
