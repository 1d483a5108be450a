// Calls a function of the JavaScript host. library.js is the other half.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    ANY_THREAD,
    MAIN_THREAD, // for what needs Node's event loop. It must not be kept waiting, so such a function never
                 // blocks
} js_thread;

// The arguments are an array, as json_pack writes it. Gives the result, which the caller releases; or NULL,
// with errno and bs_js_complaint set.
json_t *bs_js(js_thread thread, const char *name, const char *format, ...);

// What the last failure on this thread said.
const char *bs_js_complaint(void);

// Each releases the result. NULL gives false, -1 and NULL; the text is newly allocated.
bool bs_js_succeeded(json_t *result);
double bs_js_number(json_t *result);
char *bs_js_text(json_t *result);

// An argument that the host gets as a view of these bytes.
json_t *bs_js_bytes(const void *data, size_t size);
