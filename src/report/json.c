#include "report/json.h"

#include <math.h>

json_t *bs_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    char *ascii = bs_format("%s", text);
    for (char *c = ascii; *c; c++)
        if (*c & 0x80)
            *c = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *bs_json_figure(double value) {
    return json_real(round(value * 100) / 100);
}

void bs_json_finish(json_t *document, bs_buffer *out) {
    char *text = json_dumps(document, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    bs_buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(document);
}
