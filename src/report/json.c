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

json_t *bs_json_guest_text(const uint8_t *bytes, size_t size) {
    // Windows-1252 from $80 to $9F. The rest is as in Unicode.
    static const uint16_t signs[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                       0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                       0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                       0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    json_t *string = json_stringn(size ? (const char *)bytes : "", size);
    if (string)
        return string;
    bs_buffer text = {0};
    for (size_t i = 0; i < size; i++) {
        uint32_t code = bytes[i] >= 0x80 && bytes[i] < 0xA0 ? signs[bytes[i] - 0x80] : bytes[i];
        if (code < 0x80)
            bs_buffer_add(&text, &bytes[i], 1);
        else if (code < 0x800)
            bs_buffer_printf(&text, "%c%c", 0xC0 | code >> 6, 0x80 | (code & 0x3F));
        else
            bs_buffer_printf(&text, "%c%c%c", 0xE0 | code >> 12, 0x80 | (code >> 6 & 0x3F),
                             0x80 | (code & 0x3F));
    }
    string = json_stringn(bs_buffer_text(&text), text.size);
    bs_buffer_free(&text);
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
