// Reports as one HTML file that needs no other. The script and style in page/ draw it from its data.
#pragma once

#include "art/picture.h"

#include <jansson.h>

typedef enum { BS_ART_PAGE, BS_RUN_PAGE, BS_MAP_PAGE } bs_page_kind;

// Releases `data`.
void bs_write_page(bs_page_kind kind, const char *title, json_t *data, bs_buffer *out);

// The bytes of a PNG file, in hexadecimal.
json_t *bs_page_picture(const bs_picture *picture);
