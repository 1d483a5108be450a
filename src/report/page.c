#include "report/page.h"

#include "report/json.h"

// The build makes an array of each file in page/, named as common_js is.
#include "page_files.h"

void bs_write_page(bs_page_kind kind, const char *title, json_t *data, bs_buffer *out) {
    const void *const bodies[] = {
        [BS_ART_PAGE] = art_html, [BS_RUN_PAGE] = run_html, [BS_MAP_PAGE] = map_html};
    const void *const scripts[] = {[BS_ART_PAGE] = art_js, [BS_RUN_PAGE] = run_js, [BS_MAP_PAGE] = map_js};
    json_object_set_new(data, "title", bs_json_text(title));
    char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(12));
    bs_buffer_printf(out,
                     "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<title>Blitsmith</title>\n<style>\n%s</style>\n<body>\n%s"
                     "<script type=\"application/json\" id=\"data\">",
                     style_css, (const char *)bodies[kind]);
    // Users' text is only ever in the data, where without a < it cannot end the element.
    for (const char *at = text; *at;) {
        size_t plain = strcspn(at, "<");
        bs_buffer_add(out, at, plain);
        bs_buffer_printf(out, "%s", at[plain] ? "\\u003c" : "");
        at += plain + (at[plain] != 0);
    }
    bs_buffer_printf(out, "</script>\n<script>\n%s%s%s</script>\n</body>\n</html>\n", common_js,
                     kind == BS_RUN_PAGE ? (const char *)flame_js : "", (const char *)scripts[kind]);
    free(text);
    json_decref(data);
}

json_t *bs_page_picture(const bs_picture *picture) {
    bs_buffer png = {0}, digits = {0};
    bs_encode_png(picture, &png);
    for (size_t i = 0; i < png.size; i++)
        bs_buffer_printf(&digits, "%02x", png.data[i]);
    json_t *text = json_string(bs_buffer_text(&digits));
    bs_buffer_free(&png);
    bs_buffer_free(&digits);
    return text;
}
