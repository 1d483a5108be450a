// What every JSON report shares.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

// JSON must be UTF-8 and a file's name need not be: such a name has "?" for each byte beyond ASCII.
json_t *bs_json_text(const char *text);

// What a guest printed: UTF-8 if it is valid as that, and otherwise Windows-1252.
json_t *bs_json_guest_text(const uint8_t *bytes, size_t size);

// Rounded to two decimals.
json_t *bs_json_figure(double value);

// Writes the document, and releases it.
void bs_json_finish(json_t *document, bs_buffer *out);
