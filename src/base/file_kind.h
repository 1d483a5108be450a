// Names the kind of a file from its first bytes, for telling users what they gave us.
#pragma once

#include "base/memory.h"

// Such as "a ZIP archive" or "UTF-16 text"; NULL if it is of no kind that we know.
const char *bs_kind_of_file(const uint8_t *data, size_t size);
