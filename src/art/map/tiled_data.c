// The encodings of a Tiled layer's cells.
#include "art/map/tiled.h"

#include <zlib.h>
#include <zstd.h>

#define BLANKS " \t\r\n"

// Each gives what is wrong, or NULL.
static const char *const wrong_count = "its tiles do not fill its width and height exactly";
static const char *const not_a_number = "it holds something that is not a tile's number";

static const char *from_array(const json_t *array, uint32_t *cells, size_t count) {
    if (json_array_size(array) != count)
        return wrong_count;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(array, i);
        double number = json_number_value(item);
        if (!json_is_number(item) || number < 0 || number > UINT32_MAX || number != (uint32_t)number)
            return not_a_number;
        cells[i] = (uint32_t)number;
    }
    return NULL;
}

static const char *from_csv(const char *text, uint32_t *cells, size_t count) {
    size_t found = 0;
    while (*(text += strspn(text, BLANKS))) {
        size_t digits = strspn(text, "0123456789");
        uint64_t number = strtoull(text, NULL, 10);
        if (!digits || number > UINT32_MAX)
            return not_a_number;
        if (found == count)
            return wrong_count;
        cells[found++] = (uint32_t)number;
        text += digits;
        text += strspn(text, BLANKS);
        text += *text == ',';
    }
    return found == count ? NULL : wrong_count;
}

static bool decode_base64(const char *text, bs_buffer *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr(BLANKS "=", *text))
            return false;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bs_buffer_add_le(bytes, bits >> bit_count & 0xFF, 1);
        }
    }
    return true;
}

static bool inflate_exactly(const bs_buffer *packed, void *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {
        .next_in = packed->data, .avail_in = (uInt)packed->size, .next_out = bytes, .avail_out = (uInt)size};
    bool whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole && stream.avail_out == 0;
}

static const char *unpack(const char *compression, const bs_buffer *packed, void *bytes, size_t size) {
    static const char *const damaged = "its packed tiles are damaged, or do not fill its width and height";
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        return inflate_exactly(packed, bytes, size) ? NULL : damaged;
    if (strcmp(compression, "zstd") == 0)
        return ZSTD_decompress(bytes, size, packed->data, packed->size) == size ? NULL : damaged;
    if (*compression)
        return "its compression is not zlib, gzip or zstd";
    if (packed->size != size)
        return wrong_count;
    memcpy(bytes, bs_buffer_text(packed), size);
    return NULL;
}

static const char *from_base64(const char *text, const char *compression, uint32_t *cells, size_t count) {
    bs_buffer packed = {0};
    const char *fault = decode_base64(text, &packed) ? unpack(compression, &packed, cells, count * 4)
                                                     : "its base64 is damaged";
    bs_buffer_free(&packed);
    bs_reader bytes = {.data = (const uint8_t *)cells, .left = count * 4};
    for (size_t i = 0; i < count && !fault; i++)
        cells[i] = bs_take_le(&bytes, 4);
    return fault;
}

static const char *decode(const json_t *layer, const json_t *chunk, uint32_t *cells, size_t count) {
    const char *encoding = bs_get_text(layer, "encoding");
    if (json_is_array(json_object_get(chunk, "data")))
        return from_array(json_object_get(chunk, "data"), cells, count);
    if (strcmp(encoding, "base64") == 0)
        return from_base64(bs_get_text(chunk, "data"), bs_get_text(layer, "compression"), cells, count);
    if (*encoding && strcmp(encoding, "csv") != 0)
        return "its encoding is not CSV, XML or base64";
    return from_csv(bs_get_text(chunk, "data"), cells, count);
}

uint32_t *bs_tiled_read_cells(const bs_document *document, const json_t *layer, const json_t *chunk,
                              size_t count) {
    uint32_t *cells = bs_alloc(count, sizeof *cells);
    const char *fault = decode(layer, chunk, cells, count);
    if (!fault)
        return cells;
    bs_refuse(document, "the layer \"%s\" cannot be read: %s. Save the map again.",
              bs_get_text(layer, "name"), fault);
    free(cells);
    return NULL;
}
